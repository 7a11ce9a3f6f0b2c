"""The editor in which a player chooses the size of the sea and the ships of the fleet."""

from __future__ import annotations

from games.battleships import LENGTHS, NAMES
from games.battleships.packing import fits
from games.battleships.rules import MOST_OF_A_CLASS, read_fleet, write_fleet
from pencil.core.grid import Grid, read_size
from pencil.ui.keys import DX, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital
from pencil.ui.theme import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App


class Editor(Scene):
    def __init__(
        self,
        app: App,
        chosen: dict[str, str],
        players: int,
        done: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(app)
        self._done = done
        self._numbers = list(read_size(chosen["sea"], 5, 12, "the sea")) + read_fleet(
            chosen["fleet"]
        )
        self._before = list(self._numbers)
        names = ["Rows", "Columns"] + [capital(name) + "s" for name in NAMES]
        self.menu = RowMenu(self.screen, names, y=20)
        self.menu.values = [str(number) for number in self._numbers]
        self.menu.decorate = self._draw_length

    def _draw_length(self, row: int, y: int) -> None:
        for i in range(LENGTHS[row - 2] if row > 1 else 0):
            self.screen.fill(86 + 6 * i, y + 3, 5, 5, INK)

    def draw(self) -> None:
        self.menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        self.screen.heading("Your own sea and fleet")
        self.screen.buttons("Done", "Back", pad="Change")

    def press(self, button: int) -> None:
        numbers, row = self._numbers, self.menu.row
        self._update_bars()
        if DX[button]:
            low, high = (5, 12) if row < 2 else (0, MOST_OF_A_CLASS)
            numbers[row] = max(low, min(high, numbers[row] + DX[button]))
            self.menu.set_value(str(numbers[row]))
        elif button == B and numbers == self._before:
            self._done({})
        elif button == B:
            self.host.ask("Go back?", "Your changes will be lost.", "Yes", lambda: self._done({}))
        elif button != A:
            self.menu.press(button)
        elif not sum(numbers[2:]):
            self.host.refuse("you need at least one ship")
        elif not fits(Grid(numbers[0], numbers[1]), numbers[2:]):
            self.host.refuse("that fleet does not fit that sea")
        else:
            self._done({"sea": f"{numbers[0]}x{numbers[1]}", "fleet": write_fleet(numbers[2:])})
