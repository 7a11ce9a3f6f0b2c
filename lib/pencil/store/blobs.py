"""Small things that players make, such as tracks. One document holds them all: label, data, ..."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.store import BLOBS
from pencil.store.reading import latest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store
    from pencil.store.slots import Part


def _shelf(store: Store) -> list[tuple[str, Part]]:
    parts = latest(store, BLOBS)
    return [(str(parts[i][:], "utf-8"), parts[i + 1]) for i in range(0, len(parts) - 1, 2)]


def names(store: Store, kind: str) -> list[str]:
    """In the order in which they were last put."""
    return [label[len(kind) + 1 :] for label, _ in _shelf(store) if label.startswith(kind + "/")]


def fetch(store: Store, kind: str, name: str) -> bytes:
    for label, data in _shelf(store):
        if label == f"{kind}/{name}":
            return bytes(data[:])
    raise Refused(f"{name} is no longer on this badge.")


def replace(store: Store, kind: str, name: str, data: bytes | None) -> None:
    """With no `data`, drop it."""
    store.flush()  # so that the others are copied from a slot that stays
    wanted = f"{kind}/{name}"
    parts: list[Part] = []
    for label, old in _shelf(store):
        if label != wanted:
            parts += [label.encode(), old]
    if data is not None:
        parts += [wanted.encode(), bytes(data)]
    store.put(BLOBS, parts)
    store.flush()
