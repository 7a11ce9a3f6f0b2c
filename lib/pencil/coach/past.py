"""Reads a past match from the store. This code is unloaded before the review opens."""

from __future__ import annotations

from pencil.core.table import Ending
from pencil.runtime import memory, routes
from pencil.store import matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def begin(app: App, serial: int) -> None:
    app.back = routes.place(routes.HISTORY, serial)
    try:
        table = matches.unpack(*matches.read(app.store, serial))
    except memory.NOT_FAULTS:
        raise
    except BaseException as error:
        print("Cannot replay a past match:", repr(error))
        app.turn_back("Cannot review", "that match cannot be replayed here")
    else:
        table.ending = Ending()
        table.ending.serial = serial
        app.open(routes.REPORT, table, app.back)
