"""The one owner of the heap: it loads and unloads code, collects, and reloads.

The firmware is larger than the heap, which is never compacted. So the heap holds a resident base
and one activity, and code is unloaded only between activities. Each trick here gives what it gains
on the emulated chip. This module imports nothing of the firmware's, so any other may use it.
"""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Code that forgives a broken game or save must let these pass: they say nothing about either.
NOT_FAULTS = (KeyboardInterrupt, MemoryError)

_BYTES_TO_DRAW_A_SCREEN = 9000

_base: list[str] = []  # the modules that are never unloaded
_brought_in: dict[str, list[str]] = {}  # by a module that may be kept: itself and its imports


def load(path: str) -> Any:
    """Import the module at a dotted path."""
    if path not in sys.modules:
        __import__(path)
    return sys.modules[path]


def load_to_keep(path: str) -> Any:
    """Import a module and note what comes in with it, so that `unload` can spare them all."""
    if path not in sys.modules:
        before = list(sys.modules)
        __import__(path)
        _brought_in[path] = [name for name in sys.modules if name not in before]
    return sys.modules[path]


def load_ahead(paths: tuple[str, ...]) -> bool:
    """Call while the player reads. It loads one more of `paths`, and returns whether it did."""
    for path in paths:
        if path not in sys.modules:
            load_to_keep(path)
            return True
    return False


def keep_for_good() -> None:
    """Make all that is loaded now the resident base."""
    _base.extend(sys.modules)


def unload(spared: tuple[str, ...]) -> None:
    """Forget every module but the base, and those that came in with the `spared` ones."""
    kept, count = list(_base), len(sys.modules)
    for path in list(_brought_in):
        if path in spared:
            kept += _brought_in[path]
        else:
            del _brought_in[path]
    # Children go first, since a package that something still points at would keep them alive.
    for name in sorted(sys.modules, reverse=True):
        # An empty package of the engine's has no file once built. It stays, to spare an import.
        empty = name.startswith("pencil.") and not hasattr(sys.modules[name], "__file__")
        if not (empty or name in kept):
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)
    if len(sys.modules) < count:
        gc.collect()


def overwrite_c_stack() -> None:
    """The collector takes stale words on the C stack for pointers.

    One that points at an old scene keeps that activity's code, which is up to 30 KB. Printing a
    nest of lists writes over 3 KB of the stack.
    """
    nest: list[Any] = []
    for _ in range(64):
        nest = [nest]
    repr(nest)
    while nest:
        nest = nest.pop()


def drop_constructors(*classes: type) -> None:
    """For classes of which the only instance has been made. It frees 2 KB of bytecode."""
    for each in classes:
        del each.__init__  # type: ignore[misc]


def collect() -> None:
    """Call this now and then while making many lasting objects, so that they lie together."""
    gc.collect()


def _free() -> int:
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def free() -> int:
    """The bytes that are free after a collection."""
    gc.collect()
    return _free()


def collect_if_due() -> None:
    """Call this while idle. It spares the next press a collection of 25 ms."""
    if _free() < _BYTES_TO_DRAW_A_SCREEN:
        gc.collect()


def list_folder(path: str) -> list[str] | None:
    """None if the folder is too large for the heap. `os.listdir` can only list it whole."""
    try:
        return os.listdir(path)
    except MemoryError:
        if free() < _BYTES_TO_DRAW_A_SCREEN:
            raise  # the folder is not to blame
        return None


def ran_out(error: BaseException) -> bool:
    return isinstance(error, MemoryError)


def reload() -> None:
    """Run code.py afresh, with an empty heap. `App.reload` first keeps the player's work."""
    import supervisor  # not at the top, since the desktop imports this module with the rules

    supervisor.reload()
