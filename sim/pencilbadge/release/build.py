"""Turns the firmware into the files of a CIRCUITPY drive."""

import ast
import functools
import importlib.metadata
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import mpy_cross

from pencilbadge import FIRMWARE, TOP_LEVEL, InputError
from pencilbadge.files.writing import write_whole
from pencilbadge.kit import folders, surface
from pencilbadge.release import bytecode, shorten, slim

# Adafruit's packages that the firmware may import, and the distributions that hold them.
LIBRARIES = {
    "adafruit_display_text": "adafruit-circuitpython-display-text",
    "adafruit_displayio_layout": "adafruit-circuitpython-displayio-layout",
}
# CircuitPython looks for these by name, as source.
ENTRY_POINTS = ("boot.py", "code.py")
# Line numbers take heap. They are kept where the hardware is called, which no test has been near.
_LINES = ("lib/pencil/badge/", "lib/pencil/ui/canvas", "lib/pencil/ui/screen")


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


def own_files(firmware: Path = FIRMWARE) -> dict[str, Path]:
    """The project's part of the drive, uncompiled: path on the drive -> path here."""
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
def _library_root(package: str) -> Path:
    return Path(str(importlib.metadata.distribution(LIBRARIES[package]).locate_file("")))


def _library_modules(module: str) -> Iterator[tuple[str, Path]]:
    parts = module.split(".")
    if parts[0] in LIBRARIES:
        for depth in range(1, len(parts) + 1):
            for ending in ("/__init__.py", ".py"):
                name = "/".join(parts[:depth]) + ending
                if (path := _library_root(parts[0]) / name).is_file():
                    yield f"lib/{name}", path


def sources(firmware: Path = FIRMWARE) -> dict[str, Path]:
    """`own_files`, with just those modules of Adafruit's that they need, and their licences."""
    found = own_files(firmware)
    unread = [p for p in found.values() if p.suffix == ".py" and b"adafruit_" in p.read_bytes()]
    while unread:
        for module in imports(unread.pop()):
            for name, path in _library_modules(module):
                if name not in found:
                    found[name] = path
                    unread.append(path)
    for package, distribution in LIBRARIES.items():
        for file in importlib.metadata.files(distribution) or ():
            if file.name == "LICENSE":
                found[f"lib/{package}/LICENSE.txt"] = Path(str(file.locate()))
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


def _prepared(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, str]]:
    """The source of each module as it is compiled, by its path; and the names' short spellings."""
    paths = {dotted(n): n for n in files if n.endswith(".py") and n not in ENTRY_POINTS}
    own = {m: files[n] for m, n in paths.items() if m.split(".")[0] not in LIBRARIES}
    public = surface.names(own)
    own = slim.slim(own, {m: public[m] for m in public if surface.IMPORTS.get(m) != surface.ALL})
    # A module of constants stays whole for dropped-in games. The firmware has a lean twin of it.
    for module in [m for m in own if surface.IMPORTS.get(m) == surface.ALL]:
        paths[module + "_"] = paths[module][:-3] + "_.py"
        own[module + "_"] = own.pop(module)
        old, new = f"from {module} import".encode(), f"from {module}_ import".encode()
        own = {name: source.replace(old, new) for name, source in own.items()}
    others = [data for n, data in files.items() if n.endswith(".py") and dotted(n) not in own]
    short = shorten.plan(own, others, set().union(*public.values()))
    return {n: own[m] if m in own else files[n] for m, n in paths.items()}, short


def _read(firmware: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in sources(firmware).items()}


def spellings() -> dict[str, str]:
    """Each name that the build shortens, and what to."""
    return _prepared(_read(FIRMWARE))[1]


def _resident(modules: Mapping[str, bytes]) -> set[str]:
    """The modules that `main` brings in with it, and so are never unloaded."""
    sources = {dotted(name): source for name, source in modules.items()}
    found, unread = set[str](), ["pencil.runtime.app"]
    while unread:
        if (module := unread.pop()) in sources and module not in found:
            found.add(module)
            for node in ast.parse(sources[module]).body:
                if isinstance(node, ast.ImportFrom):
                    unread += [f"{node.module}", *(f"{node.module}.{a.name}" for a in node.names)]
    return found


def drive_files(firmware: Path = FIRMWARE, mark: bytes = b"C") -> dict[str, bytes]:
    """Every file of the drive. Bytecode's mark is C for CircuitPython, or M for MicroPython."""
    files = _read(firmware)
    modules, short = _prepared(files)
    resident = _resident(modules)
    for name, source in modules.items():
        # Tracebacks give the dotted name for the file, since the badge holds that one anyway.
        code = compiled(dotted(name), source, name.startswith(_LINES))
        code = bytecode.respell(code, short, dotted(name) in resident)
        files.pop(name, None)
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
