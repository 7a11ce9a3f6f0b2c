"""Between two people at one badge: a screen that shows nobody's secret."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import START, A
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, BIG, GREY, INK, PENCIL, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App
    from pencil.core.table import Table

_GUARD = 400  # ms; the last player's finger may bounce


class Handover(Scene):
    busy = resting = True

    def __init__(self, app: App, table: Table, seat: int) -> None:
        super().__init__(app)
        self._table, self._seat = table, seat
        self._ready = app.now + _GUARD

    def draw(self) -> None:
        screen, colour = self.screen, SEAT_COLOURS[self._seat - 1]
        screen.heading(catalog.title(self._table.name))
        screen.text(80, 22, "Pass the badge to", PENCIL, AT_CENTRE)
        screen.text(80, 38, self._table.names[self._seat - 1], INK, AT_CENTRE, BIG)
        screen.disc(80, 76, 13, colour)
        screen.text(81, 69, str(self._seat), WHITE, AT_CENTRE, BIG)
        screen.text(80, 100, "No peeking, everyone else!", GREY, AT_CENTRE)
        screen.buttons("It's me", start="Save and quit")

    def tick(self) -> None:
        self.busy = self.app.now < self._ready

    def press(self, button: int) -> None:
        if button == A and not self.busy:
            self.app.pop()
        elif button == START:
            self.app.ask("Quit?", "You can continue this match later.", "Quit", self.app.go)
