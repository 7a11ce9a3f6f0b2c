"""The screen: it draws the match, and turns buttons into moves."""

from __future__ import annotations

from pencil.ui.board import Board
from pencil.ui.keys import DX, A
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, SEAT_COLOURS, WHITE

from .rules import GRID


class View(Sheet):
    def start(self) -> None:
        self.board = Board(self.screen, GRID, 3, 22, 17)

    def draw(self) -> None:
        """Draw everything. The screen is 160 wide, and yours from y = 12 to 117."""
        self.board.draw(coordinates=False)
        for square, seat in enumerate(self.game.counters):
            if seat:
                x, y = self.board.centre(square)
                self.screen.disc(x, y, 6, SEAT_COLOURS[seat - 1])
                self.screen.text(x, y - 3, str(seat), WHITE, AT_CENTRE)
        for seat in (1, 2):
            self.screen.text(109, 16 + 12 * seat, self.who(seat), SEAT_COLOURS[seat - 1])

    def begin_turn(self) -> None:
        self.board.go(self.board.at)

    def keys(self) -> tuple[str, str, str]:
        """What A, B and SELECT do, for the bar at the bottom."""
        return "Drop", "", ""

    def press(self, button: int) -> None:
        if button == A:
            self.play(str(self.board.at + 1))
        elif self.active and DX[button]:
            self.board.press(button)
