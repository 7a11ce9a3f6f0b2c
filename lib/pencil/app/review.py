"""Steps through a finished match, with the secrets shown."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.match import RESIGN
from pencil.core.table import Table
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.app.loop import App
    from pencil.ui.sheet import Sheet

_LEAP = 10  # moves, for up and down


class Review(Scene):
    """A match only runs forwards, so a step back replays it from the start, a line to a pass."""

    busy = True

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self._whole = table.match
        self._table = Table(table.name, table.kinds, table.names, table.match.game.options, 0)
        self._table.match.secrets = table.match.secrets
        self._table.seconds = table.seconds
        self._lines = self._whole.lines()
        self._wanted = 0  # how many moves should be showing
        self._sheet: Sheet | None = None  # None while the match is on its way there
        self._kept: dict[str, int] = {}
        self._show: Iterator[int] | None = None
        self._due = 0

    def draw(self) -> None:
        self._show = None
        if self._sheet:
            self._sheet.draw()
        self._explain()

    def _explain(self) -> None:
        table, sheet = self._table, self._sheet
        text = "Finding the move..." if self._wanted else "Review"
        if sheet and self._wanted and table.match.last:
            seat, move, answer = table.match.last
            said = "resigned" if move == RESIGN else move + (answer and ", " + answer)
            text = f"{sheet.who(seat)}: {said}"
        self.screen.heading(text, f"{self._wanted}/{self._whole.moves}")
        self.screen.buttons(b="Back", select=sheet.keys()[2] if sheet else "", pad="Step")

    def press(self, button: int) -> None:
        self._finish_show()
        self.busy = True
        if button in (B, START):
            self.app.pop()
        elif button != SELECT:
            self._go(self._wanted + (1 if button == A else DX[button] + _LEAP * DY[button]))
        elif self._sheet and self._sheet.keys()[2]:
            self._sheet.press(SELECT)
        self._explain()

    def _go(self, wanted: int) -> None:
        match, sheet = self._table.match, self._sheet
        wanted = self._wanted = max(0, min(wanted, self._whole.moves))
        if wanted < match.moves:
            self._sheet = None
            self._table.match, self._lines = match.restarted(), self._whole.lines()
        elif sheet and not sheet.work and wanted == match.moves + 1:
            while match.moves < wanted:
                match.say(next(self._lines))
            if match.last and match.last[1] != RESIGN:
                self._show, self._due = sheet.heard(*match.last), 0
            else:
                self.app.redraw()
        elif wanted > match.moves:
            self._sheet = None

    def _finish_show(self) -> None:
        for _ in self._show or ():
            pass
        self._show = None

    def tick(self) -> None:
        app, table, sheet = self.app, self._table, self._sheet
        if not table.match.opened or table.match.moves < self._wanted:
            table.match.say(next(self._lines))
        elif not sheet:
            seat = (table.people() + [1])[0]
            sheet = catalog.part(table.name, "screen").View(app, table, seat, True)
            sheet.kept = self._kept
            sheet.start()
            self._sheet = sheet
            app.redraw()
        elif self._show:
            if app.now >= self._due:
                try:
                    self._due = app.now + next(self._show) * app.pace // 2
                except StopIteration:
                    self._show = None
        elif sheet.work:
            for _ in sheet.work:
                return
            sheet.work = None
        elif self.busy:
            self.busy = False
            self._explain()
