"""What covers a match for a moment: its menu, and the hand-over between two people."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import SELECT, START, A
from pencil.ui.rows import Choice
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, BIG, GREY, INK, PENCIL, SEAT_COLOURS, SIGN_SELECT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.core.table import Table
    from pencil.main import App
    from pencil.ui.sheet import Sheet


class Pause(Choice):
    """Its rows are the same whoever's turn it is, so the same presses do the same thing."""

    def __init__(
        self, app: App, sheet: Sheet, hint: Callable[[], None], take_back: Callable[[], None]
    ) -> None:
        table = self._table = sheet.table
        self._sheet, opened = sheet, table.match.opened
        rows = [("Hint" if opened else "Choose for me", self._closing(hint))]
        rows.append(("How to play", self._lesson))
        rows += [(name, self._closing(action)) for name, action in sheet.extras()]
        if opened and table.may_take_back():
            rows.append(("Take back", self._closing(take_back)))
        rows.append(("Settings", self._settings))
        if opened and table.people():
            rows.append(("Give up", self._give_up))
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

    def _give_up(self) -> None:
        match, sheet = self._table.match, self._sheet
        if match.over or match.game.is_out(sheet.seat):
            self.app.refuse("there is nothing to give up")
        else:
            who = sheet.who(sheet.seat)
            text = ("You lose" if who == "You" else who + " loses") + " this match."
            self.app.ask("Give up?", text, "Give up", self._resign)

    def _lesson(self) -> None:
        from pencil.ui.lesson import Lesson

        app, table = self.app, self._table
        # A lesson brings in the game's screen, for which there is no room while secrets are made.
        # Nor, beside the link, for the lesson to stay.
        afresh = None if table.match.opened and not table.link else lambda done: app.play(table)
        self.give_way(Lesson(app, table.name, afresh))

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
    """It shows nobody's secret. Turns end with A, so no rhythm of A gets past it."""

    def __init__(self, app: App, table: Table, seat: int) -> None:
        super().__init__(app)
        self._table, self._seat = table, seat

    def draw(self) -> None:
        screen, colour = self.screen, SEAT_COLOURS[self._seat - 1]
        screen.heading(catalog.title(self._table.name))
        screen.text(80, 22, "Pass the badge to", PENCIL, AT_CENTRE)
        screen.text(80, 38, self._table.names[self._seat - 1], INK, AT_CENTRE, BIG)
        screen.disc(80, 76, 13, colour)
        screen.text(81, 69, str(self._seat), WHITE, AT_CENTRE, BIG)
        screen.text(80, 100, "No peeking, everyone else!", GREY, AT_CENTRE)
        screen.buttons(select="It's me", start="Quit")

    def press(self, button: int) -> None:
        if button == SELECT:
            self.close()
        elif button == A:
            self.screen.heading(f"{self._table.names[self._seat - 1]}: press {SIGN_SELECT}")
        elif button == START:
            self.app.ask("Quit?", "You can continue this match later.", "Quit", self.app.home)
