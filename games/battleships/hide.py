"""Hiding a fleet."""

from __future__ import annotations

from games.battleships.packing import complete
from pencil.ui.board import Board
from pencil.ui.placing import Placing
from pencil.ui.theme import SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


class Hide(Placing):
    def start(self) -> None:
        sea = self.game.sea
        self.board = Board(self.screen, sea, 9, 20, min(14, 96 // sea.rows, 96 // sea.columns), SEA)
        self._kinds = self.game.fleet.ships()
        self.fleet = [(self.game.names[kind], self.game.lengths[kind]) for kind in self._kinds]
        super().start()

    def objection(self, ship: bytes, other: bytes) -> str:
        verb: str = self.game.clash(ship, other)
        return verb

    def complete(self, rng: Rng) -> Slices[list[bytes] | None]:
        fleet = yield from complete(self.game, list(zip(self._kinds, self.ships)), rng)
        if not fleet:
            return None
        return [ship for kind in sorted(set(self._kinds)) for its, ship in fleet if its == kind]

    def write(self) -> str:
        text: str = self.game.write_secret(list(zip(self._kinds, self.ships)))
        return text
