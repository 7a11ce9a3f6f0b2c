"""Makes the puzzle of a level and a number. It is the same in every release, on any machine.

A fleet is laid from the number, and squares are shown until the level's deductions finish it. They
are then hidden again, one by one, for as long as the deductions still do. If the puzzle never comes
to need its level, another fleet is laid. The easier level's deductions must leave at least 16
squares of a normal puzzle unknown, and 20 of a hard one.
"""

from __future__ import annotations

from pencil.club.puzzles.deduce import solve
from pencil.club.puzzles.puzzle import Geometry, Knowledge, Puzzle, ship_at, squares
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices

FEWEST_SHOWN, MOST_SHOWN = 2, 6
BEYOND = (0, 16, 20)  # by level: how many squares the level below must leave unknown
# How many squares are shown before solving is first tried, by level, and the most that are ever
# shown. `make` then hides some again.
_FIRST_SHOWN, _EVER_SHOWN = (4, 4, 6), 9
_TRIES = 20  # to place one ship, before the fleet is begun again


def _lay(geometry: Geometry, rng: Rng) -> int:
    """A fleet at random, or 0 if it ran out of room."""
    ships, barred, size = 0, ~geometry.all, geometry.size
    for length in geometry.fleet:
        for _ in range(_TRIES):
            line, along = divmod(rng.below(2 * size * (size + 1 - length)), size + 1 - length)
            if line < size:
                ship = ship_at(geometry.square(line, along), length, 1)
            else:
                ship = ship_at(geometry.square(along, line - size), length, geometry.down)
            if not ship & barred:
                break
        else:
            return 0
        ships |= ship
        barred |= geometry.around(ship)
    return ships


def _show_enough(puzzle: Puzzle, rng: Rng) -> Slices[list[int]]:
    """Show a square wherever the deductions run out. Returns them, or none if it takes too many."""
    known = Knowledge(puzzle)
    shown: list[int] = []
    while known.unknown and len(shown) < _EVER_SHOWN:
        ships = known.unknown & puzzle.ships
        shown.append(rng.choice(squares(ships if rng.below(6) else known.unknown)))
        puzzle.shown |= 1 << shown[-1]
        known.show(puzzle)
        if len(shown) >= _FIRST_SHOWN[puzzle.geometry.level]:
            yield from solve(known, puzzle.geometry.level)
    return [] if known.unknown else shown


def make(level: int, number: int) -> Slices[Puzzle]:
    """Hide shown squares again while it can still be solved, until that takes this level.

    Sound deductions settle every square, so there is exactly one solution.
    """
    geometry, rng = Geometry(level), Rng(number, level)
    while True:
        yield
        puzzle = Puzzle(geometry, number, _lay(geometry, rng), 0)
        shown = (yield from _show_enough(puzzle, rng)) if puzzle.ships else []
        count = len(shown)
        for square in shown[:-1]:
            puzzle.shown ^= 1 << square
            known = Knowledge(puzzle)
            beyond = yield from solve(known, level)
            if known.unknown or count == FEWEST_SHOWN or not puzzle.shown & puzzle.ships:
                puzzle.shown ^= 1 << square
                continue
            count -= 1
            if count <= MOST_SHOWN and len(squares(beyond)) >= BEYOND[level]:
                return puzzle
