"""What covers a match for a moment: its menu, and the hand-over between two people."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import START, A
from pencil.ui.rows import Choice
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, BIG, GREY, INK, PENCIL, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.core.table import Table
    from pencil.main import App
    from pencil.ui.sheet import Sheet

_GUARD = 400  # ms; the last player's finger may bounce


class Pause(Choice):
    def __init__(self, app: App, sheet: Sheet) -> None:
        table = self._table = sheet.table
        self._sheet = sheet
        rows: list[tuple[str, Callable[[], None]]] = []
        if sheet.active:
            rows.append(("Hint" if table.match.opened else "Choose for me", self._hint))
        rows.append(("How to play", self._lesson))
        rows += [(name, self._closing(action)) for name, action in sheet.extras()]
        rows.append(("Settings", self._settings))
        playing = sheet.seat in table.people() and not table.match.game.is_out(sheet.seat)
        if playing and table.match.opened and not table.match.over:
            rows.append(
                (
                    "Give up",
                    lambda: app.ask("Give up?", "You lose this match.", "Give up", self._resign),
                )
            )
        if table.link:
            text = "You give up, and the others go on without you."
            rows.append(("Leave", lambda: app.ask("Leave?", text, "Leave", self._leave)))
        rows.append(("Quit" if app.store.trouble else "Save and quit", app.home))
        super().__init__(app, catalog.title(table.name), rows)

    def _closing(self, action: Callable[[], None]) -> Callable[[], None]:
        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def _hint(self) -> None:
        if self._sheet.active and self._table.due() == self._sheet.seat:
            self._sheet.work = self._sheet.hint()
        self.close()

    def _lesson(self) -> None:
        from pencil.ui.lesson import Lesson

        self.give_way(Lesson(self.app, self._table.name))

    def _settings(self) -> None:
        from pencil.ui.settings import Settings

        self.give_way(Settings(self.app))

    def _resign(self) -> None:
        if not self._table.match.over:
            self._table.resign(self._sheet.seat)
        self.close()

    def _leave(self) -> None:
        if self._table.link:
            self._table.link.leave()
        self.app.store.discard(self._table.name)
        self.app.home()


class Handover(Scene):
    """It shows nobody's secret."""

    busy = resting = True

    def __init__(self, app: App, table: Table, seat: int) -> None:
        super().__init__(app)
        self._table, self._seat = table, seat
        self._open_at = app.now + _GUARD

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
        self.busy = self.app.now < self._open_at

    def press(self, button: int) -> None:
        if button == A and not self.busy:
            self.close()
        elif button == START:
            self.app.ask("Quit?", "You can continue this match later.", "Quit", self.app.home)
