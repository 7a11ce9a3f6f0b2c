"""Turns the firmware into the files of a CIRCUITPY drive."""

import ast
import functools
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import mpy_cross

from pencilbadge import FIRMWARE, TOP_LEVEL, InputError
from pencilbadge.files.writing import write_whole
from pencilbadge.kit import folders, surface
from pencilbadge.release import bytecode, join, shorten, slim

# CircuitPython looks for these by name, as source.
ENTRY_POINTS = ("boot.py", "code.py")
# Line numbers take heap. They are kept in the drivers, which have never met their hardware.
_LINES = "lib/pencil/badge/"
# The modules that are not loaded while moves are made, when the heap is fullest. Their strings are
# objects, which take more room than names but can be freed. That leaves the whole firmware with
# fewer than the 1,260 names at which CircuitPython would double its table, in one piece of 8 KB.
_VISITORS = re.compile(
    r"^pencil\.(menu|club|coach|store|runtime|text|words)"
    r"|\.(wiring|board_file|lobby|start|finish|result|lesson|options|editor|coach|hide|placing|keyboard)"
    r"|\.track\.(library|loader|text_file|blank_walls|packing|drawn_road|generator)"
)


def imports(source: Path) -> Iterator[str]:
    """The modules that a file may import when it runs: `from a import b` gives a and a.b."""
    nodes: list[ast.AST] = [ast.parse(source.read_bytes())]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes.extend(ast.iter_child_nodes(node))


def sources(firmware: Path = FIRMWARE) -> dict[str, Path]:
    """The drive, uncompiled: path on the drive -> path here."""
    found = {}
    tops = [firmware / name for name in TOP_LEVEL]
    for path in sorted(path for top in tops for path in (top, *top.rglob("*"))):
        parts = path.relative_to(firmware).parts
        if path.is_file() and not any(
            p in ("desktop", "__pycache__") or p[0] == "." for p in parts
        ):
            found["/".join(parts)] = path
    return found


@functools.cache
def compiled(name: str, source: bytes, lines: bool = True) -> bytes:
    """MicroPython's bytecode for a module that tracebacks will call `name`."""
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_bytes(source)
        process = mpy_cross.run(
            "-O0" if lines else "-O3",
            "-s",
            name,
            "-o",
            str(made),
            str(given),
            stderr=subprocess.PIPE,
            text=True,
        )
        _, errors = process.communicate()
        if process.returncode:
            cause = " ".join(errors.replace(str(given), name).split()[5:])
            raise InputError(f"{name} does not compile for the badge: {cause}")
        return made.read_bytes()


def dotted(path: str) -> str:
    return path.removeprefix("lib/")[:-3].removesuffix("/__init__").replace("/", ".")


@dataclass(frozen=True)
class Linked:
    sources: dict[str, bytes]  # of each module on the drive, by its path, as it is compiled
    spellings: dict[str, str]  # each name that is shortened, and what to
    members: dict[str, list[str]]  # of each joined module


def _front(head: str, names: set[str], constants: Mapping[str, slim.Value]) -> bytes:
    """What a dropped-in game finds in the place of a module that has been joined to another."""
    lines = [
        f"{name} = {constants[name]!r}" if name in constants else f"from {head} import {name}"
        for name in sorted(names)
    ]
    return "\n".join(lines).encode()


def _is_empty(source: bytes) -> bool:
    return all(isinstance(node, ast.Pass) for node in slim.parse(source).body)


@functools.cache
def _link(contents: tuple[tuple[str, bytes], ...]) -> Linked:
    files = dict(contents)
    paths = {dotted(n): n for n in files if n.endswith(".py") and n not in ENTRY_POINTS}
    own = {m: files[n] for m, n in paths.items()}
    others = [files[name] for name in ENTRY_POINTS if name in files]
    public = surface.names(own)
    constants = slim.constants({module: slim.parse(source) for module, source in own.items()})
    members = join.groups(slim.slim(own, {}))
    heads = {member: head for head in members for member in members[head] if member != head}
    lean = slim.slim(own, {module: public[module] for module in public if module not in heads})
    together = [b"\n".join(lean[member] for member in group) for group in members.values()]
    spellings = shorten.plan(lean, others, set().union(*public.values()), together)
    # CircuitPython takes a bare folder for a package, so an empty __init__.py is left out.
    sources = {m: code for m, code in join.join(lean).items() if not _is_empty(code)}
    for module in heads.keys() & surface.IMPORTS.keys():
        names = public[module] & join.global_names(own[module]).keys()
        sources[module] = _front(heads[module], names, constants[module])
    return Linked({paths[module]: source for module, source in sources.items()}, spellings, members)


def _read(firmware: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in sources(firmware).items()}


def linked() -> Linked:
    return _link(tuple(_read(FIRMWARE).items()))


def drive_files(firmware: Path = FIRMWARE, mark: bytes = b"C") -> dict[str, bytes]:
    """Every file of the drive. Bytecode's mark is C for CircuitPython, or M for MicroPython."""
    files = _read(firmware)
    made = _link(tuple(files.items()))
    files = {n: data for n, data in files.items() if n in ENTRY_POINTS or not n.endswith(".py")}
    for name, source in made.sources.items():
        module = dotted(name)
        if _VISITORS.search(module) and module not in join.RESIDENT:
            source = bytecode.padded(source)
        # Tracebacks give the dotted name for the file, since the badge holds that one anyway.
        code = compiled(module, source, name.startswith(_LINES))
        code = bytecode.respell(code, made.spellings, module in join.RESIDENT)
        files[name.removesuffix(".py") + ".mpy"] = mark + code[1:]
    return files


def dropped_in(mark: bytes = b"C") -> dict[str, bytes]:
    """The adopted games, compiled as they are written, so that they outlast this release."""
    files = folders.contents()
    for name in [name for name in files if name.endswith(".py")]:
        files[name[:-2] + "mpy"] = mark + compiled(name, files.pop(name))[1:]
    return files


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        write_whole(folder / name, data)
