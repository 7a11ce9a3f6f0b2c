"""Makes the table for a match, new or resumed. It is unloaded again before the match begins."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import RIVAL, SEEDS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.main import App


def deal(
    app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str], seed: int = -1
) -> Table:
    """A new match on this badge alone."""
    seed = app.hardware.random(4) % SEEDS if seed < 0 else seed
    table = Table.deal(game, kinds, names, catalog.spelled_out(game, chosen, app.store), seed)
    table.chosen = chosen
    if RIVAL in kinds:
        catalog.load("pencil.store.people").match_rival(app.store, table)
    if table.match.game.KEEPSAKE:
        catalog.part(game, "keepsake").recall(app.store, table)
    app.store.set("last", game)
    return table


def start(app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str]) -> None:
    try:
        app.play(deal(app, game, kinds, names, chosen))
    except Refused as reason:
        app.set_up(game, False, chosen, str(reason))


def resume(app: App, game: str) -> None:
    try:
        table = app.store.resume(game)
        if table.link_state:
            app.plug_in().resume(table)
        app.play(table)
    except Refused as reason:
        app.home(game, "Cannot continue", str(reason))


def begin(
    app: App, game: str, make: Callable[[], Table], refused: Callable[[str], None] | None
) -> None:
    try:
        app.play(make())
    except Refused as reason:
        if refused:
            refused(str(reason))
        else:
            app.home(game, "Cannot start", str(reason))
