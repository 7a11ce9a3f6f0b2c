"""What hiding and playing have in common: turns, bots, hints, and handing the badge over.

`Turns` knows what the match is waiting for, the `Stage` shows it, and this gives them the buttons.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.table import REMOTE
from pencil.match.dialogs import Pause
from pencil.match.turns import ACTING, PASSING, SHOWING, THINKING, WAITING, Turns
from pencil.ui.keys import SELECT, START, A
from pencil.ui.scene import Scene
from pencil.ui.stage import Stage
from pencil.ui.theme import SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Link, Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet

_GUARD_MS = 200  # a press this soon after the turn comes round was meant for what came before


class MatchScene(Scene):
    skipping = False  # every person is out, and the rest of the match is not being shown

    def __init__(self, app: App, table: Table, sheet_class: type[Sheet], hiding: bool) -> None:
        super().__init__(app)
        self.app, self.table = app, table
        self.turns = Turns(table)
        if len(self.turns.people) > 1:
            import pencil.match.handover  # noqa: F401 - now, while the heap has room
        self.stage = Stage(app, table, sheet_class, self._act, hiding)
        self.state = WAITING  # as the screen shows it
        self.busy, self.ready = True, False
        self._confirmed = ""  # a move that waits until the sheet is on the screen again
        self._guarded_until = 0
        self._hint_for = 0  # the seat that has asked for a hint, and gets it on its turn
        self._second_began = app.now

    @property
    def sheet(self) -> Sheet | None:
        return self.stage.sheet

    # What each phase decides.

    def move_on(self, state: int) -> bool:
        """Go to the next phase if this one is over. Returns whether it was."""
        raise NotImplementedError

    def change_viewer(self) -> None:
        """Another person at this badge is due."""
        self.hand_over()

    def press_own(self, button: int, sheet: Sheet) -> bool:
        """Returns whether the button was one that this phase keeps from the sheet."""
        return False

    # Drawing and buttons.

    def draw(self) -> None:
        if self.turns.news and self.sheet:
            self.sheet.active = False
        self.turns.news, self.busy = 0, True
        self.stage.draw()
        self.explain()

    def save_work(self) -> None:
        self.stage.save_draft()
        self.table.needs_saving |= self.table.match.game.timed

    def press(self, button: int) -> None:
        sheet, turns = self.sheet, self.turns
        if not sheet:
            return
        if turns.news:
            self.hear(sheet)  # so that the button finds the sheet up to date
        self.busy, self.resting = True, False
        self.stage.hurry()
        sheet.said, self.stage.touched = "", True
        untaken = sheet.active and not turns.taken
        if untaken and button != A:
            turns.taken = True
        if button == START:
            if not (self.table.match.over or self.table.ended):
                self.stage.save_draft()
                self.app.push(Pause(self.app, sheet, self._want_hint, self.take_back))
        elif untaken and button in (A, SELECT):
            if button == A:
                sheet.said = f"{sheet.who(sheet.seat)}: press {SIGN_SELECT} first"
        elif self.press_own(button, sheet):
            pass
        elif button != A or (sheet.active and self.app.now >= self._guarded_until):
            try:
                sheet.press(button)
            except Refused as reason:
                self.explain()
                self.app.refuse(str(reason))
                return
        self.explain()

    def take_back(self) -> None:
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
        """This is the sheet's `play`."""
        sheet = self.sheet
        if self.app.stale:
            self._confirmed = text
        elif sheet and sheet.active and self.table.due() == sheet.seat:
            self.table.act(sheet.seat, text)
            sheet.active, sheet.work, self.state, self.busy = False, None, SHOWING, True

    # Time.

    def tick(self) -> None:
        now, sheet, state = self.app.now, self.sheet, self.state
        self.busy, self.resting = True, False
        said, outdated = sheet and sheet.said, False  # whether the heading is
        if now - self._second_began >= 1000:
            # Time under another scene does not count.
            self._second_began = max(self._second_began + 1000, now - 500)
            self.turns.count_second()
            outdated = True  # a clock may be showing, or another seat be awaited
        elif self._confirmed:
            text, self._confirmed = self._confirmed, ""
            self._act(text)
        elif sheet and self.turns.news:
            self.hear(sheet)
        elif self.stage.tick():
            outdated = bool(sheet and not sheet.work)
        else:
            self._follow(self.turns.state())
        if self.state != state or (sheet and sheet.said != said):
            outdated = True
        if outdated and not (self.screen.refusing and self.state == ACTING):
            self.explain()

    def hear(self, sheet: Sheet) -> None:
        """Something has been said that the sheet does not show yet."""
        self.turns.news, sheet.active, self.state = 0, False, SHOWING
        self.stage.touched = True
        self.app.wake()

    def _follow(self, state: int) -> None:
        """Do the next thing towards what the match is waiting for."""
        stage, sheet = self.stage, self.sheet
        if not stage.showing and self.move_on(state):
            return
        if state == THINKING and (sheet or self.skipping or not self.table.match.opened):
            self._let_bot_move()
        elif stage.showing:
            self.resting = True
        elif state == PASSING:
            self.change_viewer()
        elif not sheet:
            self._open_sheet(state)
        elif state == ACTING:
            self._await_move(sheet)
        else:
            self.state, sheet.active, self.busy = state, False, False
            if stage.touched:
                stage.save_draft()

    def _let_bot_move(self) -> None:
        """A bot thinks while the last move is being shown, but does not move until it has been."""
        showing = bool(self.stage.showing)
        if not showing and self.state != THINKING:
            self.state = THINKING
        elif self.turns.think():
            self.resting = showing
            if not showing:
                self.turns.move()

    def _await_move(self, sheet: Sheet) -> None:
        if not sheet.active:
            sheet.active, self._guarded_until = True, self.app.now + _GUARD_MS
            sheet.begin_turn()
            if self.state == WAITING and self.table.link:
                self.app.effects.cue("turn")
            self.state = ACTING
            self.explain()
        elif forced := self.turns.forced():
            self._act(forced)
        elif self._hint_for == sheet.seat:
            self._hint(sheet)
        elif self.stage.touched:
            self.stage.save_draft()
        elif not sheet.think_ahead():
            self.busy = self.resting = self.app.now < self._guarded_until

    # Who is looking.

    def hand_over(self) -> None:
        from pencil.match.handover import Handover

        self._hint_for = 0
        self.turns.pass_on()
        self._close_sheet()
        self.turns.taken = True  # the next person must press SELECT to get past the hand-over
        self.app.push(Handover(self.app, self.table, self.turns.viewer))

    def _open_sheet(self, state: int) -> None:
        sheet = self.stage.open(self.turns.viewer or 1)
        self.state, self.ready = state, True
        if state == ACTING and not sheet.work:
            sheet.active, self._guarded_until = True, self.app.now + _GUARD_MS

    def _close_sheet(self) -> None:
        self.stage.close()
        self.state, self.ready = WAITING, False

    # The heading and the button bar.

    def explain(self) -> None:
        sheet, state, table = self.sheet, self.state, self.table
        if not sheet or self.app.stale:
            return
        text, (a, b, select) = "", sheet.keys()
        a = a if sheet.active else ""
        if state == ACTING:
            text = sheet.prompt()
            if not self.turns.taken:
                a, b, select = "", "", "My turn"
        elif state == PASSING:
            text, a = f"{table.names[self.turns.seat - 1]} is next", "Pass it on"
        elif state == THINKING:
            text = f"{table.names[self.turns.seat - 1]} is thinking"
        elif state == WAITING and table.link:
            text = self._awaited(table.link)
        if self.turns.all_out():
            a = "Skip"
        if state == PASSING or (sheet.UNDO and not table.may_take_back()):
            b = ""
        if text := sheet.said or text:
            self.screen.heading(text, "" if sheet.said else sheet.corner())
        self.screen.buttons(a, b, select, "Menu")

    def _awaited(self, link: Link) -> str:
        if link.resigning:
            return "You gave up: waiting"
        absent = link.absent()
        if absent and not link.only_watching(absent):
            return "Link lost: waiting"
        remote = [seat for seat, kind in enumerate(self.table.kinds, 1) if kind == REMOTE]
        seat = remote[0] if len(remote) == 1 else link.awaited
        if seat in remote:
            return f"Waiting for {self.table.names[seat - 1]}"
        return "Waiting for the others"
