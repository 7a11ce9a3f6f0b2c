"""Gives the names in the firmware's bytecode short spellings, shared between modules.

CircuitPython keeps every name of every module that it has ever imported, even once the module is
unloaded. Spelled out, those of the seven games would fill a third of the heap. Two names can share
a spelling as long as they never meet: in one module, or in a class and its bases.

`bytecode.py` writes the spellings in. Tracebacks still give the right file, and `tracebacks.py`
spells their functions out again.
"""

import array
import ast
import binascii
import builtins
import functools
import io
import itertools
import math
import string
import struct
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pencilbadge.release.join import global_names
from pencilbadge.release.slim import parse, walk

# The emulated modules spell out every name of the device's that the firmware can be using.
_DEVICE = Path(__file__).parents[1] / "machine"
_LIBRARY = (builtins, array, array.array, binascii, io, io.FileIO, math, struct, sys)
_TYPES = (bytearray, bytes, dict, int, list, memoryview, set, str, OSError, StopIteration, range)


def _names(tree: ast.AST) -> tuple[set[str], set[str], set[str]]:
    """All the names in a module; those that it defines; and those whose spelling matters."""
    used, defined, fixed = set[str](), set[str](), set[str]()
    docstrings = {id(node.value) for node in walk(tree) if isinstance(node, ast.Expr)}
    for node in walk(tree):
        match node:
            case ast.Name(name, context) | ast.Attribute(_, name, context):
                (defined if isinstance(context, ast.Store) else used).add(name)
            case ast.FunctionDef(name) | ast.arg(name):
                defined.add(name)
            case ast.keyword(str(name)):
                used.add(name)
            case ast.ClassDef(name, bases):
                (fixed if "Exception" in map(ast.unparse, bases) else defined).add(name)
            case ast.Import(aliases):
                fixed.update(part for alias in aliases for part in alias.name.split("."))
            case ast.ImportFrom(_, aliases):
                used.update(name for alias in aliases for name in (alias.name, alias.asname or ""))
            case ast.Constant(str(text)) if id(node) not in docstrings and " " not in text:
                fixed.update(text.split("."))
    return used | defined, defined, fixed


@functools.cache
def _foreign() -> set[str]:
    names = {name for thing in (*_LIBRARY, *_TYPES, (_ for _ in ())) for name in dir(thing)}
    names |= {"key", "reverse", "default", "sep", "end", "start", "file", "signed"}  # keywords
    modules = [path for path in _DEVICE.glob("*.py") if path.stem != "boards"]  # that is only data
    for path in (*modules, _DEVICE.with_name("portable") / "bitmaptools.py"):
        used, _, fixed = _names(parse(path.read_bytes()))
        names |= {name for name in used | fixed if not name.startswith("_")}
    return names


def _spellings() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_letters, repeat=length))


def plan(
    own: Mapping[str, bytes],
    others: Iterable[bytes],
    public: Iterable[str] = (),
    joined: Iterable[bytes] = (),
) -> dict[str, str]:
    """A short spelling for each name known only to the modules in `own`: dotted name -> source.

    `joined` has the source of each module that will be made of several. Its globals meet, and its
    functions are told apart too, for the sake of tracebacks.
    """
    trees = {path: parse(source) for path, source in own.items()}
    used, defined, kept = {}, set[str](), {*_foreign(), *public}
    for path, tree in trees.items():
        used[path], defines, fixed = _names(tree)
        defined |= defines
        kept |= fixed | set(path.split("."))
    for source in others:
        names, _, fixed = _names(parse(source))
        kept |= names | fixed
    counts = Counter(name for names in used.values() for name in names)
    renamed = {name for name in defined - kept if not name.startswith("__")}
    reserved = kept | (set(counts) - renamed)
    families = _families(trees)
    taken: dict[str, set[str]] = {path: set() for path in trees}
    meetings = defaultdict(list)
    for path, family in families.items():
        for name in renamed & set().union(*(used[member] for member in family)):
            meetings[name].append(taken[path])
    for source in joined:
        nodes, in_use = walk(parse(source)), set[str]()
        functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        for name in renamed & {*functions, *global_names(source)}:
            meetings[name].append(in_use)
    spellings = [s for s in itertools.islice(_spellings(), 3000) if s not in reserved]
    chosen = {}
    for name in sorted(renamed, key=lambda name: (-len(meetings[name]), name)):
        busy = set().union(*meetings[name])
        chosen[name] = next(spelling for spelling in spellings if spelling not in busy)
        for names in meetings[name]:
            names.add(chosen[name])
    return chosen


def _families(trees: Mapping[str, ast.Module]) -> dict[str, set[str]]:
    """For each module: itself, and every module with a class named as one of its classes' bases."""
    homes, bases = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for path, tree in trees.items():
        for node in walk(tree):
            if isinstance(node, ast.ClassDef):
                homes[node.name].add(path)
                bases[path].update(ast.unparse(base).split(".")[-1] for base in node.bases)
    families = {}
    for path in trees:
        family, fresh = set[str](), {path}
        while fresh:
            family |= fresh
            fresh = {home for p in fresh for base in bases[p] for home in homes[base]} - family
        families[path] = family
    return families
