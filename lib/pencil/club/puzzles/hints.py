"""The next thing that can be worked out from a player's marks, in a child's words."""

from __future__ import annotations

from pencil.club.puzzles import deduce
from pencil.club.puzzles.puzzle import HARD, Knowledge, squares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.puzzles.progress import Attempt
    from pencil.core.table import Slices

# The text of a hint, for each rule in `deduce`. It must fit a narrow column beside the sea.
WORDS = (
    "This {line} has all the ship squares it needs. The rest is water.",
    "This {line} needs every square it has left. They must be ship.",
    "A ship has water all round it. Ships never touch!",
    "This is the end of a ship, so the ship goes on from its flat side.",
    "Ships never touch, not even at a corner. So this is water.",
    "A middle piece has ship on two sides. It can only go this way.",
    "No ship left is longer than {length}. So this one stops here.",
    "Which ships are left to find? Any that fits here goes on this way.",
    "None of the ships left to find fits here. So this is water.",
    "Where can a ship of {length} still fit? It has to cover the yellow.",
    "This {line} can spare just one square. A ship on yellow would cost it two.",
    "Try where a ship of {length} can go. Miss the yellow, and the rest won't fit.",
    "Wherever a ship of {length} has room, it touches the yellow. That is water.",
)
WRONG_SHIP = "Oops! There is no ship here. Rub it out, and look again."
WRONG_WATER = "Oops! This is not water. Rub it out, and look again."


class Hint:
    """`ships` and `water` are the marks once it is taken. Its reason is `because` or `line`."""

    def __init__(
        self, words: str, ships: int, water: int, because: int = 0, line: int = -1
    ) -> None:
        self.words, self.ships, self.water = words, ships, water
        self.because, self.line = because, line


def _first(mask: int) -> int:
    return 1 << squares(mask)[0]


def hint(attempt: Attempt) -> Slices[Hint]:
    """For an attempt that is not yet solved. A wrong mark comes before any deduction."""
    puzzle, ships, water = attempt.puzzle, attempt.ships, attempt.water
    geometry = puzzle.geometry
    if wrong := ships & ~puzzle.ships or water & puzzle.ships:
        wrong = _first(wrong)
        return Hint(WRONG_SHIP if wrong & ships else WRONG_WATER, ships & ~wrong, water & ~wrong)
    known = Knowledge(puzzle)
    known.mark(ships, True)
    known.mark(water, False)
    step = yield from deduce.next_step(known, HARD)
    assert step
    rule, settled, because, number = step
    line = number if rule in (deduce.FULL, deduce.NEEDED, deduce.CROWDS) else -1
    # A step may settle squares in several places at once. A hint keeps to one.
    if rule <= deduce.NEEDED:
        settled &= geometry.lines[line]
    elif rule in (deduce.ROUND, deduce.END, deduce.CORNER, deduce.MIDDLE, deduce.GOES_ON):
        near = (
            geometry.sides
            if rule & 1
            else geometry.around
            if rule == deduce.ROUND
            else geometry.corners
        )
        because = _first(near(settled) & because)
        settled &= near(because)
    elif rule in (deduce.LONGEST, deduce.NO_FIT):
        settled = _first(settled)
        because &= geometry.around(settled)
    words = WORDS[rule].format(line="row" if line < geometry.size else "column", length=number)
    if rule & 1:
        return Hint(words, ships | settled, water, because, line)
    return Hint(words, ships, water | settled, because, line)
