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
        self._state = self._look()
        super().__init__(app, "Link lost", self._rows(app), y=82)
        app.wake()
        app.effects.cue("no")

    def _look(self) -> tuple[bool, bool, bool]:
        session = self._session
        return session.ring.closed, session.can_go_on(), session.voted

    def _rows(self, app: App) -> list[tuple[str, Callable[[], None]]]:
        text = "This match is broken off, with no result."
        return [
            ("Play on without them", self._ask) if self._state[1] else ("Wait", self.close),
            ("Quit" if app.store.trouble else "Save and quit", app.home),
            ("Leave", lambda: app.ask("Leave?", text, "Leave", self._leave)),
        ]

    def _missing(self) -> str:
        absent = self._session.absent()
        return self._session.table.names[absent[0] - 1] if absent else ""

    def _ask(self) -> None:
        text = f"If everybody here agrees, {self._missing()} has given up, and cannot come back."
        self.app.ask("Play on?", text, "Agree", lambda: self._session.vote(True))

    def close(self) -> None:
        self._session.vote(False)
        super().close()

    def draw(self) -> None:
        super().draw()
        screen, session = self.screen, self._session
        for x, wire in ((34, 60), (100, 90)):
            screen.fill(x, 19, 26, 16, INK)
            screen.fill(x + 7, 22, 12, 10, SEA)
            screen.fill(wire, 26, 10, 2, ORANGE)
        screen.text(80, 20, CROSS, RED, AT_CENTRE, BIG)
        closed, _, voted = self._state
        if voted:
            text = f"You agreed to play on without {self._missing()}. The others must agree too."
        elif closed:
            text = f"{self._missing()} has stepped out, and can come back with Continue."
        elif len(set(session.owners)) > 2:
            text = "A cable is out, or a badge is off. To play on without it, join up the rest."
        else:
            text = "A cable is out, or a badge is off. The match will go on where it was."
        screen.prose(4, 43, 152, text, PENCIL, AT_CENTRE)

    def tick(self) -> None:
        if self._session.ended or not self._session.absent():
            self.close()
        elif (state := self._look()) != self._state:
            self._state = state
            self.rows = self._rows(self.app)
            self.menu.names = [name for name, _ in self.rows]
            self.app.redraw()

    def _leave(self) -> None:
        table = self._session.table
        self._session.leave()
        if table.match.over:
            self.close()  # there is a result to show
        else:
            self.app.store.discard(table.name)
            self.app.home()
