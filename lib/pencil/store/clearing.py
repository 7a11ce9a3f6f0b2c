"""Clears the saves for the next class, but for the badge's own settings and the drawn tracks.

One write of the settings forgets the rest, and notes the job in CLEARING, so that the next start
finishes it after a power cut. The old documents are then written over, so that no pupil's name
stays on flash. That is done by saving the settings again and again with zeros after them, which
is as safe from a power cut as any other save.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.store import matches
from pencil.store.keys import BLOBS, CLEARING, SETTINGS
from pencil.store.slots import BLOCK, ROOM, SLOTS, length, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.store import Store


class _Zeros:
    """A part of a document that takes no heap."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, cut: slice) -> bytes:
        return bytes(cut.stop - cut.start)


def _flush(store: Store) -> None:
    if not store.flush():
        raise Refused(store.trouble)


def _written(store: Store, slot: int) -> int:
    """How far into a slot anything is written. A document may have left a longer one's end."""
    blank, size = bytes(BLOCK), ROOM
    while size and store.slots.disk.read(start(slot) + size - BLOCK, BLOCK) == blank:
        size -= BLOCK
    return size


def clear(store: Store, kept_settings: list[str]) -> Iterator[int]:
    """Yields the percentage done. If nothing can be saved, it refuses and clears nothing."""
    slots = store.slots
    store.keep(None)
    store.touch()
    _flush(store)
    kept = [(key, value) for key in kept_settings if (value := store.get(key))]
    store.load(b"")
    store.set_together(kept + [(CLEARING, "1")])
    _flush(store)
    newest_old, tracks = store.serial, store.newest(BLOBS)
    settings = bytes(matches.latest(store, SETTINGS)[0][:])
    for slot in range(SLOTS):
        if slots.serials[slot] not in (tracks, newest_old):
            slots.keys[slot] = ""
    done = 0
    while slots.serials[(slot := slots.free([]))] <= newest_old:
        padding = max(_written(store, slot) - length([len(settings), 0]), 0)
        store.put(SETTINGS, [settings, _Zeros(padding)])
        _flush(store)
        done += 1
        yield 100 * done // SLOTS
    store.set(CLEARING, "")
    _flush(store)
