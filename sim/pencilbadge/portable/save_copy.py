"""A badge's save file in memory, so that the file itself is never touched."""

from __future__ import annotations

from pencil.store import Store, damage, slots
from pencilbadge import InputError


class _Copy:
    """As much of a `Medium` as reading takes, and writing to a file that is not damaged."""

    def __init__(self, content: bytes) -> None:
        self._content = bytearray(content)

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self._content[offset : offset + size])

    def take(self, size: int) -> int:
        return len(self._content)

    def write(self, offset: int, block: bytes | bytearray) -> None:
        self._content[offset : offset + len(block)] = block

    def sync(self) -> None:
        pass


def open_copy(content: bytes, name: object) -> tuple[Store, str]:
    """A store over `content`, and how that is damaged, if it is. Messages begin with `name`."""
    store = Store(_Copy(content))  # type: ignore[arg-type]
    if store.slots.newer:
        raise InputError(f"{name}: these saves are from a newer Pencilbadge; upgrade this one")
    if content.strip(b"\0\xff") and not any(store.slots.keys):
        raise InputError(f"{name}: it is damaged, or is not a Pencilbadge save file")
    if any(store.slots.keys) and len(content) < slots.SIZE:
        return store, f"{name}: it has only {len(content):,} of its {slots.SIZE:,} bytes"
    if fault := damage.examine(store)[0]:
        return store, f"{name}: it is damaged ({fault})"
    return store, ""
