"""How the computer thinks of a word."""

from __future__ import annotations

from pencil.core.rng import Rng
from pencil.core.table import BOTS, LEVELS, run
from pencil.words import EVERYDAY, LONGEST, SHORTEST
from pencil.words.dictionary import PATH, read_head, read_units, unpack, words_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.core.game import Game
    from pencil.core.table import Slices, Table
    from pencil.words.clues import Spelling
    from pencil.words.drawing import Placed

# Hard takes the hardest of this many words. With more, it would choose the same few too often.
_HARD_DRAWS = 3
_IDEAS = 8  # words that are drawn from a list at once


def prepare(table: Table) -> None:
    """Take all that a match needs from its list, since there will be little room to read it."""
    game: Any = table.match.game
    table.reads_files = True
    if hasattr(game, "extra_words"):
        game.extra_words()
    for seat in table.match.unhidden():
        if table.kinds[seat - 1] in BOTS:
            table.act(seat, run(table.think(seat, table.kinds[seat - 1])))
    if table.people_hiding():
        ideas = run(_draw(game, game.spell, Rng(table.seed), _IDEAS))
        # The link leaves no room to draw again, so there they must not be used up.
        game.memo = tuple(ideas) if table.link else ideas


def _draw(game: Game, spell: Spelling, rng: Rng, count: int) -> Slices[list[Placed]]:
    from pencil.words.drawing import shuffled
    from pencil.words.lists import entries_named

    return shuffled(entries_named(game.options["list"]), rng, count, -1, spell)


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
    memo = game.memo  # words of the list that were drawn earlier
    if not memo and memo != () and game.options.get("list", EVERYDAY) != EVERYDAY:
        memo = yield from _draw(game, spell, rng, 1 if memo is None else _IDEAS)
        game.memo = None if game.memo is None else memo
    if memo:
        from pencil.words.clues import secret

        _, listed, _, clue = rng.choice(memo) if isinstance(memo, tuple) else memo.pop()
        return secret(spell, listed.decode(), clue.decode())
    drawn: list[str] = []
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
