"""How the computer thinks of a word."""

from __future__ import annotations

from pencil.core.table import LEVELS
from pencil.words import LONGEST, SHORTEST
from pencil.words.dictionary import PATH, read_head, read_units, unpack, words_before
from pencil.words.option import own_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.core.game import Game
    from pencil.core.rng import Rng
    from pencil.core.table import Slices
    from pencil.words.drawing import Spelling

# Hard takes the hardest of this many words. With more, it would choose the same few too often.
_HARD_DRAWS = 3


def pick(
    game: Game,
    level: str,
    length: int,
    spell: Spelling,
    difficulty: Callable[[str], int],
    rng: Rng,
) -> Slices[str]:
    """A word that suits `spell`, from the match's own list, or failing that an everyday one.

    A `length` of 0 allows any. Hard takes the most difficult of a few everyday words.
    """
    yield
    drawn: list[str] = game.memo or []  # what `prepare` drew from the list, if it was asked to
    if game.memo is None and (words := own_list(game.options)):
        from pencil.words.drawing import draw

        yield
        drawn = yield from draw(words, spell, rng)
    if drawn:
        return rng.choice(drawn) if len(drawn) > 1 else drawn[0]
    while len(drawn) < (_HARD_DRAWS if level == "hard" else 1):
        word = yield from everyday(LEVELS.index(level), length, rng)
        if spell(word, ""):
            drawn.append(word)
    return max(drawn, key=difficulty)


def everyday(grade: int, length: int, rng: Rng) -> Slices[str]:
    """An evenly drawn everyday word of the level numbered `grade`."""
    with open(PATH, "rb") as file:
        yield
        counts = []
        for size in (length,) if length else range(SHORTEST, LONGEST + 1):
            counts.append(
                words_before(file, size, 26 * grade + 26) - words_before(file, size, 26 * grade)
            )
        index, length = rng.below(sum(counts)), length or SHORTEST
        for count in counts:
            if index < count:
                break
            index, length = index - count, length + 1
        head, run = read_head(file, length), 26 * grade
        index += head[run + 1]
        while head[run + 2] <= index:
            run += 1
        size = (length + 1) // 3
        return unpack(run, read_units(file, head[0] + 2 * size * index, size), 0, length)
