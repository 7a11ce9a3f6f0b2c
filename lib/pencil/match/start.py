"""Makes the table for a match: a new one, one to offer over the link, or a saved one."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import RIVAL, SEEDS, Table
from pencil.runtime import memory, routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def _spelled_out(game: str, chosen: dict[str, str], store: object) -> dict[str, str]:
    """`chosen`, with anything that is on the owner's shelves fetched from there."""
    options = dict(chosen)
    for option in catalog.rules(game).OPTIONS:
        value = chosen.get(option.key)
        if option.library and value and value not in option.choices:
            options[option.key] = memory.load(option.library).fetch(store, value)
    return options


def deal(
    app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str], seed: int = -1
) -> Table:
    """A new match on this badge alone."""
    seed = app.random(4) % SEEDS if seed < 0 else seed
    table = Table.deal(game, kinds, names, _spelled_out(game, chosen, app.store), seed)
    table.chosen = chosen
    if RIVAL in kinds:
        from pencil.store.people import match_rival

        match_rival(app.store, table)
    if table.match.game.KEEPS_REPLAYS:
        catalog.part(game, "replays").recall(app.store, table)
    app.store.set("last", game)
    return table


def sit_down(app: App, table: Table) -> None:
    """Read what the match needs of the owner's files while there is room, and go to it."""
    try:
        for option in table.match.game.OPTIONS:
            if option.prepare:
                option.prepare(table)
    except Refused as reason:
        app.turn_back("Cannot start", str(reason))
    else:
        app.go(routes.phase(table))


def begin(app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str]) -> None:
    app.back = routes.place(routes.SETUP, game, False, chosen)
    try:
        table = deal(app, game, kinds, names, chosen)
    except Refused as reason:
        app.turn_back("Cannot start", str(reason))
    else:
        sit_down(app, table)


def offer(
    app: App,
    game: str,
    kinds: list[str],
    names: list[str],
    chosen: dict[str, str],
    brief: str,
    options: dict[str, str] | None = None,
) -> None:
    """This comes twice, since the link leaves no room to read a file and to deal at once."""
    app.back = routes.place(routes.LINK_SETUP, game, True, chosen)
    try:
        if options is None:
            options = _spelled_out(game, chosen, app.store)
            app.open(routes.OFFER, game, kinds, names, chosen, brief, options)
        else:
            Table.deal(game, kinds, names, options, 0)  # it refuses what cannot be played
            app.plug_in().lobby().host(game, list(zip(kinds, names)), options, brief)
            app.open(routes.LOBBY, game)
    except Refused as reason:
        app.turn_back("Cannot start", str(reason))


def resume(app: App, game: str) -> None:
    app.back = routes.place(routes.HOME, game)
    try:
        table = app.store.resume(game)
        if table.link_state:
            app.plug_in().resume(table)
    except Refused as reason:
        app.turn_back("Cannot continue", str(reason))
    else:
        sit_down(app, table)
