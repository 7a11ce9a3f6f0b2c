"""One run of CircuitPython: its own modules, imports and builtins, and no more than it has."""

import builtins
import collections
import functools
import importlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, TextIO

from pencilbadge.machine import rewriting
from pencilbadge.machine.clock import ReloadException
from pencilbadge.machine.drive import Drive
from pencilbadge.machine.native import module

BUILTINS = """__build_class__ abs all any bin bool bytearray bytes callable chr classmethod compile
complex delattr dict dir divmod enumerate eval exec filter float frozenset getattr globals hasattr
hash hex id int isinstance issubclass iter len list locals map max memoryview min next object oct
ord pow property range repr reversed round set slice sorted staticmethod str sum super tuple type
setattr zip Ellipsis NotImplemented ArithmeticError AssertionError AttributeError BaseException
BrokenPipeError ConnectionError EOFError Exception GeneratorExit ImportError IndentationError
IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError OSError
OverflowError RuntimeError StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeError
ValueError ZeroDivisionError"""
# The parts of the standard library that the device has too.
_STANDARD = {
    "__future__": "annotations",
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "errno": "EACCES EAGAIN EEXIST EINVAL EIO EISDIR ENODEV ENOENT ENOMEM EPERM",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite "
    "isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}
_SEARCH_PATH = ("", "/", ".frozen", "/lib")


class _Deque:
    """That of 9.0, which is only a queue."""

    def __init__(self, first: object, longest: int, /) -> None:
        if first != ():
            raise ValueError("a deque must begin as ()")
        self._items = collections.deque[object](maxlen=longest)
        self.append, self.popleft = self._items.append, self._items.popleft

    def __len__(self) -> int:
        return len(self._items)


class Interpreter:
    def __init__(
        self,
        drive: Drive,
        console: TextIO,
        natives: Iterable[ModuleType],
        on_import: list[Callable[[str, ModuleType], object]],
        release: tuple[int, int, int],
        platform: str,
    ) -> None:
        self._release, self._platform = release, platform
        self.modules: dict[str, ModuleType] = {}
        self._drive, self._console, self._on_import = drive, console, on_import
        self._names: dict[str, str] = {}  # of source files: on the host -> on the drive
        self._path = list(_SEARCH_PATH)
        own = module("builtins", **{name: getattr(builtins, name) for name in BUILTINS.split()})
        self._builtins = vars(own)
        self._builtins.update(
            rewriting.HOOKS,
            __import__=self._import,
            ReloadException=ReloadException,
            open=drive.open,
            print=functools.partial(print, file=console),
        )
        self.natives = {native.__name__: native for native in (own, *natives, *self._own())}

    def _own(self) -> Iterator[ModuleType]:
        for name, members in _STANDARD.items():
            real = importlib.import_module(name)
            yield module(name, **{member: getattr(real, member) for member in members.split()})
        yield module(
            "collections",
            OrderedDict=collections.OrderedDict,
            deque=_Deque,
            namedtuple=collections.namedtuple,
        )
        yield module(
            "sys",
            modules=self.modules,
            path=self._path,
            implementation=SimpleNamespace(name="circuitpython", version=(*self._release, "")),
            platform=self._platform,
            byteorder="little",
            maxsize=2**31 - 1,
            exit=sys.exit,
            stdout=self._console,
            stderr=self._console,
        )
        yield module(
            "traceback",
            format_exception=lambda *given, **_: [self.describe(given[:2][-1])],
        )

    def describe(self, error: BaseException) -> str:
        """A traceback as the device prints it, without the simulator's own frames."""
        lines = [
            f'  File "{self._names[frame.f_code.co_filename]}", line {line}, '
            f"in {frame.f_code.co_name}\n"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self._names
        ]
        kind = "OSError" if isinstance(error, OSError) else type(error).__name__
        return f"Traceback (most recent call last):\n{''.join(lines)}{kind}: {error}\n"

    def stack(self, frame: FrameType | None) -> list[str]:
        """The calls under way in the drive's code, outermost first."""
        frames = [found for found, _ in traceback.walk_stack(frame) if self.owns(found)]
        return [f"{self._names.get(f.f_code.co_filename)}:{f.f_lineno}" for f in frames[::-1]]

    def owns(self, frame: FrameType) -> bool:
        return frame.f_builtins is self._builtins

    def run(self, name: str, target: ModuleType) -> None:
        """Run a file of the drive as the body of `target`."""
        path = self._drive.locate(name)
        self._names[str(path)] = name.lstrip("/").removeprefix("lib/")
        space = vars(target)
        space.update(__builtins__=self._builtins, __file__=name)
        status = path.stat()
        exec(rewriting.compiled(path, (status.st_mtime_ns, status.st_size)), space)

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _: object = None,
        members: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level and scope:
            parts = scope["__name__"].split(".") + ["__init__"] * ("__path__" in scope)
            name = ".".join(filter(None, [*parts[:-level], name]))
        found = self._module(name)
        if not members:
            return self._module(name.partition(".")[0])
        for member in members:
            if member != "*" and not hasattr(found, member):
                setattr(found, member, self._module(f"{name}.{member}"))
        return found

    def _module(self, name: str) -> ModuleType:
        if found := self.natives.get(name) or self.modules.get(name):
            return found
        outer, _, last = name.rpartition(".")
        parent = self._module(outer) if outer else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        folders = self._path if parent is None else [vars(parent).get("__path__")]
        for stem in (f"{folder}/{last}" for folder in folders if folder is not None):
            package = self._drive.is_folder(stem)
            source = stem + ("/__init__.py" if package else ".py")
            if package or self._drive.locate(source).is_file():
                found = module(name, __path__=stem) if package else module(name)
                self._load(found, source)
                if parent:
                    setattr(parent, last, found)
                return found
        raise ImportError(f"no module named '{name}'")

    def _load(self, new: ModuleType, source: str) -> None:
        self.modules[new.__name__] = new
        try:
            if self._drive.locate(source).is_file():
                self.run(source, new)
        except BaseException:
            self.modules.pop(new.__name__, None)
            raise
        for callback in self._on_import:
            callback(new.__name__, new)
