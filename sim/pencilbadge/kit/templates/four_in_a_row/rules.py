"""The rules: drop a counter into a column, and get four in a row. Make them your own."""

from __future__ import annotations

from pencil.core.game import Game, Refused, number
from pencil.core.grid import Grid

GRID = Grid(5, 6)
_LINE = 4
_WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))  # down and across


class Rules(Game):
    """All that the players can see. Seats count from 1, and `self.turn` is the one to move."""

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.counters = bytearray(GRID.size)  # the seat that has each square, or 0

    def moves(self) -> list[str]:
        """Every legal move. With this, the badge can play your game by searching."""
        return [str(column + 1) for column in range(GRID.columns) if not self.counters[column]]

    def check(self, text: str) -> str:
        """Return a move in its one standard spelling, or say why it is not allowed."""
        column = number(text, 1, GRID.columns, "the column")
        if self.counters[column - 1]:
            raise Refused("that column is full")
        return str(column)

    def apply(self, move: str, replies: list[str]) -> str:
        """Make a move that has been checked. Then pass the turn on, or `finish` the match."""
        row, column = GRID.rows - 1, int(move) - 1
        while self.counters[row * GRID.columns + column]:
            row -= 1
        self.counters[row * GRID.columns + column] = self.turn
        if self._makes_a_line(row, column):
            self.finish(self.turn)
        elif not row and not self.moves():
            self.finish(1, 2)  # a tie
        else:
            self.turn = 3 - self.turn
        return ""

    def _makes_a_line(self, row: int, column: int) -> bool:
        for down, across in _WAYS:
            length = 1
            for sign in (1, -1):
                y, x = row + sign * down, column + sign * across
                while 0 <= y < GRID.rows and 0 <= x < GRID.columns:
                    if self.counters[y * GRID.columns + x] != self.turn:
                        break
                    length, y, x = length + 1, y + sign * down, x + sign * across
            if length >= _LINE:
                return True
        return False
