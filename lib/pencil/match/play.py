"""A match in play: what the buttons do, and what the heading and the bar say of that.

`Turns` knows what the match is waiting for, and the `Stage` shows it.
"""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.match import RESIGN
from pencil.core.table import REMOTE
from pencil.match.dialogs import Pause, Waiting
from pencil.match.turns import ACTING, CHECKING, ENDED, PASSING, SHOWING, THINKING, WAITING, Turns
from pencil.ui.keys import SELECT, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.stage import Stage
from pencil.ui.theme import AT_CENTRE, GREY, SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Link, Table
    from pencil.match.result import Result
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet

# A press this soon after the turn comes round was meant for what came before.
_GUARD = 200  # ms
_HANDOVER = "pencil.match.handover"
_CHECKING = "Checking the answers"


class Play(Scene):
    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self.table = table
        self.turns = Turns(table)
        if len(self.turns.people) > 1:
            catalog.load(_HANDOVER)  # now, while the heap has room
        self.stage = Stage(app, table, self._act)
        self.state = WAITING
        self.busy, self.ready = True, False
        self._skipping = False  # every person is out, and the rest is not being shown
        self._confirmed = ""  # a move that waits until the sheet is on the screen again
        self._result: Result | None = None
        self._guard = 0
        self._began = self.turns.state()
        self.crowded = not table.match.over
        self._hint_for = 0  # the seat that has asked for a hint, and gets it on its turn
        self._second = app.now

    @property
    def sheet(self) -> Sheet | None:
        return self.stage.sheet

    def draw(self) -> None:
        if self.turns.news and self.sheet:
            self.sheet.active = False
        self.turns.news, self.busy = 0, True
        self.stage.draw()
        if self._result and self.sheet:
            self._result.draw_card(self.sheet)
        if self.state == CHECKING and not self.sheet:
            self.screen.text(80, 60, "Did everybody play fair?", GREY, AT_CENTRE)
        self._explain()

    def keep(self) -> None:
        self.stage.keep()
        self.table.needs_saving = self.table.needs_saving or self.table.match.game.timed

    # Buttons.

    def press(self, button: int) -> None:
        if self.sheet and self.turns.news:
            self._hear(self.sheet)  # so that the button finds the sheet up to date
        sheet, state, table = self.sheet, self.state, self.table
        if button == START and table.link and table.match.over and not table.ended:
            self.app.push(Waiting(self.app, table))
            return
        if not sheet:
            return
        self.busy, self.resting = True, False
        self.stage.hurry()
        sheet.said, self.stage.touched = "", True
        untaken = sheet.active and not self.turns.taken
        self.turns.taken = self.turns.taken or (untaken and button != A)
        if button == START:
            if not (table.match.over or table.ended):
                self.stage.keep()
                self.app.push(Pause(self.app, sheet, self._want_hint, self._take_back))
        elif untaken and button in (A, SELECT):
            if button == A:
                sheet.said = f"{sheet.who(sheet.seat)}: press {SIGN_SELECT} first"
        elif button == A and self._result:
            self._show_result(self._result, sheet.summary())
        elif button == A and state == PASSING:
            self._hand_over()
        elif button == A and self.turns.all_out():
            self._skipping = True
            self.stage.close()
        elif button == B and sheet.UNDO and table.may_take_back() and not table.match.over:
            self._take_back()
        elif button != A or (sheet.active and self.app.now >= self._guard):
            try:
                sheet.press(button)
            except Refused as reason:
                self._explain()
                self.app.refuse(str(reason))
                return
            if self._result and not self.app.stale:
                self._result.draw_card(sheet)
        self._explain()

    def _take_back(self) -> None:
        if self.turns.undo():
            self._close_sheet()
        elif self.sheet:
            self.sheet.said = "Nothing to take back"

    def _want_hint(self) -> None:
        self._hint_for = self.turns.viewer
        if self.sheet and self.sheet.active and self.table.due() == self.sheet.seat:
            self._hint(self.sheet)
        elif self.sheet:
            self.sheet.said = "Hints come on your turn"

    def _hint(self, sheet: Sheet) -> None:
        def begin() -> None:
            sheet.work = sheet.hint()

        self._hint_for, self.turns.taken = 0, True
        sheet.instead(begin, sheet.own_work())

    def _act(self, text: str) -> None:
        """The sheet's `play`."""
        sheet = self.sheet
        if self.app.stale:
            self._confirmed = text
        elif sheet and sheet.active and self.table.due() == sheet.seat:
            self.table.act(sheet.seat, text)
            sheet.active, sheet.work, self.state, self.busy = False, None, SHOWING, True

    # Time.

    def tick(self) -> None:
        app, sheet, before = self.app, self.sheet, self.state
        self.busy, self.resting = True, False
        said = sheet and sheet.said
        if app.now - self._second >= 1000:
            # Time under another scene does not count.
            self._second = max(self._second + 1000, app.now - 500)
            self.turns.count_second()
            before = -1  # a clock may be showing, or another seat be awaited
        elif self._confirmed:
            text, self._confirmed = self._confirmed, ""
            self._act(text)
        elif sheet and self.turns.news:
            self._hear(sheet)
        elif not self.stage.tick():
            self._proceed(self.turns.state())
        elif sheet and not sheet.work:
            before = -1
        changed = self.state != before or (sheet and sheet.said != said)
        if changed and not (self.screen.refusing and self.state == ACTING):
            self._explain()

    def _hear(self, sheet: Sheet) -> None:
        last, news = self.table.match.last, self.turns.news
        self.turns.news, sheet.active, self.state = 0, False, SHOWING
        self.stage.touched = True
        self.app.wake()
        if self.stage.hiding:
            return
        self.stage.show_last()
        if news > 1:
            self.app.redraw()
        if last and last[1] == RESIGN:
            sheet.said = sheet.who(last[0]) + " gave up"

    def _proceed(self, state: int) -> None:
        stage, turns, opened = self.stage, self.turns, self.table.match.opened
        sheet = stage.sheet
        if stage.hiding and opened:
            self.app.play(self.table)  # afresh, to be rid of the code that hid the secrets
        elif state == THINKING and (sheet or self._skipping or not opened):
            # A bot thinks while the last move is being shown, but does not move until it has been.
            if not stage.showing and self.state != THINKING:
                self.state = THINKING
            elif turns.think():
                self.resting = bool(stage.showing)
                if not self.resting:
                    turns.move()
        elif stage.showing:
            self.resting = True
        elif (state == CHECKING != self._began) or (state == ENDED and not self.table.closing):
            self.table.match.game.memo = None
            self.app.play(self.table)  # and of the bots, and of the link's check
        elif state == ENDED:
            self._end()
        elif state == PASSING:
            self._change_viewer()
        elif state == CHECKING and self.table.match.game.keepers:
            self.state, self.ready = state, True  # with no sheet: the check needs the room
            self.busy = False
        elif not sheet:
            sheet = self._open_sheet(state == ACTING and not opened)
            self.state = state
            if state == ACTING and not sheet.work:
                sheet.active, self._guard = True, self.app.now + _GUARD
        elif state == ACTING:
            self._await(sheet)
        else:
            self.state, sheet.active, self.busy = state, False, False
            if stage.touched:
                stage.keep()

    def _await(self, sheet: Sheet) -> None:
        if not sheet.active:
            sheet.active, self._guard = True, self.app.now + _GUARD
            sheet.begin_turn()
            if self.state == WAITING and self.table.link:
                self.app.effects.cue("turn")
            self.state = ACTING
            self._explain()
        elif forced := self.turns.forced():
            self._act(forced)
        elif self._hint_for == sheet.seat:
            self._hint(sheet)
        elif self.stage.touched:
            self.stage.keep()
        elif not sheet.think_ahead():
            self.busy = self.resting = self.app.now < self._guard

    def _end(self) -> None:
        if self._result:
            self.busy = False
            return
        link = self.table.link
        if link and link.leaving and (link.verdict or link.forfeited or self._resigned_here()):
            self.app.home()
            return
        self.table.match.listener = None
        self._close_sheet()
        from pencil.match.result import Result

        self._result = Result(self.app, self.table)
        self.state, self._skipping = ENDED, False
        if self.table.match.opened:
            self._result.announce(self._open_sheet(False).outcome())
        else:
            self._result.announce(None)
            self._show_result(self._result, "")

    def _resigned_here(self) -> bool:
        return any(self.table.kinds[seat - 1] != REMOTE for seat in self.table.match.resigned)

    def _show_result(self, result: Result, summary: str) -> None:
        result.summary = summary
        self.stage.close()
        self.give_way(result)

    # Who is looking.

    def _change_viewer(self) -> None:
        table, sheet = self.table, self.sheet
        if table.match.opened and not catalog.part(table.name, "screen").View.PRIVATE:
            self.turns.pass_on()
            if sheet:
                sheet.seat = self.turns.viewer
        elif sheet and not self.stage.hiding:
            self.state, self.busy = PASSING, False  # let the player see what came of their move
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        self._hint_for = 0
        self.turns.pass_on()
        self._close_sheet()
        if not self.table.match.opened:
            catalog.part(self.table.name, "hide")  # so that the sheet comes at once
        self.turns.taken = True  # the hand-over sees to that
        self.app.push(catalog.load(_HANDOVER).Handover(self.app, self.table, self.turns.viewer))

    def _open_sheet(self, hiding: bool) -> Sheet:
        self.ready, table = True, self.table
        if table.match.opened and not table.match.over:
            # Code that is loaded later, among garbage, leaves the free heap in small pieces.
            catalog.part(table.name, "screen")
            catalog.bot(table.name)
        return self.stage.open(self.turns.viewer or 1, hiding, self.state == ENDED)

    def _close_sheet(self) -> None:
        self.stage.close()
        self.state, self.ready = WAITING, False

    # The heading and the button bar.

    def _explain(self) -> None:
        sheet, state, table = self.sheet, self.state, self.table
        if not sheet and (self._skipping or state == CHECKING):
            self.screen.heading("Playing out the rest..." if self._skipping else _CHECKING)
            self.screen.buttons(start="" if self._skipping else "Menu")
        if not sheet or self.app.stale:
            return
        text, (a, b, select) = "", sheet.keys()
        a = a if sheet.active else ""
        if state == ACTING:
            text = sheet.prompt()
            if not self.turns.taken:
                a, b, select = "", "", "My turn"
        elif self._result:
            text, a = self._result.outcome, "Next"
        elif state == PASSING:
            text, a = f"{table.names[self.turns.seat - 1]} is next", "Pass it on"
        elif state == THINKING:
            text = f"{table.names[self.turns.seat - 1]} is thinking"
        elif state == CHECKING:
            text = _CHECKING
        elif state == WAITING and table.link:
            text = self._awaited(table.link)
        if state != ENDED and self.turns.all_out():
            a = "Skip"
        if state >= CHECKING or (sheet.UNDO and not table.may_take_back()):
            b = ""
        if text := sheet.said or text:
            self.screen.heading(text, "" if sheet.said or state == ENDED else sheet.corner())
        self.screen.buttons(a, b, select, "" if state == ENDED else "Menu")

    def _awaited(self, link: Link) -> str:
        if link.resigning:
            return "You gave up: waiting"
        absent = link.absent()
        if absent and not link.only_watching(absent):
            return "Link lost: waiting"
        if link.awaited and self.table.kinds[link.awaited - 1] == REMOTE:
            return f"Waiting for {self.table.names[link.awaited - 1]}"
        return "Waiting for the others"
