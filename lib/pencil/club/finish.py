"""Tells a club activity the result of a match that it set, and then finishes that match."""

from __future__ import annotations

from pencil.core.table import Ending
from pencil.match.finish import finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    if table.club["kind"] == "challenge":
        from pencil.club.challenges import conclude
    elif table.club["kind"] == "practice":
        from pencil.club.practice import conclude
    else:
        from pencil.club.tournament import conclude
    ending = Ending()
    conclude(app.store, table, ending)
    finish(app, table, view, ending)
