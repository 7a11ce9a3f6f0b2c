"""Tells a club activity the result of a match that it set, and then finishes that match."""

from __future__ import annotations

from pencil.core.table import Ending
from pencil.match.finish import finish
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    ending, kind = Ending(), table.club["kind"]
    if kind == "practice":  # an earlier release's, which practised by playing matches
        ending.onward = "Practise", routes.place(routes.PRACTICE)
    else:
        if kind == "challenge":
            from pencil.club.challenges import conclude
        else:
            from pencil.club.tournament import conclude
        conclude(app.store, table, ending)
    finish(app, table, view, ending)
