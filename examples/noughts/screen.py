"""Noughts and crosses in play."""

from __future__ import annotations

from games.noughts.rules import GRID
from pencil.ui.board import Board
from pencil.ui.keys import A
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, BIG, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices


class View(Sheet):
    def start(self) -> None:
        self._board = Board(self.screen, GRID, 38, 24, 28)

    def draw(self) -> None:
        self._board.draw()
        for square, seat in enumerate(self.game.marks):
            if seat:
                x, y = self._board.centre(square)
                self.screen.text(x, y - 6, "XO"[seat - 1], SEAT_COLOURS[seat - 1], AT_CENTRE, BIG)

    def begin_turn(self) -> None:
        self._board.go(self._board.at)

    def press(self, button: int) -> None:
        if button == A:
            self.play(GRID.name(self._board.at))
        elif self.active:
            self._board.press(button)

    def suggest(self, text: str) -> Slices[None]:
        self._board.go(GRID.square(text))
        yield
