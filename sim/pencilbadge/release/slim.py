"""Takes out of the firmware's source what would cost heap on the badge and do nothing there.

That is the imports that serve type checking alone, and the names of small constants and of routes,
whose values are written in where they are used. Every line keeps its number.
"""

import ast
import copy
import functools
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

Value = int | str | tuple[object, ...]
Edit = tuple[ast.stmt | ast.expr, str]  # a node, and the text to put in its place
# Written in, a route is in the heap only with the code that goes there, which saves 2 KB.
_ROUTES = "pencil.runtime.routes"
_LONGEST_TUPLE = 10  # each module that uses one has a copy
_PLAIN = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Name, ast.operator, ast.unaryop, ast.Load)


@functools.cache
def parse(source: bytes) -> ast.Module:
    """Each step of the build reads the same trees, so they are kept. Do not change one."""
    return ast.parse(source)


@functools.cache
def walk(tree: ast.AST) -> list[ast.AST]:
    return list(ast.walk(tree))


def edited(source: bytes, edits: Iterable[Edit]) -> bytes:
    lines = source.splitlines(keepends=True)
    for node, text in sorted(edits, key=lambda e: (e[0].lineno, e[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        line = lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b"\n"] * (last - first)
    return b"".join(lines)


def _assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """`A = 1` gives one pair, and `A, B = 1, 2` two."""
    match statement:
        case ast.Assign([ast.Name(name)], value):
            yield name, value
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            yield from zip(map(ast.unparse, names), values, strict=True)


def _rebound(tree: ast.Module) -> set[str]:
    """The names that a module binds more than once, or as an argument."""
    names, bound = set[str](), set[str]()
    for node in walk(tree):
        match node:
            case ast.arg(name):
                names.add(name)
            case ast.Name(name, ast.Store()):
                (names if name in bound else bound).add(name)
    return names


def _value(expression: ast.expr, known: Mapping[str, Value]) -> Value | None:
    """What plain arithmetic on known constants comes to, if that is small, or a tuple of such."""
    if isinstance(expression, ast.Tuple):
        values = tuple(_value(each, known) for each in expression.elts)
        return None if None in values or len(values) > _LONGEST_TUPLE else values
    for node in ast.walk(expression):
        if not isinstance(node, _PLAIN) or (isinstance(node, ast.Name) and node.id not in known):
            return None
    value = eval(ast.unparse(expression), {}, dict(known))
    # Larger values are objects, which each use would make afresh.
    if type(value) is int and abs(value) < 1 << 29:
        return value
    return value if type(value) is str and len(value.encode()) <= 10 else None


def _imports(tree: ast.Module) -> list[tuple[str, str, str]]:
    """For each `from origin import name as alias`, those three."""
    return [
        (node.module or "", alias.name, alias.asname or alias.name)
        for node in walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    ]


def _tuples(tree: ast.Module) -> dict[str, Value]:
    """The tuples that a module defines. It is run to find them, so it must import nothing."""
    names: dict[str, Any] = {}
    exec(compile(tree, "routes", "exec"), names)
    return {name: value for name, value in names.items() if type(value) is tuple}


def constants(trees: Mapping[str, ast.Module]) -> dict[str, dict[str, Value]]:
    """For each module: its own constants, and those that it reaches as `NAME` or `module.NAME`."""
    found: dict[str, dict[str, Value]] = {module: {} for module in trees}
    if _ROUTES in trees:
        found[_ROUTES] = _tuples(trees[_ROUTES])
    rebound = {module: _rebound(tree) for module, tree in trees.items()}
    imports = {module: _imports(tree) for module, tree in trees.items()}
    count = -1
    while count != (count := sum(map(len, found.values()))):
        for module, tree in trees.items():
            known = found[module]
            for origin, name, alias in imports[module]:
                if alias not in rebound[module]:
                    if name in found.get(origin, ()):
                        known[alias] = found[origin][name]
                    theirs = found.get(f"{origin}.{name}", {})
                    known.update(
                        {f"{alias}.{key}": theirs[key] for key in theirs if "." not in key}
                    )
            for name, expression in (pair for each in tree.body for pair in _assignments(each)):
                constant = name.isupper() and name not in rebound[module]
                if constant and (value := _value(expression, known)) is not None:
                    known[name] = value
    return found


def _modules_imported(tree: ast.Module, modules: Collection[str]) -> set[str]:
    """The names under which a module imports others whole."""
    return {alias for origin, name, alias in _imports(tree) if f"{origin}.{name}" in modules}


class _Inliner(ast.NodeTransformer):
    """For an f-string, whose parts have no places of their own in the source."""

    def __init__(self, known: Mapping[str, Value]) -> None:
        self._known = known

    def visit(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.JoinedStr(parts):
                template, fields = "", list[Any]()
                for part in parts:
                    if isinstance(part, ast.FormattedValue):
                        spec = ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                        conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
                        template += "{" + conversion + (spec and ":") + spec + "}"
                        fields.append(self.visit(part.value))
                    else:
                        template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
                return ast.Call(ast.Attribute(ast.Constant(template), "format"), fields, [])
            case ast.Name() | ast.Attribute() if ast.unparse(node) in self._known:
                return ast.parse(repr(self._known[ast.unparse(node)]), mode="eval").body
        return self.generic_visit(node)


def _edits(node: ast.AST, known: Mapping[str, Value], dropped: Collection[str]) -> Iterator[Edit]:
    """`dropped` are the constants whose definitions go too."""
    match node:
        case ast.If(ast.Name("TYPE_CHECKING"), _, []) | ast.ImportFrom("__future__"):
            yield node, "pass"
        case ast.Assign([ast.Name("TYPE_CHECKING")]):
            yield node, "pass"
        case ast.BoolOp(ast.And(), [ast.Name("TYPE_CHECKING"), _]):
            yield node, "False"
        case ast.ImportFrom(module, aliases) if any((a.asname or a.name) in known for a in aliases):
            left = ", ".join(ast.unparse(a) for a in aliases if (a.asname or a.name) not in known)
            yield node, f"from {module} import {left}" if left else "pass"
        case ast.Assign(col_offset=0) if (names := dict(_assignments(node))) and all(
            name in dropped for name in names
        ):
            yield node, "pass"
        case ast.Expr(ast.Constant()):
            yield node, "pass"
        case ast.JoinedStr():
            yield node, ast.unparse(_Inliner(known).visit(copy.deepcopy(node)))
        case ast.Name(name, ast.Load()) if name in known:
            yield node, f"({known[name]!r})"
        case ast.Attribute(ast.Name(module), name, ast.Load()) if f"{module}.{name}" in known:
            yield node, f"({known[f'{module}.{name}']!r})"
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _edits(child, known, dropped)


def slim(sources: Mapping[str, bytes], public: Mapping[str, Collection[str]]) -> dict[str, bytes]:
    """Takes and returns each module's source, by its dotted name. `public` names stay defined."""
    trees = {module: parse(source) for module, source in sources.items()}
    found = constants(trees)
    # A constant that is read from an object, which may be a module, has to be there.
    reached = {
        node.attr
        for tree in trees.values()
        for modules in [_modules_imported(tree, trees)]
        for node in walk(tree)
        if isinstance(node, ast.Attribute) and node.attr.isupper()
        if ast.unparse(node.value) not in modules
    }
    slimmed = {}
    for module, known in found.items():
        dropped = known.keys() - reached - {*public.get(module, ()), *public.get("", ())}
        slimmed[module] = edited(sources[module], _edits(trees[module], known, dropped))
    return slimmed
