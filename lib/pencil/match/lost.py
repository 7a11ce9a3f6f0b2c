"""Says that the others cannot be reached, until they can."""

from __future__ import annotations

from pencil.ui.rows import Choice
from pencil.ui.theme import AT_CENTRE, BIG, CROSS, INK, ORANGE, PENCIL, RED, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.link.session import Session
    from pencil.main import App


class Lost(Choice):
    def __init__(self, app: App, session: Session) -> None:
        self._session = session
        self._closed = session.ring.closed
        text = "This match is broken off, with no result."
        rows: list[tuple[str, Callable[[], None]]] = [
            ("Wait", self.close),
            ("Quit" if app.store.trouble else "Save and quit", app.home),
            ("Leave", lambda: app.ask("Leave?", text, "Leave", self._leave)),
        ]
        super().__init__(app, "Link lost", rows, y=82)
        app.wake()
        app.effects.cue("no")

    def draw(self) -> None:
        super().draw()
        screen, session = self.screen, self._session
        for x, wire in ((34, 60), (100, 90)):
            screen.fill(x, 19, 26, 16, INK)
            screen.fill(x + 7, 22, 12, 10, SEA)
            screen.fill(wire, 26, 10, 2, ORANGE)
        screen.text(80, 20, CROSS, RED, AT_CENTRE, BIG)
        absent = session.absent()
        if self._closed and absent:
            name = session.table.names[absent[0] - 1]
            text = f"{name} has stepped out, and can come back with Continue."
        else:
            text = "A cable is out, or a badge is off."
        screen.prose(4, 43, 152, text + " The match will go on where it was.", PENCIL, AT_CENTRE)

    def tick(self) -> None:
        session = self._session
        if session.ended or not session.absent():
            self.close()
        elif session.ring.closed != self._closed:
            self._closed = session.ring.closed
            self.app.redraw()

    def _leave(self) -> None:
        table = self._session.table
        self._session.leave()
        if table.match.over:
            self.close()  # there is a result to show
        else:
            self.app.store.discard(table.name)
            self.app.home()
