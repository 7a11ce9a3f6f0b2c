"""The editor in which a player chooses the size of the sea and the ships of the fleet."""

from __future__ import annotations

from games.battleships import NAMES
from games.battleships.rules import LONGEST_NAME, LONGEST_SHIP, MOST_OF_A_CLASS, MOST_OWN, Fleet
from pencil.core.game import Refused
from pencil.core.grid import Grid, read_size
from pencil.ui.keyboard import Speller
from pencil.ui.keys import DX, SELECT, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital
from pencil.ui.theme import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.scene import Host


_SHIPS = 2  # the first row of the fleet, after the rows and the columns
_FIRST_LENGTH = 3


class ShipName(Scene):
    """`done` takes the name, or refuses it."""

    def __init__(self, host: Host, done: Callable[[str], None]) -> None:
        super().__init__(host)
        self._done, self.speller = done, Speller(self.screen, 38, LONGEST_NAME)

    def draw(self) -> None:
        self.speller.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        self.screen.heading("What is your ship called?")
        self.screen.buttons("Type", "Undo" if self.speller.word else "Back", start="Done")

    def press(self, button: int) -> None:
        try:
            if button == B and not self.speller.word:
                self.close()
            elif name := self.speller.done() if button == START else self.speller.press(button):
                self._done(name.lower())
                self.close()
            self._update_bars()
        except Refused as reason:
            self.host.refuse(str(reason))


class Editor(Scene):
    def __init__(
        self,
        host: Host,
        chosen: dict[str, str],
        players: int,
        done: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(host)
        self._done, self._fleet = done, Fleet(chosen["fleet"])
        self._size = list(read_size(chosen["sea"], 5, 12, "the sea"))
        self._before = self._options()
        self.menu = RowMenu(self.screen, [])
        self.menu.decorate = self._draw_length

    def _options(self) -> dict[str, str]:
        fleet = self._fleet
        return {"sea": f"{self._size[0]}x{self._size[1]}", "fleet": fleet.write(fleet.counts)}

    def _kind(self, row: int) -> int:
        """The class of ship on a row, or -1."""
        return row - _SHIPS if _SHIPS <= row < _SHIPS + len(self._fleet.names) else -1

    def _is_own(self, row: int) -> bool:
        return self._kind(row) >= 0 and self._fleet.names[self._kind(row)] not in NAMES

    def _draw_length(self, row: int, y: int) -> None:
        for i in range(self._fleet.lengths[self._kind(row)] if self._kind(row) >= 0 else 0):
            self.screen.fill(82 + 6 * i, y + 3, 5, 5, INK)

    def draw(self) -> None:
        menu, fleet = self.menu, self._fleet
        more = ["Invent a ship"] * (len(fleet.names) < len(NAMES) + MOST_OWN)
        names = [capital(name) + "s" * (name in NAMES) for name in fleet.names]
        menu.names = ["Rows", "Columns"] + names + more
        menu.values = [str(number) for number in self._size + fleet.counts] + [""] * len(more)
        menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        self.screen.heading("Your own sea and fleet")
        if self.menu.values[self.menu.row]:
            own = self._is_own(self.menu.row)
            self.screen.buttons("Done", "Back", "Longer" * own, pad="" if own else "Change")
        else:
            self.screen.buttons("Name it", "Back")

    def _add(self, name: str, length: int = _FIRST_LENGTH, count: int = 1) -> None:
        fleet = self._fleet
        fleet.add(name, length)
        kind = fleet.kind(name)
        fleet.counts[kind], self.menu.row = count, _SHIPS + kind
        self.host.redraw()

    def _lengthen(self, kind: int) -> None:
        fleet = self._fleet
        length = fleet.lengths.pop(kind) % LONGEST_SHIP + 1
        self._add(fleet.names.pop(kind), length, fleet.counts.pop(kind))

    def _turn(self, row: int, step: int) -> None:
        numbers, at, low, high = self._size, row, 5, 12
        if row >= _SHIPS:
            numbers, at, low, high = self._fleet.counts, row - _SHIPS, 0, MOST_OF_A_CLASS
        numbers[at] = max(low, min(high, numbers[at] + step))
        self.menu.set_value(str(numbers[at]))

    def press(self, button: int) -> None:
        row = self.menu.row
        self.menu.press(button)
        self._update_bars()
        if DX[button] and self.menu.values[row]:
            self._turn(row, DX[button])
        elif button == SELECT and self._is_own(row):
            self._lengthen(self._kind(row))
        elif button == B and self._options() == self._before:
            self._done({})
        elif button == B:
            self.host.ask("Go back?", "Your changes will be lost.", "Yes", lambda: self._done({}))
        elif button == A and not self.menu.values[row]:
            self.host.push(ShipName(self.host, self._add))
        elif button == A:
            try:
                self._fleet.check(Grid(self._size[0], self._size[1]))
            except Refused as reason:
                self.host.refuse(str(reason))
            else:
                self._done(self._options())
