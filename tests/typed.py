"""Holds every line of a program to CircuitPython 9.0, run or not, by the types that mypy infers."""

import ast
import inspect
import io
import itertools
import os
from array import array

from mypy import build, nodes, types
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

from pencilbadge import FIRMWARE
from pencilbadge.machine import language_limits

_UNKNOWN = object()
_PLAIN = str, bytes, bytearray, bool, int, float, tuple, list, dict, set, frozenset
_SAMPLES = {f"builtins.{kind.__name__}": kind() for kind in _PLAIN} | {
    "builtins.memoryview": memoryview(b""),
    "builtins.range": range(0),
    "array.array": array("B"),
    "_collections_abc.dict_keys": {}.keys(),
    "_collections_abc.dict_values": {}.values(),
    "_collections_abc.dict_items": {}.items(),
    **dict.fromkeys(("_io.FileIO", "_io.BufferedReader", "_io.BufferedRandom"), io.FileIO),
    "_io.TextIOWrapper": io.TextIOWrapper,
}
_SIGNS = {"*": "Mult", "|": "BitOr"}


def _samples(kind):
    """A value for each type that an expression may have."""
    match types.get_proper_type(kind):
        case types.UnionType() as union:
            return [sample for item in union.items for sample in _samples(item)]
        case types.TupleType():
            return [()]
        case types.NoneType():
            return [None]
        case types.LiteralType() as literal:
            return [literal.value]
        case types.Instance() as instance:
            return [_SAMPLES.get(instance.type.fullname, _UNKNOWN)]
        case types.FunctionLike() as call if call.is_type_obj():
            return [type(_SAMPLES.get(call.type_object().fullname, _UNKNOWN))]
    return [_UNKNOWN]


class _Checker:
    def __init__(self, inferred, natives):
        self.inferred, self.natives = inferred, natives

    def values(self, *expressions):
        """Every choice of one sample for each."""
        return itertools.product(*(_samples(self.inferred.get(each)) for each in expressions))

    def native(self, node):
        """The simulator's stand-in for a name of a built-in module."""
        module, _, name = getattr(node, "fullname", "").partition(".")
        if module in self.natives and module != "builtins" and name.isidentifier():
            return getattr(self.natives[module], name)
        return None

    def checks(self, callee):
        if isinstance(callee, nodes.MemberExpr):
            yield from (
                language_limits.member(owner, callee.name) for (owner,) in self.values(callee.expr)
            )
        name = getattr(callee, "fullname", "").removeprefix("builtins.")
        if name in language_limits.FUNCTIONS:
            yield lambda *given, **named: language_limits.function(name, *given, **named)
        if callable(native := self.native(callee)) and not inspect.isbuiltin(native):
            yield None if native is array else inspect.signature(native).bind

    def call(self, node):
        if not any(kind.is_star() for kind in node.arg_kinds):
            for check in filter(None, self.checks(node.callee)):
                for values in self.values(*node.args):
                    pairs = list(zip(node.arg_names, values, strict=True))
                    check(*(v for name, v in pairs if not name), **{n: v for n, v in pairs if n})

    def subscript(self, node, action, value=None):
        index = 0
        if isinstance(node.index, nodes.SliceExpr):
            index = slice(0, 0, node.index.stride and getattr(node.index.stride, "value", 2))
        for owner, given in self.values(node.base, value):
            language_limits.subscript(owner, index, action, owner if given is _UNKNOWN else given)

    def check(self, node):
        self.native(node)
        match node:
            case nodes.CallExpr():
                self.call(node)
            case nodes.MemberExpr():
                list(self.checks(node))
            case nodes.ComparisonExpr():
                for sign, left, right in node.pairwise():
                    for pair in self.values(left, right):
                        if sign.endswith("in"):
                            language_limits.contains(*pair)
                        elif not sign.startswith("is"):
                            language_limits.operation(sign, *pair)
            case nodes.OpExpr() if node.op not in ("and", "or", "%"):
                for pair in self.values(node.left, node.right):
                    language_limits.operation(_SIGNS.get(node.op, ""), *pair)
            case nodes.IndexExpr():
                self.subscript(node, "Load")


def _place(node):
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _file_faults(path, tree, checker):
    placed = {(e.line, e.column, e.end_line, e.end_column): e for e in get_subexpressions(tree)}
    jobs, unrun = [(e.line, checker.check, e) for e in get_subexpressions(tree)], set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.If(ast.Name("TYPE_CHECKING"), body):
                unrun.update(range(node.lineno, body[-1].end_lineno + 1))
            case ast.Assign([ast.Subscript() as target]) | ast.Delete([ast.Subscript() as target]):
                value = placed.get(_place(node.value)) if isinstance(node, ast.Assign) else None
                action = type(target.ctx).__name__
                jobs.append((node.lineno, checker.subscript, placed[_place(target)], action, value))
    for line, job, *given in jobs:
        try:
            if line not in unrun:
                job(*given)
        except (AttributeError, NotImplementedError, TypeError) as error:
            yield line, str(error)


def faults(modules, natives):
    """{(module, line): why}, for {module: path}, given the simulator's built-in modules."""
    options = Options()
    options.export_types = options.preserve_asts = options.check_untyped_defs = True
    options.incremental, options.cache_dir = False, os.devnull
    options.mypy_path = [str(FIRMWARE / ".ci/stubs")]
    result = build.build([build.BuildSource(str(p), name) for name, p in modules.items()], options)
    checker = _Checker(result.types, natives)
    return {
        (name, line): why
        for name, path in modules.items()
        for line, why in _file_faults(path, result.files[name], checker)
    }
