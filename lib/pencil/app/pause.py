"""The menu during a match."""

from __future__ import annotations

from pencil.app.choice import Choice
from pencil.core import catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App
    from pencil.app.play import Play


class Pause(Choice):
    def __init__(self, app: App, play: Play) -> None:
        table, sheet = play.table, play.sheet
        assert sheet
        self._table, self._sheet = table, sheet
        rows: list[tuple[str, Callable[[], None]]] = []
        if sheet.active:
            rows.append(("Hint" if table.match.opened else "Choose for me", self._hint))
        rows.append(("How to play", lambda: app.swap("pencil.app.lesson.Lesson", table.name)))
        rows += [(name, self._closing(action)) for name, action in sheet.extras()]
        rows.append(("Settings", lambda: app.swap("pencil.app.settings.Settings", False)))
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
        rows.append(("Quit" if app.store.trouble else "Save and quit", app.go))
        super().__init__(app, catalog.title(table.name), rows)

    def _closing(self, action: Callable[[], None]) -> Callable[[], None]:
        def close_and_act() -> None:
            self.app.pop()
            action()

        return close_and_act

    def _hint(self) -> None:
        if self._sheet.active and self._table.due() == self._sheet.seat:
            self._sheet.work = self._sheet.hint()
        self.app.pop()

    def _resign(self) -> None:
        if not self._table.match.over:
            self._table.resign(self._sheet.seat)
        self.app.pop()

    def _leave(self) -> None:
        if self._table.link:
            self._table.link.leave()
        self.app.store.discard(self._table.name)
        self.app.go()
