"""The desktop's modules import one another in one direction only."""

import ast
import graphlib
from pathlib import Path

import pencilbadge

ROOT = Path(pencilbadge.__file__).parent
SOURCES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imported_by(module):
    """Imports inside functions count, and so do those that only annotations need."""
    for node in ast.walk(ast.parse(SOURCES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            members = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (member if member in SOURCES else node.module for member in members)


def test_there_is_no_import_circle():
    graph = {module: set(imported_by(module)) & SOURCES.keys() for module in SOURCES}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # it raises on a circle
    assert order.index("pencilbadge.machine.audio") < order.index("pencilbadge.machine.badge")
