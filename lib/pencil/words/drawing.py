"""Draws words from one of the owner's lists, evenly."""

from __future__ import annotations

from binascii import crc32

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.text import files
from pencil.words import FOLDER
from pencil.words.reading import WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pencil.core.table import Slices
    from pencil.words.clues import Spelling
    from pencil.words.entries import Entry

    Placed = tuple[int, bytes, bytes, bytes]  # a place in an order, and an entry's word and clue

_SLICE = 8  # entries
_MARKED_WHOLE = 4096  # bytes; see `mark`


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


def mark(file: str, first: int = -1) -> int:
    """A number below 20**4 that stands for a list's words, however they were saved; or -1.

    Its lowest digit in base 20 stands for the first word alone. If that is not `first`, the rest
    is not read. A large list goes by its first word and its size.
    """
    path, total, digit = f"{FOLDER}/{file}", 0, -1
    try:
        size = files.size(path)
        for _, word, _, _, _ in WordList(path).entries():
            total = crc32(word + b"\n", total) if word else total
            if word and digit < 0:
                digit = total % 20
                if first not in (-1, digit) or size > _MARKED_WHOLE:
                    total += size
                    break
    except Refused:
        return -1
    return total // 20 % 20**3 * 20 + digit if digit >= 0 else -1
