"""A match in play: whose turn it is, who is looking, and the bots' thinking."""

from __future__ import annotations

from pencil.app.captions import (
    ACTING,
    ENDED,
    ENDING,
    PASSING,
    SHOWING,
    THINKING,
    WAITING,
    explain,
    outcome,
)
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON
from pencil.ui.keys import START, A, B
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.app.loop import App
    from pencil.core.table import Slices, Table
    from pencil.ui.sheet import Sheet

# A press this soon after the turn comes round was meant for what came before.
_GUARD = 200  # ms


class Play(Scene):
    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self.table = table
        self.sheet: Sheet | None = None
        self.state = WAITING
        self.skipping = False  # every person is out, and the rest is not being shown
        self._people = table.people()
        self._viewer = self._people[0] if len(self._people) == 1 else 0 if self._people else 1
        self._kept: dict[int, dict[str, int]] = {}
        self._hiding = False  # whether the sheet is the one on which a secret is made
        self._news = 0  # how many things have been said since the sheet last kept up
        self._show: Iterator[int] | None = None
        self._thought: Slices[str] | None = None
        self._decided = self._confirmed = ""  # a bot's move, and a person's, not yet made
        self._due = self._guard = 0
        self._second = app.now
        self._remark = ""
        if not table.link:
            table.match.settle()  # a save may fall between a move and its answer
        app.screen.crowded = True
        app.shed()
        app.store.keep(table)
        self.restart()

    def restart(self) -> None:
        """Take up the table's match afresh, as after an undo."""
        self.table.match.listener = self._listen
        self.sheet = self._show = self._thought = None
        self._news, self._decided, self.busy = 0, "", True
        self.app.redraw()

    def _listen(self) -> None:
        self._news += 1
        self.app.tidy()

    def draw(self) -> None:
        if self._news and self.sheet:
            self._thought, self._decided, self.sheet.active = None, "", False
        self._show, self._news, self.busy = None, 0, True
        if self.skipping:
            self.screen.heading("Playing out the rest...")
            self.screen.buttons()
        elif self.sheet:
            self.sheet.draw()
            if self.sheet.active:
                self.sheet.begin_turn()
            self._explain()

    # Buttons.

    def press(self, button: int) -> None:
        sheet, state = self.sheet, self.state
        if not sheet or self.skipping:
            return
        self.busy, self.resting = True, False
        self._finish_show()
        sheet.said = ""
        if button == START and state != ENDED:
            self.app.push("pencil.app.pause.Pause", self)
        elif button == A and state == ENDED:
            self._show_result(sheet.summary())
        elif button == A and state == PASSING:
            self._hand_over()
        elif button == A and self._all_out():
            self.skipping = True
            self.app.redraw()
        elif button == B and sheet.UNDO and not self.table.link and state != ENDED:
            if self.table.undo():
                self.restart()
        elif button != A or (sheet.active and self.app.now >= self._guard):
            try:
                sheet.press(button)
            except Refused as reason:
                self._explain()
                self.app.refuse(str(reason))
                return
        self._explain()

    def _act(self, text: str) -> None:
        """The sheet's `play`."""
        sheet = self.sheet
        if self.app.scenes[-1] is not self:
            self._confirmed = text  # it waits until the question has gone, so as to be seen
        elif sheet and sheet.active and self.table.due() == sheet.seat:
            self.table.act(sheet.seat, text)
            sheet.active, sheet.work, self.state, self.busy = False, None, SHOWING, True

    def _all_out(self) -> bool:
        game = self.table.match.game
        return not self.table.link and all(game.is_out(seat) for seat in self._people)

    # Time.

    def tick(self) -> None:
        app, table, sheet = self.app, self.table, self.sheet
        self.resting = False
        if table.match.listener is None:
            self.restart()  # another match has been put in its place
        elif app.now - self._second >= 1000:
            self._second = app.now
            table.seconds += table.match.opened and not table.match.over
            if not self.screen.refusing:
                self._explain()  # a clock may be showing, or another seat be awaited
        elif self._confirmed:
            text, self._confirmed = self._confirmed, ""
            self._act(text)
        elif sheet and self._news and not self.skipping:
            self._hear(sheet)
        elif self._show and app.now >= self._due:
            self._advance_show()
        elif sheet and sheet.work and not self._show:
            self._work(sheet)
        else:
            self._proceed()

    def _hear(self, sheet: Sheet) -> None:
        self._finish_show()
        last = self.table.match.last
        self._thought, self._decided, sheet.active = None, "", False
        self.state, self.busy = SHOWING, True
        self.app.wake()
        if self._hiding:
            self._news = 0
        elif self._news > 1 or not last or not last[1] or last[1] == "resign":
            if last and last[1] == "resign":
                sheet.said = sheet.who(last[0]) + " resigned"
            self.app.redraw()
        else:
            self._news, self._due = 0, 0
            self._show = sheet.heard(*last)

    def _advance_show(self) -> None:
        try:
            self._due = self.app.now + next(self._show) * self.app.pace // 2  # type: ignore[arg-type]
        except StopIteration:
            self._show = None
            if self.sheet:
                self.sheet.said = ""
        self._explain()

    def _finish_show(self) -> None:
        if self._show:
            for _ in self._show:
                pass
            self._show = None

    def _work(self, sheet: Sheet) -> None:
        work, self.busy = sheet.work, True
        try:
            next(work)  # type: ignore[arg-type]
        except StopIteration:
            if sheet.work is work:
                sheet.work = None
            self._explain()
        except Refused as reason:
            sheet.work = None
            self.app.refuse(str(reason))

    def _proceed(self) -> None:
        table, match = self.table, self.table.match
        seat = table.due()
        kind = table.kinds[seat - 1] if seat else ""
        if self._hiding and match.opened:
            self._put_away()
        elif kind in LEVELS and (self.sheet or not match.opened or self.skipping):
            self._think(seat, kind)
        elif self._show:
            self.resting = True
        elif table.link.ended if table.link else match.over:
            self._end()
        elif match.over:
            if self.sheet:
                self._put_away()  # the link needs the room, to check every answer
            self.screen.heading("Checking the answers")
            self.screen.buttons()
            self.busy = False
        elif not self._viewer or (kind == PERSON and seat != self._viewer):
            self._change_viewer(seat if kind == PERSON else self._people[0])
        elif not self.sheet:
            self._open_sheet(kind == PERSON and not match.opened)
        elif kind == PERSON:
            self._await(self.sheet)
        else:
            self.sheet.active, self.busy = False, False
            self._enter(WAITING)

    def _await(self, sheet: Sheet) -> None:
        match = self.table.match
        if not sheet.active:
            sheet.active, self._guard = True, self.app.now + _GUARD
            sheet.begin_turn()
            if self.state == WAITING and self.table.link:
                self.app.effects.cue("turn")
            self.state = ACTING
            self._explain()
        elif match.opened and (forced := match.game.timeout(self.table.seconds)):
            self._act(forced)
        else:
            self.busy = self.resting = self.app.now < self._guard

    def _think(self, seat: int, level: str) -> None:
        """A bot thinks while the last move is being shown, but does not move until it has been."""
        table, self.busy = self.table, True
        if not self._show and self.state != THINKING:
            self._enter(THINKING)
        elif not self._decided:
            self._thought = self._thought or table.think(seat, level)
            try:
                next(self._thought)
            except StopIteration as stop:
                self._thought, self._decided = None, stop.value
                self.app.tidy()
        elif self._show:
            self.resting = True
        else:
            forced = table.match.opened and table.match.game.timeout(table.seconds)
            text, self._decided = forced or self._decided, ""
            table.act(seat, text)

    def _end(self) -> None:
        """A step to a pass, since nothing is freed while the pass that used it lasts."""
        table = self.table
        if self.state < ENDING:
            self.state, self.skipping = ENDING, False
            self._put_away()
        elif self.state == ENDING:
            self.state, self._remark = ENDED, self.app.store.finish(table)
            self.app.shed()
            won = any(seat in table.match.game.winners for seat in self._people)
            self.app.effects.cue("win" if won else "lose")
        elif self.sheet:
            self.busy = False
        elif table.match.opened:
            self._open_sheet(False)
        else:
            self._show_result("")

    def _show_result(self, summary: str) -> None:
        table = self.table
        table.match.listener = None  # or it would keep this scene alive
        self._put_away()
        self.app.swap("pencil.app.result.Result", table, outcome(table), summary, self._remark)

    # Who is looking.

    def _change_viewer(self, seat: int) -> None:
        sheet, opened = self.sheet, self.table.match.opened
        if opened and not catalog.part(self.table.name, "screen").View.PRIVATE:
            self._viewer = seat
            if sheet and not self._hiding:
                sheet.seat = seat
        elif sheet and not self._hiding:
            self.busy = False  # let the last player see what came of their move
            self._enter(PASSING)
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        seat = self.table.due()
        self._viewer = seat if seat in self._people else self._people[0]
        self.sheet, self.state = None, WAITING
        self.app.push("pencil.app.handover.Handover", self.table, self._viewer)

    def _open_sheet(self, hiding: bool) -> None:
        app, table, seat = self.app, self.table, self._viewer or 1
        if hiding:
            app.shed()  # the bots
        module = catalog.part(table.name, "hide" if hiding else "screen")
        self._hiding = hiding
        sheet = (module.Hide if hiding else module.View)(app, table, seat, self.state == ENDED)
        sheet.play = self._act
        if not hiding:
            sheet.kept = self._kept.setdefault(seat, {})
        sheet.start()
        self.sheet, self.busy = sheet, True
        app.redraw()

    def _put_away(self) -> None:
        """Unload the sheet and the bots, to make room for what comes next."""
        self.sheet = self._thought = self.table.match.game.memo = None
        self._decided, self._hiding, self.busy = "", False, True
        self.app.shed()

    # The heading and the button bar.

    def _enter(self, state: int) -> None:
        if state != self.state:
            self.state = state
            self._explain()

    def _explain(self) -> None:
        if self.sheet and not self.skipping:
            explain(self.sheet, self.state, self._all_out())
