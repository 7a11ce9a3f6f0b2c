"""The screen between two people's turns at one badge."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import SELECT, START, A
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, BIG, GREY, INK, PENCIL, SEAT_COLOURS, SIGN_SELECT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App


class Handover(Scene):
    """It shows nobody's secret. Turns end with A, so no rhythm of A gets past it."""

    def __init__(self, app: App, table: Table, seat: int) -> None:
        super().__init__(app)
        self.app = app
        self._table, self._seat = table, seat

    def draw(self) -> None:
        screen, colour = self.screen, SEAT_COLOURS[self._seat - 1]
        screen.heading(catalog.title(self._table.name))
        screen.text(80, 22, "Pass the badge to", PENCIL, AT_CENTRE)
        name = screen.font.fit_name(self._table.names[self._seat - 1], 78)
        screen.text(80, 38, name, INK, AT_CENTRE, BIG)
        screen.disc(80, 76, 13, colour)
        screen.text(81, 69, str(self._table.number(self._seat)), WHITE, AT_CENTRE, BIG)
        screen.text(80, 100, "No peeking, everyone else!", GREY, AT_CENTRE)
        screen.buttons(select="It's me", start="Quit")

    def press(self, button: int) -> None:
        if button == SELECT:
            self.close()
        elif button == A:
            self.screen.heading(f"{self._table.names[self._seat - 1]}: press {SIGN_SELECT}")
        elif button == START:
            self.app.ask("Quit?", "You can continue this match later.", "Quit", self.app.leave)
