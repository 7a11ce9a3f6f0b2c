"""Compiles the firmware with a check before each operation that CircuitPython may refuse.

CPython's own types cannot be patched, so the syntax tree is changed instead: `a.startswith(b)`
becomes `__member__(a, "startswith")(b)`, and so on. The checks are in `language_limits.py`. Line
numbers do not change.
"""

import __future__

import ast
import functools
import string
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from pencilbadge.machine import language_limits

# The device knows only ASCII's letters, digits and spaces, as CPython's bytes do.
_ASCII_ONLY = {"lower", "upper", "isalpha", "isdigit", "isspace", "isupper", "islower"}
_ASCII_ONLY |= {"split", "rsplit", "splitlines", "strip", "lstrip", "rstrip"}
_WATCHED = language_limits.WATCHED | _ASCII_ONLY | {"format"}


def _member(owner: Any, name: str) -> Any:
    check, found = language_limits.member(owner, name), getattr(owner, name)
    if isinstance(owner, str):
        if name in _ASCII_ONLY and not (owner.isascii() and owner.isprintable()):
            found = functools.partial(_on_bytes, owner, name)
        elif name == "center":
            language_limits.padding(owner)
        elif name == "format":
            found = functools.partial(_Formatter().format, owner)
    return functools.partial(_checked, check, found) if check else found


def _on_bytes(owner: str, name: str, /, *given: Any, **named: Any) -> Any:
    """A method of `str`, as the device does it: on the bytes of the text."""
    encoded = [each.encode() if isinstance(each, str) else each for each in given]
    result = getattr(owner.encode(), name)(*encoded, **named)
    if isinstance(result, list):
        return [part.decode() for part in result]
    return result.decode() if isinstance(result, bytes) else result


def _padded(value: Any) -> Any:
    language_limits.padding(value)
    return value


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        return format(_padded(value) if format_spec else value, format_spec)


def _checked(check: Callable[..., None], call: Any, /, *given: Any, **named: Any) -> Any:
    check(*given, **named)
    return call(*given, **named)


def _function(name: str, call: Any, /, *given: Any, **named: Any) -> Any:
    if getattr(call, "__module__", "") == "builtins":
        language_limits.function(name, *given, **named)
    return call(*given, **named)


def _contains(item: Any, holder: Any) -> bool:
    language_limits.contains(item, holder)
    return item in holder


class _Subscripted:
    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __getitem__(self, index: Any) -> Any:
        language_limits.subscript(self._owner, index, "Load")
        return self._owner[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        language_limits.subscript(self._owner, index, "Store", value)
        self._owner[index] = value

    def __delitem__(self, index: Any) -> None:
        language_limits.subscript(self._owner, index, "Del")
        del self._owner[index]


# To go among the firmware's built-ins.
HOOKS = {
    "__member__": _member,
    "__function__": _function,
    "__contains__": _contains,
    "__padded__": _padded,
    "__subscripted__": _Subscripted,
}


def _hook(name: str, *given: ast.expr | str) -> ast.Call:
    arguments = [ast.Constant(each) if isinstance(each, str) else each for each in given]
    return ast.Call(ast.Name(name, ast.Load()), arguments, [])


class _Rewriter(ast.NodeTransformer):
    """Arithmetic and `len` are too frequent to watch here, and are left to the test by types."""

    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.Attribute(owner, name, ast.Load()) if name in _WATCHED:
                return ast.copy_location(_hook("__member__", owner, name), node)
            case ast.Call(ast.Name(name) as call, given, named) if (
                name in language_limits.FUNCTIONS
                and (
                    named or len(given) > 1 or name in ("float", "int", "iter", "next", "reversed")
                )
            ):
                new = _hook("__function__", name, call, *given)
                new.keywords = named
                return ast.copy_location(new, node)
            case ast.FormattedValue(value, format_spec=ast.JoinedStr()) as field:
                field.value = ast.copy_location(_hook("__padded__", value), node)
            case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [holder]):
                test = ast.copy_location(_hook("__contains__", item, holder), node)
                return test if isinstance(sign, ast.In) else ast.UnaryOp(ast.Not(), test)
            case ast.Subscript(owner, index, action) as cut if isinstance(action, ast.Del) or (
                isinstance(index, ast.Slice) and (index.step or isinstance(action, ast.Store))
            ):
                cut.value = ast.copy_location(_hook("__subscripted__", owner), node)
        return node


@functools.cache
def compiled(path: Path, stamp: object) -> CodeType:
    """`stamp` is anything that changes when the file does."""
    tree = ast.fix_missing_locations(_Rewriter().visit(ast.parse(path.read_bytes(), path)))
    # The device evaluates no annotation.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(tree, path, "exec", flags, dont_inherit=True)
    return code
