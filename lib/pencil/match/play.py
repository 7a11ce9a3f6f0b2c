"""The phase in which the moves are made."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.match import RESIGN
from pencil.match.scene import MatchScene
from pencil.match.turns import OVER, PASSING
from pencil.runtime import routes
from pencil.ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table) -> None:
    view = catalog.part(table.name, "screen").View
    if table.match.opened:
        catalog.bot(table.name)  # code that is loaded later, among garbage, cuts up the free heap
    app.push(PlayScene(app, table, view, False))


class PlayScene(MatchScene):
    def move_on(self, state: int) -> bool:
        if state != OVER:
            return False
        table = self.table
        table.match.game.memo = table.match.listener = None
        # Keep the game's screen loaded for the ending, unless a word list needs the memory.
        self.app.go(routes.phase(table, None if table.reads_files else self.stage.sheet_class))
        return True

    def change_viewer(self) -> None:
        sheet = self.sheet
        if self.table.match.opened and not self.stage.sheet_class.PRIVATE:
            self.turns.pass_on()
            if sheet:
                sheet.seat = self.turns.viewer
        elif sheet:
            self.state, self.busy = PASSING, False  # let the player see what came of their move
        else:
            self.hand_over()

    def press_own(self, button: int, sheet: Sheet) -> bool:
        table = self.table
        if button == A and self.state == PASSING:
            self.hand_over()
        elif button == A and self.turns.all_out():
            self.skipping = True
            self.stage.close()
        elif button == B and sheet.UNDO and table.may_take_back() and not table.match.over:
            self.take_back()
        else:
            return False
        return True

    def hear(self, sheet: Sheet) -> None:
        last, news = self.table.match.last, self.turns.news
        super().hear(sheet)
        self.stage.show_last()
        if news > 1:
            self.app.redraw()
        if last and last[1] == RESIGN:
            sheet.said = sheet.who(last[0]) + " gave up"

    def explain(self) -> None:
        if self.skipping:
            self.screen.heading("Playing out the rest...")
            self.screen.buttons()
        else:
            super().explain()
