"""Hiding a fleet."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, NAMES, random_place
from games.salvo.rules import SEA as GRID
from pencil.ui.board import Board
from pencil.ui.placing import Placing
from pencil.ui.theme import SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


class Hide(Placing):
    DIAGONALS = True

    def start(self) -> None:
        self.board = Board(self.screen, GRID, 9, 21, 9, SEA)
        self.fleet = [(NAMES[length - 1], length) for length in reversed(LENGTHS)]
        super().start()

    def objection(self, ship: bytes, other: bytes) -> str:
        return "overlaps" if set(ship) & set(other) else ""

    def complete(self, rng: Rng) -> Slices[list[bytes] | None]:
        ships = list(self.ships)
        for _, length in self.fleet[len(ships) :]:
            ships.append(random_place(length, b"".join(ships), rng))
            yield
        return ships

    def write(self) -> str:
        return " ".join([GRID.line_name(ship) for ship in self.ships])
