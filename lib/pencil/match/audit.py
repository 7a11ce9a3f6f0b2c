"""The phase in which linked badges reveal their secrets and check one another's answers."""

from __future__ import annotations

from pencil.core import catalog
from pencil.runtime import routes
from pencil.ui.keys import START
from pencil.ui.scene import Scene
from pencil.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    assert table.link
    app.push(AuditScene(app, table, view or catalog.part(table.name, "screen").View))
    table.link.may_audit = True  # the bots have been unloaded, so now there is room


class AuditScene(Scene):
    """The session does the work. Meanwhile this shows the board, and the result to be checked."""

    def __init__(self, app: App, table: Table, view: type[Sheet]) -> None:
        super().__init__(app)
        self.app, self.table = app, table
        self.stage = Stage(app, table, view)
        self.sheet = self.stage.open((table.people() + [1])[0])

    def draw(self) -> None:
        self.stage.draw()
        self.screen.heading(self.table.headline(), "Checking")
        self.screen.buttons(start="Menu")

    def press(self, button: int) -> None:
        if button == START:
            from pencil.match.dialogs import Waiting

            self.app.push(Waiting(self.app, self.table))

    def tick(self) -> None:
        table = self.table
        self.busy = self.stage.tick()
        if table.ended:
            self.app.go(routes.phase(table, self.stage.sheet_class))
