"""The phase in which the people at this badge make their secrets."""

from __future__ import annotations

from pencil.core import catalog
from pencil.match.scene import MatchScene
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App


def begin(app: App, table: Table) -> None:
    # In a file of its own, `Hide` need not stay in memory during the match.
    module = catalog.optional(table.name, "hide") or catalog.part(table.name, "screen")
    app.push(HideScene(app, table, module.Hide, True))


class HideScene(MatchScene):
    """It stays until every seat has its secret, on whichever badge."""

    def move_on(self, state: int) -> bool:
        over = self.table.match.opened or self.table.ended
        if over:
            self.app.go(routes.phase(self.table))
        return over
