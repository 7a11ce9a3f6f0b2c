"""A ring on the screen: its ropes, its numbers and its pencil line."""

from __future__ import annotations

from games.boxing.rules import label
from pencil.core.grid import Grid
from pencil.ui.board import Board
from pencil.ui.theme import (
    AT_CENTRE,
    GREY,
    INK,
    PENCIL,
    PINK,
    SEA,
    SEAT_COLOURS,
    SILVER,
    WHITE,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.boxing.rules import Boxer
    from pencil.ui.screen import Screen

# How a number may look: bare, on the line, within reach, both, within reach on this turn, and
# under the pencil.
BARE, VISITED, NEAR, OPEN, HERE = 0, 1, 2, 4, 5
_ROUNDED = b"HH.........HHH...........H" + b"." * 91 + b"H...........HHH.........HH"


class Ring(Board):
    """A boxer's ring. `rows` is for the lesson, which has room for only three."""

    def __init__(
        self, screen: Screen, x: int, y: int, seat: int, cell: int = 18, rows: int = 4
    ) -> None:
        super().__init__(screen, Grid(rows, 4), x, y, cell)
        self.colour = SEAT_COLOURS[seat - 1]
        self._tint = SEA if seat == 1 else PINK
        self._looks = bytearray(16)

    def draw_ropes(self) -> None:
        screen, width, height = self.screen, 4 * self.cell + 1, self.grid.rows * self.cell + 1
        screen.box(self.x, self.y, width, height, self.colour, WHITE)
        for x in (self.x - 1, self.x + width - 2):
            for y in (self.y - 1, self.y + height - 2):
                screen.fill(x, y, 3, 3, INK)

    def draw_number(self, square: int, value: int, look: int = BARE) -> None:
        x, y = self.centre(square)
        screen, colour, tint = self.screen, self.colour, self._tint
        edge = (WHITE, tint, SILVER, GREY, PENCIL, colour)[look]
        screen.box(x - 5, y - 4, 13, 11, edge, (WHITE, tint, WHITE, tint, YELLOW, colour)[look])
        if look in (VISITED, HERE):  # only the numbers within reach are square
            screen.sprite(x - 5, y - 4, 13, _ROUNDED)
        screen.text(x + 1, y - 2, label(value), WHITE if look == HERE else PENCIL, AT_CENTRE)
        self._looks[square] = look

    def draw_link(self, start: int, square: int) -> None:
        """The line between two squares. It keeps to the gap between their numbers."""
        (x, y), gap = self.centre(start), self.cell
        across, down = square % 4 - start % 4, square // 4 - start // 4
        near = 6 if down else 7
        far = gap - near
        self.screen.line(
            x + 1 + near * across, y + 1 + near * down, x + 1 + far * across, y + 1 + far * down,
            self.colour, 2 if across and down else 3,
        )  # fmt: skip

    def draw_boxer(self, boxer: Boxer, to_move: bool) -> None:
        self.draw_ropes()
        for i in range(len(boxer.trail) - 1):
            self.draw_link(boxer.square(boxer.trail[i]), boxer.square(boxer.trail[i + 1]))
        self._looks = bytearray(b"\xff" * 16)
        self.update(boxer, to_move)

    def update(self, boxer: Boxer, to_move: bool) -> None:
        """Redraw the numbers whose look has changed."""
        punches, trail = boxer.punches(), boxer.trail
        for square, value in enumerate(boxer.ring[: self.grid.size]):
            look = VISITED if value in trail else BARE
            if value in punches:
                look = OPEN if to_move else look + NEAR
            elif value == trail[-1]:
                look = HERE
            if look != self._looks[square]:
                self.draw_number(square, value, look)
