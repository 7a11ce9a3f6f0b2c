"""The rules of noughts and crosses."""

from __future__ import annotations

from pencil.core.game import Game, Refused
from pencil.core.grid import Grid

GRID = Grid(3, 3)
_LINES = ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2))  # first square, step


class Rules(Game):
    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.marks = [0] * GRID.size  # the seat that has taken each square

    def free(self) -> list[int]:
        return [square for square, seat in enumerate(self.marks) if not seat]

    def would_win(self, seat: int, square: int) -> bool:
        return any(
            all(at == square or self.marks[at] == seat for at in (first, first + s, first + 2 * s))
            for first, s in _LINES
        )

    def check(self, text: str) -> str:
        square = GRID.square(text)
        if self.marks[square]:
            raise Refused(f"{GRID.name(square)} is taken")
        return GRID.name(square)

    def apply(self, move: str, replies: list[str]) -> str:
        square, seat = GRID.square(move), self.turn
        self.marks[square] = seat
        if self.would_win(seat, square):
            self.finish(seat)
        elif self.free():
            self.turn = 3 - seat
        else:
            self.finish(1, 2)
        return ""
