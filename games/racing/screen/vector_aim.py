"""Choosing a move with vector steering: nine squares, round the one that the car would coast to."""

from __future__ import annotations

from games.racing.screen.aim import Aim
from games.racing.track import ACROSS, CRASH, DOWN
from games.racing.track.viewport import BLANK, CELL, RING
from pencil.ui.keys import DX, DY
from pencil.ui.theme import INK, PENCIL, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.track.vector_car import VectorCar

_CROSS = BLANK + b".#HHH#..H#H#H..HH#HH..H#H#H..#HHH#." + BLANK  # which shows on grass too


class VectorAim(Aim):
    car: VectorCar

    @staticmethod
    def ahead(car: Any) -> tuple[int, int]:
        x, y = car.across + ACROSS[car.heading], car.down + DOWN[car.heading]
        return car.x + max(-7, min(x, 7)), car.y + max(-6, min(y, 6))

    def go_on(self) -> None:
        car = self.car
        self.choose(
            *(car.across, car.down) if car.moves else (ACROSS[car.heading], DOWN[car.heading])
        )

    def press(self, button: int) -> None:
        across, down = self.move[0] + DX[button], self.move[1] + DY[button]
        if not (across or down):  # a car may not stand still
            across, down = DX[button], DY[button]
        if abs(across - self.car.across) < 2 and abs(down - self.car.down) < 2:
            self.choose(across, down)

    def draw_choices(self) -> None:
        """The last move drawn again, a box round its end, and a ring or a cross in each square."""
        car, viewport = self.car, self.viewport
        x, y = car.x + car.across, car.y + car.down
        for across, down in car.choices():
            end_x, end_y, answer = self.game.outcome(car, across, down)
            aimed = car.x + across, car.y + down
            if answer != CRASH:
                viewport.stamp(*aimed if viewport.shows(*aimed) else (end_x, end_y), RING, PENCIL)
            elif aimed[1] * viewport.track.stride + aimed[0] not in self.game.others(car):
                viewport.stamp(*aimed, _CROSS, RED)
        left, top = max(x - 1, viewport.left), max(y - 1, viewport.top)
        columns = min(x + 2, viewport.left + viewport.columns) - left
        rows = min(y + 2, viewport.top + viewport.rows) - top
        if columns > 0 and rows > 0:
            viewport.screen.box(*viewport.corner(left, top), columns * CELL, rows * CELL, INK)

    def stops(self) -> list[tuple[int, int]]:
        (across, down), moves = self.move, []
        while abs(across) > 1 or abs(down) > 1:
            across, down = across - (across > 0) + (across < 0), down - (down > 0) + (down < 0)
            moves.append((across, down))
        return moves
