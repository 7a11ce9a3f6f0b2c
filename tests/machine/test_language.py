"""The firmware keeps to the language of the oldest CircuitPython that it runs on."""

import ast
import builtins

from pencilbadge.machine.interpreter import BUILTINS
from pencilbadge.release import build

SOURCES = {name: path for name, path in build.own_files().items() if name.endswith(".py")}


def missing_builtins(source):
    """Those that would be looked up at run time, on any path, and that the badge has not got."""
    used, bound, nodes = set(), set(), [ast.parse(source)]
    while nodes:
        node = nodes.pop()
        match node:
            case ast.If(ast.Name("TYPE_CHECKING")):
                continue
            case ast.Name(name, ast.Load()):
                used.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.alias(name):
                bound.add(name)
            case ast.Call(ast.Name("next"), [_, _]):
                used.add("next with a default")
        nodes += ast.iter_child_nodes(node)
    theirs = {*dir(builtins), "next with a default"}
    return (used - bound) & theirs - {*BUILTINS.split(), "__import__", "next", "open", "print"}


def test_no_builtin_is_used_that_the_badge_lacks():
    found = {module: missing_builtins(path.read_text()) for module, path in SOURCES.items()}
    assert {module: names for module, names in found.items() if names} == {}


def test_a_missing_builtin_would_be_found():
    source = "try:\n    format(next(iter(x), 0))\nexcept FileNotFoundError:\n    print(len(x))"
    assert missing_builtins(source) == {"format", "next with a default", "FileNotFoundError"}
