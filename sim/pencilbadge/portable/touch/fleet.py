"""Dragging and turning ships, on a `Placing` sheet.

Buttons can take back only the last ship, so a finger moves any other in the sheet's own list. That
list only ever holds a legal fleet: the ship under the finger is just drawn where it would go.
"""

from __future__ import annotations

from pencil.ui.board import draw_ship
from pencil.ui.keys import SELECT, A
from pencil.ui.theme import PINK, YELLOW
from pencilbadge.portable.touch.sight import square_at
from pencilbadge.portable.touch.widgets import Target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencilbadge.portable.touch.sight import Sight
    from pencilbadge.portable.touch.widgets import Presses

_WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))  # down and across, in the order of `Placing`


class Ship(Target):
    """A ship that lies on the sea, or else the one that is being placed."""

    def __init__(self, sight: Sight, x: int, y: int) -> None:
        super().__init__(sight, x, y)
        self._sheet = sheet = sight.sheet
        self._square = square = square_at(sheet.board, x, y)
        here = [i for i, ship in enumerate(sheet.ships) if square in list(ship)]
        self._index = here[0] if here else len(sheet.ships)
        self._in_hand = bool(sheet._held) and not here
        self._ship: bytes = sheet.ships[here[0]] if here else sheet._held
        self._shown = self._ship
        # Which of its squares the finger has hold of.
        self._grip = list(self._ship).index(square) if square in list(self._ship) else 0

    def _way(self) -> int:
        ship, columns = self._ship, self._sheet.board.grid.columns
        strides = [down * columns + across for down, across in _WAYS]
        return strides.index(ship[1] - ship[0]) if len(ship) > 1 else 0

    def _laid(self, square: int, grip: int, way: int) -> bytes:
        """The ship with its `grip` on a square, but pushed back if it would leave the sea."""
        grid, (down, across), reach = self._sheet.board.grid, _WAYS[way], len(self._ship) - 1
        row = max(0, min(square // grid.columns - down * grip, grid.rows - 1 - down * reach))
        column = max(square % grid.columns - across * grip, reach * (across < 0))
        column = min(column, grid.columns - 1 - reach * (across > 0))
        first, stride = row * grid.columns + column, down * grid.columns + across
        return bytes([first + i * stride for i in range(reach + 1)])

    def _fault(self, ship: bytes) -> str:
        sheet = self._sheet
        for i, other in enumerate(sheet.ships):
            if i != self._index and (verb := sheet.objection(ship, other)):
                return f"that {verb} your {sheet.fleet[i][0]}"
        return ""

    def _redraw(self, carried: bytes = b"") -> None:
        sheet, ships = self._sheet, self._sheet.ships
        self.sight.screen.clear()
        if carried:
            sheet.ships = list(ships)
            sheet.ships[self._index] = carried
        sheet.draw()
        sheet.ships = ships
        if carried:
            draw_ship(sheet.board, carried, PINK if self._fault(carried) else YELLOW)
        self.sight.scene.explain()

    def _settle(self, ship: bytes, fault: str) -> None:
        sheet = self._sheet
        if not fault and ship != self._ship:
            sheet.ships[self._index], sheet._own_work = ship, True
            self.sight.scene.stage.touched = self.sight.scene.busy = True  # so that it is saved
            sheet.cue("pencil")
        self._redraw()
        if fault:
            self.sight.app.refuse(fault)

    def tap(self) -> Presses:
        """It turns a ship. On open water it puts down the one that is being placed."""
        long = len(self._ship) > 1
        if self._in_hand and long and self._square in list(self._ship):
            yield SELECT
        elif self._in_hand:
            yield from self.drop(self.x, self.y)
        elif long:
            count = 4 if self._sheet.DIAGONALS else 2
            grips = sorted(range(len(self._ship)), key=lambda grip: abs(grip - self._grip))
            ways = [(self._way() + turn) % count for turn in range(1, count)]
            turned = [self._laid(self._square, grip, way) for way in ways for grip in grips]
            fitting = [ship for ship in turned if not self._fault(ship)]
            self._settle((fitting or turned)[0], "" if fitting else "no room to turn it here")

    def drag(self, x: int, y: int) -> Presses:
        sheet = self._sheet
        if not self._ship:
            return
        ship = self._laid(square_at(sheet.board, x, y), self._grip, self._way())
        if ship != self._shown and self._in_hand:
            sheet._row, sheet._column = divmod(ship[0], sheet.board.grid.columns)
            sheet._show_next()
        elif ship != self._shown:
            self._redraw(ship)
        self._shown = ship
        yield from ()

    def drop(self, x: int, y: int) -> Presses:
        yield from self.drag(x, y)
        if self._in_hand:
            yield A
        elif self._ship:
            self._settle(self._shown, self._fault(self._shown))

    def cancel(self) -> None:
        self._redraw()
