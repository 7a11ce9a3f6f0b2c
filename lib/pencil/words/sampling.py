"""Draws words from one of the owner's lists, in a time that does not grow with its size."""

from __future__ import annotations

from binascii import crc32

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import BOTS, run
from pencil.text import files
from pencil.words import FOLDER, unaccented
from pencil.words.reading import WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pencil.core.table import Slices, Table
    from pencil.words.reading import Entry

    Run = Iterator[tuple[int, Entry]]
    Spelling = Callable[[str, str], str]  # a word and its clue as a game's secret, or ""

# A list of up to this many bytes is read whole. A larger one is only sampled.
SMALL = 4096
# How many evenly spaced samples are taken, and how many entries each one reads.
_SAMPLES, _SAMPLE_SIZE = 24, 32
_LOOKED_UP = 40
_IDEAS = 8


def samples(path: str, rng: Rng | None) -> Iterator[Run]:
    """Runs of numbered entries: the whole of a small list, or samples from a large one."""
    words, size = WordList(path), files.size(path)

    def entries(start: int, steps: int) -> Run:
        return zip(range(steps), words.entries(start))

    if size <= SMALL:
        yield entries(0, 2 * SMALL)
        return
    for _ in range(4 if rng else 0):
        yield entries(max(rng.below(size + 32) - 32, 0) if rng else 0, _SAMPLE_SIZE // 2)
    for part in range(_SAMPLES):
        yield entries(size * part // _SAMPLES, _SAMPLE_SIZE)


def suits(path: str, spell: Spelling) -> bool:
    """Whether `draw` will find a word."""
    for sample in samples(path, None):
        for _, (_, word, _, _) in sample:
            if word and spell(word, ""):
                return True
    return False


def draw(path: str, spell: Spelling, rng: Rng, drawn: list[str], count: int = 1) -> Slices[None]:
    """Add up to `count` evenly drawn secrets from a list to `drawn`."""
    chosen: list[tuple[int, str]] = []
    try:
        for sample in samples(path, rng):
            for _, (_, word, clue, _) in sample:
                yield
                # Each word gets a random number and the highest are chosen, so only a few words
                # need to be checked against the rules.
                priority = 1 + rng.below(0x10000) if word else 0
                least = chosen[0][0] if len(chosen) == count else 0
                if priority > least and (spelled := secret(spell, word, clue)):
                    chosen = sorted(chosen + [(priority, spelled)])[-count:]
            if chosen:
                break
    except Refused:
        pass  # the words before the trouble are still good
    drawn += [spelled for _, spelled in chosen]


def prepare(table: Table, path: str) -> None:
    """Take all that a match needs from its list, since there will be no room to read it later."""
    game: Any = table.match.game
    table.reads_files = True
    if path and table.link and table.people_hiding():
        game.memo = []  # the secrets that Idea can offer
        for _ in draw(path, game.spell, Rng(table.seed), game.memo, _IDEAS):
            # Calling `run` here would nest one call deeper than the badge's stack allows.
            pass
    if hasattr(game, "extra_words"):
        game.extra_words()
    for seat in table.match.unhidden():
        if table.kinds[seat - 1] in BOTS:
            table.act(seat, run(table.think(seat, table.kinds[seat - 1])))


def unknown(path: str, spell: Spelling) -> str:
    """The first few words of a list that suit a game but are not in the dictionary."""
    from pencil.words.dictionary import knows

    found, tries = "", _LOOKED_UP
    try:
        for _, (_, word, _, _) in next(samples(path, None)):
            if tries and word and (word := spell(word, "")) and word not in found:
                tries -= 1
                found += "" if knows(word) else word + " "
    except Refused:
        pass
    return found


def _without_the_word(word: str, clue: str) -> str:
    """A clue that does not say its word, and that a record can hold."""
    if not clue:
        return ""
    if unaccented(clue) != clue:
        from pencil.text import latin

        clue = latin.tidy(clue)
    parts = clue.replace(";", ",").replace("#", "").split()
    own = unaccented(word).split()
    for i, part in enumerate(parts):
        plain = unaccented(part).upper().lstrip("\"'(")
        if any(len(each) > 2 and plain.startswith(each) for each in own):
            parts[i] = "___"
    return " ".join(parts)


def secret(spell: Spelling, word: str, clue: str) -> str:
    return spell(word, _without_the_word(word, clue))


def mark(file: str, first: int = -1) -> int:
    """A number below 20**4 that stands for a list's words, however they were saved; or -1.

    Its lowest digit in base 20 stands for the first word alone. If that is not `first`, the rest
    is not read. A large list goes by its first word and its size.
    """
    path, total, digit = f"{FOLDER}/{file}", 0, -1
    try:
        size = files.size(path)
        for _, word, _, _ in WordList(path).entries():
            total = crc32(word.encode() + b"\n", total) if word else total
            if word and digit < 0:
                digit = total % 20
                if first not in (-1, digit) or size > SMALL:
                    total += size
                    break
    except Refused:
        return -1
    return total // 20 % 20**3 * 20 + digit if digit >= 0 else -1
