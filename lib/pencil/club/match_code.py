"""Plays what a friend's match code stands for: a match, or a list to practise."""

from __future__ import annotations

from pencil.core import codes
from pencil.core.game import Refused
from pencil.match import start
from pencil.menu.setup import seat_names
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def begin(app: App, code: str, confirmed: bool = False) -> None:
    """Unless it is `confirmed`, ask before an unfinished match is replaced."""
    try:
        game, kinds, chosen, seed = codes.read(code)
        if codes.find_list(game, chosen):
            app.open(routes.PRACTICE, chosen)
        elif confirmed or game not in app.store.unfinished():
            table = start.deal(app, game, kinds, seat_names(app.store, kinds), chosen, seed)
            app.store.set("code", "")
            start.sit_down(app, table)
        else:
            app.replacing(game, "Start", lambda: app.open(routes.MATCH_CODE, code, True))
    except Refused as reason:
        app.turn_back("Cannot start", str(reason))
