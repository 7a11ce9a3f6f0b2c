"""After a match: who won, its code, and what next."""

from __future__ import annotations

from pencil.app import seating
from pencil.app.choice import Choice
from pencil.core import codes
from pencil.core.game import Refused
from pencil.ui.menu import ROW, Menu
from pencil.ui.theme import AT_CENTRE, BIG, BOTTOM, GREEN, INK, ORANGE, PENCIL, RED, STAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App
    from pencil.core.table import Table


class Result(Choice):
    def __init__(self, app: App, table: Table, outcome: str, summary: str, remark: str) -> None:
        self._table, self._outcome, self._summary, self._remark = table, outcome, summary, remark
        rows = [("Rematch", self._rematch), ("Another game" if table.link else "Home", app.pop)]
        if table.match.moves:
            rows.insert(1, ("Review", lambda: app.push("pencil.app.review.Review", table)))
        super().__init__(app, "Result", rows)
        self.menu = Menu(self.screen, self.menu.names, y=BOTTOM - 1 - ROW * len(rows))

    def draw(self) -> None:
        super().draw()
        screen, table = self.screen, self._table
        code = "" if table.link else codes.write(table)
        screen.heading("Result", code and "Code " + code)
        won = any(seat in table.match.game.winners for seat in table.people())
        width = 2 * screen.font.measure(self._outcome)
        if width <= 156:
            screen.text(80, 18, self._outcome, GREEN if won else INK, AT_CENTRE, BIG)
        else:
            screen.text(80, 22, self._outcome, GREEN if won else INK, AT_CENTRE)
        if won and width < 110:
            for x in (68 - width // 2, 92 + width // 2):
                screen.text(x, 18, STAR, ORANGE, AT_CENTRE, BIG)
        verdict = table.link.verdict if table.link else ""
        lines = screen.wrap(verdict[:1].upper() + verdict[1:] or self._summary, 152)
        lines = lines[: 3 if self._remark else 4]
        y = 60 - 5 * (len(lines) + bool(self._remark))
        for line in lines:
            screen.text(80, y, line, RED if verdict else PENCIL, AT_CENTRE)
            y += 10
        screen.text(80, y, screen.font.fit(self._remark, 156), GREEN, AT_CENTRE)

    def _rematch(self) -> None:
        app, table = self.app, self._table
        if table.link:
            table.link.rematch()
            app.pop()
            return
        kinds, names = table.kinds[1:] + table.kinds[:1], table.names[1:] + table.names[:1]
        try:
            app.swap(
                "pencil.app.play.Play", seating.deal(app, table.name, kinds, names, table.chosen)
            )
        except Refused as reason:
            app.refuse(str(reason))
