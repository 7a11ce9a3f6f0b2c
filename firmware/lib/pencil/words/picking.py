"""How the computer thinks of a word."""

from __future__ import annotations

from pencil.core.table import LEVELS
from pencil.words.option import EVERYDAY
from pencil.words.pages import GRADED, PATH, Page, entries, members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_HARD_DRAWS = 3  # more would leave hard with too few words to surprise anybody


def pick(
    source: str,
    level: str,
    length: int,
    fault: Callable[[str], str],
    difficulty: Callable[[str], int],
    rng: Rng,
) -> Slices[str]:
    """A word without `fault` from the owner's list `source`, or failing that an everyday one.

    A `length` of 0 allows any. Hard takes the most difficult of a few everyday words.
    """
    yield
    if source != EVERYDAY:
        from pencil.words import lists

        yield
        if word := (yield from lists.pick(source, lambda word: not fault(word), rng)):
            return word
    drawn: list[str] = []
    while len(drawn) < (_HARD_DRAWS if level == "hard" else 1):
        word = yield from everyday(LEVELS.index(level), length, rng)
        if not fault(word):
            drawn.append(word)
    return max(drawn, key=difficulty)


def everyday(grade: int, length: int, rng: Rng) -> Slices[str]:
    """An evenly drawn everyday word of the level numbered `grade`."""
    yield
    with open(PATH, "rb") as file:
        index = entries(file, length)
        yield
        lot = rng.below(sum([entry[GRADED + grade] for entry in index]))
        for entry in index:
            if lot < entry[GRADED + grade]:
                break
            lot -= entry[GRADED + grade]
        del index
        yield
        page = Page(file, entry)
        return page.word(list(members(page.marked()[grade]))[lot])
