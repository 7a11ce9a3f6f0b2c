"""Closes a match that has ended. It is unloaded again before the ending is shown."""

from __future__ import annotations

from pencil.core import catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.store import Store


def close(store: Store, table: Table) -> None:
    """Tell its pastime, enter it in the history and the scores, and set its `closing`."""
    remark = onward = code = outcome = ""
    if table.occasion:
        pastime = catalog.load("pencil.club." + table.occasion.split(" ")[0])
        remark, onward, outcome = pastime.conclude(store, table)
    scored = store.finish(table)
    if not (table.link or table.occasion):
        from pencil.core import codes

        code = codes.write(table)
    table.closing = (remark or scored, onward, code, outcome)
