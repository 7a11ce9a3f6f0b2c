"""Steps through a finished match, with the secrets shown and the coach's marks."""

from __future__ import annotations

from pencil.coach.marks import INKS, LEAP, SIGNS, WORDS
from pencil.core import catalog
from pencil.core.match import RESIGN
from pencil.core.table import Table
from pencil.runtime import routes
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.scene import Scene, capital
from pencil.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.coach import Analysis
    from pencil.runtime.app import App
    from pencil.runtime.routes import Place

_STRIDE = 8  # lines of the transcript that are replayed in one pass of the loop
_LONG_WAY = 30  # moves, beyond which the player is told to wait


def begin(app: App, table: Table, back: Place, analysis: Analysis | None, number: int) -> None:
    app.back = back
    app.push(Review(app, table, analysis, number))


class Review(Scene):
    """A match only runs forwards, so a step back replays it from the start.

    If the game has a coach, its report stands in place of the empty sheet before the first move.
    """

    def __init__(self, app: App, table: Table, analysis: Analysis | None, number: int) -> None:
        super().__init__(app)
        self.app = app
        self.table, self._analysis = table, analysis
        # The same match, replayed as far as the move on the screen.
        self.shown = Table(table.name, table.kinds, table.names, table.match.game.options, 0)
        self.shown.match.secrets = table.match.secrets
        self.shown.seconds = table.seconds
        self.stage = Stage(app, self.shown, catalog.part(table.name, "screen").View)
        self.busy, self.ready = True, False
        self._lines: Iterator[str] = self.table.match.lines()
        self._wanted = min(number, table.match.moves)  # how many moves should be showing

    def draw(self) -> None:
        self.stage.draw()
        self._update_bars()

    def _has_reason(self) -> bool:
        last = self.shown.match.last
        return bool(self._analysis and last and last[1] != RESIGN)

    def _update_bars(self) -> None:
        sheet, last, analysis = self.stage.sheet, self.shown.match.last, self._analysis
        if not sheet:
            return
        text, mark, asks = "Review", 0, "Why?" if self._has_reason() else ""
        if self._wanted and last:
            seat, move, _ = last
            text = sheet.who(seat) + " gave up" if move == RESIGN else sheet.caption(*last)
        if analysis and (mark := analysis.mark(self._wanted)):
            text, asks = f"{SIGNS[mark]} {text}", capital(WORDS[mark]) + ": why?"
        self.screen.heading(text, f"{self._wanted}/{self.table.match.moves}", INKS[mark])
        select = sheet.keys()[2]
        self.screen.buttons(asks, "Back", select, pad="" if asks and select else "Step")

    def press(self, button: int) -> None:
        sheet = self.stage.sheet
        self.stage.hurry()
        self.busy = True
        if button == B and self._analysis:
            self._to_coach(0)
        elif button in (B, START):
            self.app.leave()
        elif button == A and self._has_reason():
            self._to_coach(self._wanted)
        elif button != SELECT:
            self._go(self._wanted + (1 if button == A else DX[button] + LEAP * DY[button]))
        elif sheet and sheet.keys()[2]:
            sheet.press(SELECT)
        self._update_bars()

    def _to_coach(self, number: int) -> None:
        self.app.open(routes.REPORT, self.table, self.app.back, self._analysis, number)

    def _go(self, wanted: int) -> None:
        if wanted < 1 and self._analysis:
            self._to_coach(0)
            return
        match, sheet = self.shown.match, self.stage.sheet
        wanted = self._wanted = max(0, min(wanted, self.table.match.moves))
        if wanted == match.moves + 1 and sheet and not sheet.work:
            while match.moves < wanted:
                match.say(next(self._lines))
            self.stage.show_last()
        elif wanted != match.moves:
            self.stage.close()
            self.ready = False
            if wanted < match.moves:
                if wanted > _LONG_WAY:
                    self.app.hold_on()
                self.shown.match, self._lines = match.restarted(), self.table.match.lines()

    def tick(self) -> None:
        match, stage = self.shown.match, self.stage
        for _ in range(0 if stage.sheet else _STRIDE):
            if match.opened and match.moves == self._wanted:
                stage.open((self.shown.people() + [1])[0], revealed=True)
                self.ready = True
                break
            match.say(next(self._lines))
        if self.busy and stage.sheet and not stage.tick():
            self.busy = self.resting = bool(stage.showing)
            self._update_bars()
        else:
            self.resting = False
