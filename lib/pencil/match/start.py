"""Makes the table for a match: new, offered or resumed. It is gone before the match begins."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import RIVAL, SEEDS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

    Plan = list[tuple[str, str]]  # each seat's kind and name


def spelled_out(name: str, chosen: dict[str, str], store: object) -> dict[str, str]:
    """`chosen`, with anything that is on the owner's shelves fetched from there."""
    options = dict(chosen)
    for option in catalog.rules(name).OPTIONS:
        value = chosen.get(option.key)
        if option.shelf and value and value not in option.choices:
            options[option.key] = catalog.load(option.shelf).fetch(store, value)
    return options


def deal(
    app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str], seed: int = -1
) -> Table:
    """A new match on this badge alone."""
    seed = app.hardware.random(4) % SEEDS if seed < 0 else seed
    table = Table.deal(game, kinds, names, spelled_out(game, chosen, app.store), seed)
    table.chosen = chosen
    if RIVAL in kinds:
        catalog.load("pencil.store.people").match_rival(app.store, table)
    if table.match.game.KEEPS_REPLAYS:
        catalog.part(game, "replays").recall(app.store, table)
    app.store.set("last", game)
    return table


def start(app: App, game: str, kinds: list[str], names: list[str], chosen: dict[str, str]) -> None:
    try:
        app.play(deal(app, game, kinds, names, chosen))
    except Refused as reason:
        app.set_up(game, False, chosen, str(reason))


# A match is offered in two goes. The link leaves no room to read a file and to deal at once.


def fetch_offer(
    app: App, game: str, kinds: list[str], plan: Plan, chosen: dict[str, str], brief: str
) -> None:
    try:
        terms = game, kinds, plan, chosen, spelled_out(game, chosen, app.store), brief
        app.go(app.activity, game, __name__ + ".offer", *terms)
    except Refused as reason:
        app.set_up(game, True, chosen, str(reason))


def offer(
    app: App,
    game: str,
    kinds: list[str],
    plan: Plan,
    chosen: dict[str, str],
    options: dict[str, str],
    brief: str,
) -> None:
    try:
        needs = Table.deal(game, kinds, [""] * len(kinds), options, 0).match.game.needs()
        app.plug_in().lobby().host(game, plan, options, brief, needs)
        app.lobby(game)
    except Refused as reason:
        app.set_up(game, True, chosen, str(reason))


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
