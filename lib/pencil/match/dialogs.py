"""A match's menu."""

from __future__ import annotations

from pencil.core import catalog
from pencil.runtime import routes
from pencil.ui.rows import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def quit_row(app: App) -> tuple[str, Callable[[], None]]:
    return "Quit" if app.store.trouble else "Save and quit", app.leave


def ask_to_leave(app: App, table: Table, then: Callable[[], None]) -> None:
    """Say what leaving a linked match would cost as things stand, and do just that."""
    link = table.link
    assert link
    cut_off = link.absent() or link.leaving or table.match.over or not table.match.opened
    if link.agreed:
        text = "The match is over, and its result counts."
    elif link.only_watching(link.seats):
        text = "You are out, and the others go on without you."
    elif cut_off:
        text = "This match is broken off, with no result."
    else:
        text = "You give up, and lose this match."

    def leave() -> None:
        then()
        (link.break_off if cut_off else link.leave)()

    app.ask("Leave?", text, "Leave", leave)


class Waiting(Choice):
    """The menu of a linked match that is over, while the badges compare their logs."""

    def __init__(self, app: App, table: Table) -> None:
        rows: list[tuple[str, Callable[[], None]]] = [
            ("Wait", self.close),
            ("Leave", lambda: ask_to_leave(app, table, self.close)),
            quit_row(app),
        ]
        super().__init__(app, catalog.title(table.name), rows)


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
            rows.append(("Leave", lambda: ask_to_leave(app, table, self.close)))
        if not (table.link and table.link.only_watching(table.link.seats)):
            rows.append(quit_row(app))
        super().__init__(app, catalog.title(table.name), rows)
        self.app = app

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
        from pencil.menu.lesson import Lesson

        app, table = self.app, self._table
        # Open the phase again to unload the lesson, if the link or a secret needs the memory.
        roomy = table.match.opened and not table.link
        afresh = None if roomy else lambda done: app.go(routes.phase(table))
        self.give_way(Lesson(app, table.name, afresh))

    def _settings(self) -> None:
        from pencil.menu.settings import Settings

        self.give_way(Settings(self.app))

    def _resign(self) -> None:
        match, seat = self._table.match, self._sheet.seat
        if not (match.over or match.game.is_out(seat)):  # a linked match goes on behind the menu
            self._table.resign(seat)
        self.close()
