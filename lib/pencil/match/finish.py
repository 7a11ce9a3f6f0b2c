"""Enters a match that has ended in the history and the scores. It has no screen."""

from __future__ import annotations

from pencil.core.table import REMOTE, Ending
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    ending = Ending()
    if not table.link:
        from pencil.core import codes

        ending.code = codes.write(table)
    finish(app, table, view, ending)


def finish(app: App, table: Table, view: type[Sheet] | None, ending: Ending) -> None:
    """`ending` may hold what a club activity has to say."""
    remark = app.store.finish(table)
    ending.serial = app.store.newest(table.name) if table.match.moves else 0
    ending.remark = ending.remark or remark
    table.ending = ending
    app.save_result_soon()
    link = table.link
    gave_up_here = any(table.kinds[seat - 1] != REMOTE for seat in table.match.resigned)
    if link and link.leaving and (link.verdict or link.forfeited or gave_up_here):
        app.open(routes.HOME)
    else:
        app.open(routes.FINAL_BOARD, table, view)
