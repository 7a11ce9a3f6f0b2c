"""The firmware's names that a dropped-in game may use. The build does not shorten them."""

import ast
from collections.abc import Iterator, Mapping

ALL = "*"
# What may be imported from each module. A class comes with all its members.
IMPORTS = {
    "pencil.core.game": "Game Option Refused number",
    "pencil.core.grid": "Grid read_size",
    "pencil.core.rng": "Rng",
    "pencil.ui.sheet": "Sheet",
    "pencil.ui.board": "Board",
    "pencil.ui.keys": ALL,
    "pencil.ui.theme": ALL,
    "pencil.coach": "Verdict BEST GOOD SLIP MISTAKE EVEN UNKNOWN",
    "pencil.coach.marks": "pin",
}
# What is reached through a sheet's `screen`, `host` and `table`.
_REACHED = {
    "pencil.ui.canvas": "fill box line circle disc sprite stamp text prose wrap font measure fit",
    "pencil.ui.screen": "clear cursor hide_cursor send",
    "pencil.ui.scene": "screen effects redraw ask random now pace",
    "pencil.core.table": "people names kinds match seconds",
    "pencil.core.match": "last moves over resigned",
}
# What the firmware looks for in a game's own modules.
_SOUGHT = """Rules View Hide GRID moves score move hide advise PAGES ICON BLURB preview judge draw
came_off Study percent"""


def _members(node: ast.AST) -> Iterator[str]:
    """A definition's own name, its methods and attributes, and the arguments that it may omit."""
    for inner in ast.walk(node):
        match inner:
            case ast.FunctionDef(name, arguments):
                yield name
                omitted = arguments.args[len(arguments.args) - len(arguments.defaults) :]
                yield from (argument.arg for argument in omitted)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name
            case ast.ClassDef(name, body=body):
                yield name
                yield from (name for each in body for name in _assigned(each))


def _assigned(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id


def _chosen(source: bytes, wanted: str) -> set[str]:
    tree = ast.parse(source)
    found = set(wanted.split()) - {ALL}
    if wanted == ALL:
        found = {name for each in tree.body for name in _assigned(each)}
        found |= {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in found:
            found.update(_members(node))
    return {name for name in found if name[0] != "_"}


def names(sources: Mapping[str, bytes]) -> dict[str, set[str]]:
    """Those of each module, given the firmware's sources by their dotted names."""
    found: dict[str, set[str]] = {"": set(_SOUGHT.split())}
    for module, wanted in (*IMPORTS.items(), *_REACHED.items()):
        if module in sources:
            found.setdefault(module, set()).update(_chosen(sources[module], wanted))
    return found
