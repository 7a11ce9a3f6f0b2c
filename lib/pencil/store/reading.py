"""Reads documents back, from the queue or from flash."""

from __future__ import annotations

from pencil.store.slots import HEAD, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store
    from pencil.store.slots import Medium, Part


class Span:
    """A part that stays on flash, and is read a slice at a time."""

    def __init__(self, disk: Medium, offset: int, size: int) -> None:
        self._disk, self._offset, self._size = disk, offset, size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, cut: slice) -> bytes:
        first = cut.start or 0
        size = min(cut.stop or self._size, self._size) - first
        return self._disk.read(self._offset + first, size)


def _number(disk: Medium, offset: int) -> int:
    return int.from_bytes(disk.read(offset, 2), "little")


def read(store: Store, serial: int) -> tuple[str, list[Part]]:
    """A document's key and parts: "" and none if it is gone."""
    for key, number, waiting, _ in store.queue:
        if number == serial:
            return key, waiting
    disk = store.slots.disk
    for slot, key in enumerate(store.slots.keys):
        if key and store.slots.serials[slot] == serial:
            parts: list[Part] = []
            at, end = start(slot) + HEAD, start(slot) + _number(disk, start(slot) + 6) - 4
            while at < end:
                parts.append(Span(disk, at + 2, _number(disk, at)))
                at += 2 + len(parts[-1])
            return key, parts
    return "", []


def latest(store: Store, key: str) -> list[Part]:
    """The parts of the newest document with this key."""
    return read(store, store.newest(key))[1]
