"""Draws words from one of the owner's lists, evenly."""

from __future__ import annotations

from binascii import crc32

from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pencil.core.table import Slices
    from pencil.words.clues import Spelling
    from pencil.words.entries import Entry

    Placed = tuple[int, bytes, bytes, bytes]  # a place in an order, and an entry's word and clue

_SLICE = 8  # entries


def shuffled(
    entries: Iterable[Entry], rng: Rng, count: int, after: int = -1, spell: Spelling | None = None
) -> Slices[list[Placed]]:
    """The first `count` words, beyond the place `after`, of an order that `rng` decides.

    A word's place is a hash of it. So the list is read once and never held, a word that is there
    twice has one place, and the order does not depend on how the file is laid out.
    """
    salt, factor = rng.below(1 << 29), 2 * rng.below(1 << 29) + 1
    first: list[Placed] = []
    step = 0
    for _, word, spelled, clue, _ in entries:
        step += 1
        if not step % _SLICE:
            yield
        place = crc32(word, salt) * factor & 0x3FFFFFFF
        if not word or place <= after or (len(first) == count and place > first[-1][0]):
            continue
        at = len([each for each in first if each[0] < place])
        if at < len(first) and first[at][0] == place:
            first[at] = first[at][:3] + (first[at][3] or clue,)
        elif not spell or spell(word.decode(), ""):
            first.insert(at, (place, word, spelled, clue))
            del first[count:]
    return first
