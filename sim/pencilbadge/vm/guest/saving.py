"""Runs on the VM: opens a save file, resumes a match and saves it again, marking each stage."""

from __future__ import annotations

import gc

import host

from pencil.store import Store
from pencil.store.slots import FILE


class PlainFile:
    """A medium with no USB and no flash cache."""

    def __init__(self) -> None:
        self.file = open("/" + FILE, "r+b")

    def watch(self, now: int = 0) -> None:
        pass

    sync = watch

    def take(self, size: int) -> int:
        return size

    def read(self, offset: int, size: int) -> bytes:
        self.file.seek(offset)
        return self.file.read(size)

    def write(self, offset: int, block: bytes) -> None:
        self.file.seek(offset)
        self.file.write(block)


def _mark() -> None:
    gc.collect()
    host.call("mark", "")


def resume(name: str) -> None:
    _mark()
    store = Store(PlainFile())
    host.call("open_ms", "")
    _mark()
    table = store.resume(name)
    host.call("resume_ms", "")
    store.keep(table)
    table.edits += 1
    for now in range(0, 2000, 50):
        _mark()
        store.tick(now)
        host.call("save_pass_ms", "")
    assert table.saved == table.version, store.trouble
