"""Draws words from one of the owner's lists, evenly, and keeps a clue from giving one away."""

from __future__ import annotations

from binascii import crc32

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import BOTS, run
from pencil.text import files
from pencil.words import FOLDER, letters_of, unaccented
from pencil.words.reading import WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.core.table import Slices, Table

    Spelling = Callable[[str, str], str]  # a word and its clue as a game's secret, or ""
    Placed = tuple[int, bytes, bytes, bytes]  # a place in an order, and an entry's word and clue

_IDEAS = 8
_SLICE = 8  # entries
_MARKED_WHOLE = 4096  # bytes; see `mark`


def shuffled(
    words: WordList, rng: Rng, count: int, after: int = -1, spell: Spelling | None = None
) -> Slices[list[Placed]]:
    """The first `count` words, beyond the place `after`, of an order that `rng` decides.

    A word's place is a hash of it. So the list is read once and never held, a word that is there
    twice has one place, and the order does not depend on how the file is laid out.
    """
    salt, factor = rng.below(1 << 29), 2 * rng.below(1 << 29) + 1
    first: list[Placed] = []
    for step, (_, word, spelled, clue, _) in enumerate(words.entries()):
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


def draw(words: WordList, spell: Spelling, rng: Rng, count: int = 1) -> Slices[list[str]]:
    """Up to `count` different secrets."""
    found = yield from shuffled(words, rng, count, -1, spell)
    return [secret(spell, word.decode(), clue.decode()) for _, word, _, clue in found]


def prepare(table: Table, words: WordList | None) -> None:
    """Take all that a match needs from its list, while there is room to read it."""
    game: Any = table.match.game
    if words and table.link and table.people_hiding():
        game.memo = run(draw(words, game.spell, Rng(table.seed), _IDEAS))  # for Idea to offer
    for seat in table.match.unhidden():
        if table.kinds[seat - 1] in BOTS:
            table.act(seat, run(table.think(seat, table.kinds[seat - 1])))


def hidden_in(clue: str, word: str) -> str:
    """`clue` with a blank for `word`, and for longer words that hold it if it has three letters."""
    if not clue:
        return ""
    if len(clue.encode()) != len(clue):
        from pencil.text import latin

        clue = latin.tidy(clue)
    clue = " ".join(clue.split())
    plain = b" " + unaccented(clue).encode().upper() + b" "
    whole = unaccented(word).encode().upper()
    parts = whole.replace(b"-", b" ").replace(b"'", b" ").split()
    for part in [whole, letters_of(word).encode()] + [part for part in parts if len(part) > 2]:
        end = 0
        while (start := plain.find(part, end + 1)) > 0:
            end = start + len(part)
            while plain[start - 1 : start].isalpha():
                start -= 1
            while plain[end : end + 1].isalpha():
                end += 1
            if len(part) > 2 or end - start == len(part):
                clue = clue[: start - 1] + "___" + clue[end - 1 :]
                plain, end = plain[:start] + b"___" + plain[end:], start + 2
    return clue


def secret(spell: Spelling, word: str, clue: str) -> str:
    """Its clue does not say the word, and has no sign that a record cannot hold."""
    return spell(word, hidden_in(clue.replace(";", ",").replace("#", ""), word))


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
