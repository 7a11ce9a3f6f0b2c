"""Makes the puzzle of a level and a number. It is the same in every release, on any machine."""

from __future__ import annotations

from pencil.club.puzzles.deduce import solve
from pencil.club.puzzles.sea import Puzzle, Sea, Waters, ship_at, squares
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices

FEWEST_SHOWN, MOST_SHOWN = 2, 6
BEYOND = (0, 16, 20)  # by level: how many squares the level below must leave unknown
_FIRST_SHOWN, _EVER_SHOWN = (4, 4, 6), 9  # before some are hidden again
_TRIES = 20  # to place one ship, before the fleet is begun again


def _lay(waters: Waters, rng: Rng) -> int:
    """A fleet at random, or 0 if it ran out of room."""
    ships, barred, size = 0, ~waters.all, waters.size
    for length in waters.fleet:
        for _ in range(_TRIES):
            line, along = divmod(rng.below(2 * size * (size + 1 - length)), size + 1 - length)
            if line < size:
                ship = ship_at(waters.square(line, along), length, 1)
            else:
                ship = ship_at(waters.square(along, line - size), length, waters.down)
            if not ship & barred:
                break
        else:
            return 0
        ships |= ship
        barred |= waters.around(ship)
    return ships


def _show_enough(puzzle: Puzzle, rng: Rng) -> Slices[list[int]]:
    """Show a square wherever the deductions run out. Returns them, or none if it takes too many."""
    sea = Sea(puzzle)
    shown: list[int] = []
    while sea.unknown and len(shown) < _EVER_SHOWN:
        ships = sea.unknown & puzzle.ships
        shown.append(rng.choice(squares(ships if rng.below(6) else sea.unknown)))
        puzzle.shown |= 1 << shown[-1]
        sea.show(puzzle)
        if len(shown) >= _FIRST_SHOWN[puzzle.waters.level]:
            yield from solve(sea, puzzle.waters.level)
    return [] if sea.unknown else shown


def make(level: int, number: int) -> Slices[Puzzle]:
    """Hide shown squares again while it can still be solved, until that takes this level.

    Sound deductions settle every square, so there is exactly one solution.
    """
    waters, rng = Waters(level), Rng(number, level)
    while True:
        yield
        puzzle = Puzzle(waters, number, _lay(waters, rng), 0)
        shown = (yield from _show_enough(puzzle, rng)) if puzzle.ships else []
        count = len(shown)
        for square in shown[:-1]:
            puzzle.shown ^= 1 << square
            sea = Sea(puzzle)
            beyond = yield from solve(sea, level)
            if sea.unknown or count == FEWEST_SHOWN or not puzzle.shown & puzzle.ships:
                puzzle.shown ^= 1 << square
                continue
            count -= 1
            if count <= MOST_SHOWN and len(squares(beyond)) >= BEYOND[level]:
                return puzzle
