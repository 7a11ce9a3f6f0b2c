"""Fleet puzzles on paper: four to a page, and then their solutions on pages of their own."""

from __future__ import annotations

from pencil.club.puzzles.make import make
from pencil.club.puzzles.puzzle import UNKNOWN, WATER, Puzzle
from pencil.core.table import LEVELS, run
from pencil.ui.scene import capital
from pencilbadge.paper import HEIGHT, WIDTH, Booklet, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencilbadge.paper import Pen

TITLE = "Fleet puzzles"
PER_PAGE, _SOLUTIONS_PER_PAGE = 4, 12
RULES = (
    "Find the fleet that is drawn under each sea. Ships lie across or down.",
    "Ships never touch, not even at a corner.",
    "Each number says how many squares of its row or column are ship.",
    "Some squares are given. Waves are water, a circle is a ship of one square, a piece with a"
    " round side is the end of a ship, and a square piece is a middle.",
    "There is exactly one answer, and you never need to guess. Start with the water.",
)
_FLAT_HALVES = {"<": (0, -1, 1, 2), ">": (-1, -1, 1, 2), "^": (-1, 0, 2, 1), "v": (-1, -1, 2, 1)}


def _piece(page: Page, x: float, y: float, cell: float, sign: str) -> None:
    """Centred on (x, y)."""
    radius = 0.4 * cell
    if sign == WATER:
        for row in (-0.4, 0.4):
            for i in range(-2, 2):
                level, rise = y + row * radius, (0.15 if i % 2 else -0.15) * radius
                page.line(x + i * cell / 6, level + rise, x + (i + 1) * cell / 6, level - rise)
        return
    page.circle(x, y, radius, filled=True)
    if sign != "o":
        left, top, width, height = _FLAT_HALVES.get(sign, (-1, -1, 2, 2))
        page.slab(x + left * radius, y + top * radius, width * radius, height * radius)


def _sea(page: Page, x: float, y: float, side: float, puzzle: Puzzle, rows: list[str]) -> None:
    size = puzzle.geometry.size
    cell = side / size
    page.heading(x, y - 2, f"{capital(LEVELS[puzzle.geometry.level])} {puzzle.number}")
    page.boxes(x, y, size, size, cell)
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            if sign != UNKNOWN:
                _piece(page, x + (column + 0.5) * cell, y + (row + 0.5) * cell, cell, sign)


def _question(page: Page, x: float, y: float, puzzle: Puzzle) -> None:
    side, size = 70, puzzle.geometry.size
    _sea(page, x, y, side, puzzle, puzzle.rows(puzzle.shown))
    for i in range(size):
        middle = (i + 0.5) * side / size
        page.text(x + side + 2, y + middle + 1.4, str(puzzle.counts[i]), 12, bold=True)
        page.text(x + middle, y + side + 5, str(puzzle.counts[size + i]), 12, True, 0.5)
    left, top, cell = x, y + side + 10, 3.6
    for length in puzzle.geometry.fleet:
        if left + length * cell > x + side:
            left, top = x, top + 5
        for i, sign in enumerate("o" if length == 1 else f"<{'#' * (length - 2)}>"):
            _piece(page, left + (i + 0.5) * cell, top, cell, sign)
        left += length * cell + 4


def draw_sheets(pen: Pen, level: str, numbers: range) -> None:
    booklet = Booklet(TITLE, pen)
    puzzles = [run(make(LEVELS.index(level), number)) for number in numbers]
    for first in range(0, len(puzzles), PER_PAGE):
        page = booklet.page(named=True)
        for i, puzzle in enumerate(puzzles[first : first + PER_PAGE]):
            _question(page, 5 + i % 2 * WIDTH / 2, 7 + i // 2 * HEIGHT / 2, puzzle)
        page.rules(RULES)
    for first in range(0, len(puzzles), _SOLUTIONS_PER_PAGE):
        page = booklet.page("Solutions")
        for i, puzzle in enumerate(puzzles[first : first + _SOLUTIONS_PER_PAGE]):
            _sea(page, 6 + i % 3 * 60, 8 + i // 3 * 59, 48, puzzle, puzzle.rows(puzzle.ships))
