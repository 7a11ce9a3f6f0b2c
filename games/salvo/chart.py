"""The grid of the sheet: ships beneath, and over them a look for each square."""

from __future__ import annotations

from games.salvo.rules import SEA as GRID
from pencil.core.table import run
from pencil.ui.board import Board
from pencil.ui.ships import draw_ship
from pencil.ui.theme import GREY, INK, ORANGE, PENCIL, PINK, RED, SEA, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

# A ship shows through the first two looks, and the others cover it.
FREE, WRECK = 0, 1
WARM = 2  # and the next two: a hint's patches, from small to large
AIMED, AIMED_AT_SELF = 5, 6
# These bear a salvo's number. A LEAD hit a ship that is still afloat; LIT is the salvo chosen in a
# tally, and KIN are the others that hit the same ship.
SPENT, LEAD, OWN, KIN, LIT = 7, 8, 9, 10, 11
_GROUNDS = (SEA, SEA, SEA, SEA, SEA, WHITE, PINK, WHITE, PINK, INK, YELLOW, YELLOW)
_INKS = (GREY, PENCIL, WHITE, PENCIL, PENCIL)
_SIGHTS = b"...##.....####...#....#.##.##.####.##.##.#....#...####.....##..."
# Three pixels by five each. A sheet bears up to 120 numbers, and `text` is too slow for so many.
_DIGITS = (
    b"####.##.##.####.#.##..#..#.######..#####..######..#.##..#####.##.####..#..#"
    b"####..###..########..####.#######..#..#.#..#.####.#####.########.####..####"
)
_HOLE = b"RRRRHRRRR"


def number(screen: Screen, x: int, y: int, salvo: int, colour: int) -> None:
    """Write a salvo's number in the middle of seven pixels."""
    for digit in (salvo // 10, salvo % 10) if salvo > 9 else (salvo,):
        screen.stamp(x + 2 * (salvo < 10), y, 3, _DIGITS[15 * digit : 15 * digit + 15], colour)
        x += 4


def mark(board: Board, square: int, look: int, salvo: int = 0) -> None:
    screen, (x, y) = board.screen, board.corner(square)
    if look == WRECK:
        screen.sprite(x + 2, y + 2, 3, _HOLE)
        return
    screen.fill(x, y, 8, 8, _GROUNDS[look])
    if look == LIT:
        screen.fill(x, y + 7, 8, 1, RED)
    if look >= SPENT:
        number(screen, x, y + 1, salvo, _INKS[look - SPENT])
    elif look >= AIMED:
        screen.stamp(x, y, 8, _SIGHTS, RED)
    elif look >= WARM:
        half = look - WARM + 1  # the size of a patch tells as much as its colour does
        screen.fill(x + 4 - half, y + 4 - half, 2 * half, 2 * half, ORANGE)


class Chart(Board):
    """Set `ships` and `looks`; then `draw` it all, or `update` what has changed."""

    def __init__(self, screen: Screen, sheet: bytearray) -> None:
        super().__init__(screen, GRID, 9, 19, 9, SEA)
        self.ships: list[tuple[bytes, int]] = []  # each one's squares and colour
        self.looks = bytearray(GRID.size)
        self._sheet = sheet
        self._drawn = bytearray(GRID.size)
        self._hulls = bytearray(GRID.size)  # 1 where a ship may have left ink
        self._bared = False  # a ship has a piece missing

    def draw(self, coordinates: bool = True) -> None:
        super().draw(coordinates)
        self._drawn[:] = self._hulls[:] = bytes(GRID.size)
        for ship, _ in self.ships:
            for i, square in enumerate(ship):
                # A diagonal hull also crosses the corners of the two squares between its own.
                before = ship[i - 1] if i else square
                shift = square % 10 - before % 10
                self._hulls[square] = self._hulls[square - shift] = self._hulls[before + shift] = 1
        self._bared = True
        run(self.update())

    def update(self) -> Slices[None]:
        """Safe to abandon or to overtake: the next one takes up whatever is left."""
        looks, drawn, hulls = self.looks, self._drawn, self._hulls
        changed = self._changed()
        for square in changed:
            if looks[square] <= WRECK and drawn[square]:
                self.paint(square)
                drawn[square] = FREE
                self._bared |= hulls[square] == 1
        if self._bared:
            for ship, colour in self.ships:
                yield
                draw_ship(self, ship, colour)
            for square, hull in enumerate(hulls):
                if hull:
                    drawn[square] = FREE
            self._bared = False
            changed = self._changed()
        for count, square in enumerate(changed):
            if not count % 8:
                yield
            if drawn[square] != looks[square]:
                mark(self, square, looks[square], self._sheet[square])
                drawn[square] = looks[square]

    def _changed(self) -> list[int]:
        looks, drawn = self.looks, self._drawn
        return [square for square in range(GRID.size) if looks[square] != drawn[square]]
