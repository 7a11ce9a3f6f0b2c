"""Reads a past match from the store. This code is unloaded before the review opens."""

from __future__ import annotations

from pencil.store import matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def review_saved(app: App, serial: int) -> None:
    try:
        name, parts = matches.read(app.store, serial)
        table = matches.unpack(name, parts)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        print("Cannot replay a past match:", repr(error))
        app.history(serial, "That match cannot be replayed here.")
    else:
        app.turn_page("report", table, lambda: app.history(serial))
