"""Runs on the VM: opens a save file, resumes a match and saves it again."""

from __future__ import annotations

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


def resume(name: str) -> None:
    store = Store(PlainFile())
    table = store.resume(name)
    store.keep(table)
    table.edits += 1
    for now in range(0, 2000, 50):
        store.tick(now)
    assert table.saved == table.version, store.trouble
    print(table.match.moves)
