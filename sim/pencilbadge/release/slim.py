"""Takes out of the firmware's source what would cost heap on the badge and do nothing there.

That is the imports that serve type checking alone, and the names of small constants, whose values
are written in where they are used. Every line keeps its number.
"""

import ast
from collections.abc import Iterator, Mapping

Value = int | str
_PLAIN = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Name, ast.operator, ast.unaryop, ast.Load)


def _assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """`A = 1` gives one pair, and `A, B = 1, 2` two."""
    match statement:
        case ast.Assign([ast.Name(name)], value):
            yield name, value
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            yield from zip(map(ast.unparse, names), values, strict=True)


def _unsafe(tree: ast.Module) -> set[str]:
    """Names that are reached in some other way than plainly, or that are bound twice."""
    names, bound = set[str](), set[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name) | ast.arg(name) | ast.alias(name, str()):
                names.add(name)
            case ast.JoinedStr():
                names.update(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
            case ast.Name(name, ast.Store()) | ast.alias(name):
                (names if name in bound else bound).add(name)
    return names


def _value(expression: ast.expr, known: Mapping[str, Value]) -> Value | None:
    """What plain arithmetic on known constants comes to, if that is small."""
    for node in ast.walk(expression):
        if not isinstance(node, _PLAIN) or (isinstance(node, ast.Name) and node.id not in known):
            return None
    value = eval(ast.unparse(expression), {}, dict(known))
    # Larger values are objects, which each use would make afresh.
    if type(value) is int and abs(value) < 1 << 29:
        return value
    return value if type(value) is str and len(value.encode()) <= 10 else None


def _constants(trees: Mapping[str, ast.Module]) -> dict[str, dict[str, Value]]:
    """For each module, its own constants and those that it imports."""
    unsafe = set[str]().union(*map(_unsafe, trees.values()))
    found: dict[str, dict[str, Value]] = {module: {} for module in trees}
    count = -1
    while count != (count := sum(map(len, found.values()))):
        for module, tree in trees.items():
            known = found[module]
            for node in ast.walk(tree):
                if isinstance(node, ast.ImportFrom):
                    theirs = found.get(node.module or "", {})
                    known.update((a.name, theirs[a.name]) for a in node.names if a.name in theirs)
            for name, expression in (pair for each in tree.body for pair in _assignments(each)):
                value = _value(expression, known) if name.isupper() and name not in unsafe else None
                if value is not None:
                    known[name] = value
    return found


def _edits(
    node: ast.AST, known: Mapping[str, Value], public: set[str], top: bool
) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    """The nodes to replace, and with what, in the order of the tree."""
    match node:
        case ast.If(ast.Name("TYPE_CHECKING"), _, []) | ast.ImportFrom("__future__"):
            yield node, "pass"
        case ast.Assign([ast.Name("TYPE_CHECKING")]):
            yield node, "pass"
        case ast.BoolOp(ast.And(), [ast.Name("TYPE_CHECKING"), _]):
            yield node, "False"
        case ast.ImportFrom(module, aliases) if any(alias.name in known for alias in aliases):
            left = ", ".join(ast.unparse(alias) for alias in aliases if alias.name not in known)
            yield node, f"from {module} import {left}" if left else "pass"
        case ast.Assign() if (
            top and (names := dict(_assignments(node))) and set(names) <= set(known) - public
        ):
            yield node, "pass"
        case ast.JoinedStr() | ast.Expr(ast.Constant()):
            pass
        case ast.Name(name, ast.Load()) if name in known:
            yield node, f"({known[name]!r})"
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _edits(child, known, public, isinstance(node, ast.Module))


def slim(sources: Mapping[str, bytes], public: Mapping[str, set[str]]) -> dict[str, bytes]:
    """Takes and returns the source of each module, by its dotted name.

    A module still defines its `public` constants, since a dropped-in game imports them.
    """
    trees = {module: ast.parse(source) for module, source in sources.items()}
    slimmed = {}
    for module, known in _constants(trees).items():
        lines = sources[module].splitlines(keepends=True)
        edits = sorted(
            _edits(trees[module], known, public.get(module, set()), False),
            key=lambda e: (e[0].lineno, e[0].col_offset),
        )
        for node, text in reversed(edits):
            first, last = node.lineno - 1, (node.end_lineno or 0) - 1
            line = (
                lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
            )
            lines[first : last + 1] = [line] + [b"\n"] * (last - first)
        slimmed[module] = b"".join(lines)
    return slimmed
