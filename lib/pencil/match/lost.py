"""Says that the others cannot be reached, until they can."""

from __future__ import annotations

from pencil.match.dialogs import ask_to_leave, quit_row
from pencil.ui.keys import START, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.theme import AT_CENTRE, BIG, CROSS, INK, ORANGE, PENCIL, RED, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.link.session import Session
    from pencil.runtime.app import App


class Lost(Choice):
    must_be_seen = True

    def __init__(self, app: App, session: Session) -> None:
        self._session = session
        self._text, self._may_close = self._describe(), False
        super().__init__(app, "Link lost", self._rows(app), y=82)
        self.app = app
        app.wake()
        app.effects.cue("no")

    def _rows(self, app: App) -> list[tuple[str, Callable[[], None]]]:
        session = self._session
        # While the others may be waiting for this badge's vote, the question stays in view.
        self._may_close = not (session.can_go_on() or session.table.match.over)
        rows: list[tuple[str, Callable[[], None]]] = []
        if session.agreed:
            return [("See the result", self._see_result)]
        if session.voted:
            rows.append(("Wait for them after all", lambda: session.vote(False)))
        elif session.can_go_on():
            rows.append(("Play on without them", self._ask))
        elif self._may_close:
            rows.append(("Wait", self.close))
        rows.append(quit_row(app))
        rows.append(("Leave", lambda: ask_to_leave(app, session.table, self.close)))
        return rows

    def _missing(self) -> str:
        absent = self._session.absent()
        return self._session.table.names[absent[0] - 1] if absent else ""

    def _describe(self) -> str:
        session, who = self._session, self._missing()
        if session.agreed:
            return f"The match is over. {who} may still need this badge to finish it."
        if session.voted:
            return f"You agreed to play on without {who}. The others must agree too."
        if session.can_go_on():
            return f"{who} is missing. Wait here for them, or play on."
        if session.table.match.over:
            return f"The match is over, but it counts only when {who} is linked again."
        if session.resigning:
            return f"You have given up. That counts when {who} is linked again."
        if session.ring.closed:
            return f"{who} has stepped out, and can come back with Continue."
        if session.can_spare(1):
            return "A cable is out, or a badge is off. To play on without it, join up the rest."
        return "A cable is out, or a badge is off. The match will go on where it was."

    def _ask(self) -> None:
        text = f"If everybody here agrees, {self._missing()} has given up, and cannot come back."
        self.app.ask("Play on?", text, "Agree", lambda: self._session.vote(True))

    def _see_result(self) -> None:
        self._session.break_off()
        self.close()

    def press(self, button: int) -> None:
        if self._may_close or button not in (B, START):
            super().press(button)

    def draw(self) -> None:
        super().draw()
        screen = self.screen
        screen.buttons("Choose", "Back" * self._may_close)
        for x, wire in ((34, 60), (100, 90)):
            screen.fill(x, 19, 26, 16, INK)
            screen.fill(x + 7, 22, 12, 10, SEA)
            screen.fill(wire, 26, 10, 2, ORANGE)
        screen.text(80, 20, CROSS, RED, AT_CENTRE, BIG)
        screen.prose(4, 43, 152, self._text, PENCIL, AT_CENTRE)

    def tick(self) -> None:
        session = self._session
        absent = session.absent()
        if session.ended or not absent or session.only_watching(absent):
            self.close()
        elif (text := self._describe()) != self._text:
            self._text, self.rows = text, self._rows(self.app)
            self.menu = RowMenu(self.screen, [name for name, _ in self.rows], y=82)
            self.app.redraw()
