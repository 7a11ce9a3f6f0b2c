"""Names for the seats, and the dealing of a match on one badge."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import LEVELS, PERSON, SEEDS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App
    from pencil.store import Store


def seat_names(store: Store, kinds: list[str]) -> list[str]:
    """People go by the names kept for the first, second... person at this badge."""
    names, people = [], 0
    bots = sum(kind in LEVELS for kind in kinds)
    for i, kind in enumerate(kinds):
        if kind == PERSON:
            people += 1
            names.append(store.get(f"name {people}") or f"Player {i + 1}")
        elif kind in LEVELS:
            names.append("Robot" if bots == 1 else f"Robot {i + 1}")
        else:
            names.append(f"Player {i + 1}")
    return names


def fetched(store: Store, name: str, chosen: dict[str, str]) -> dict[str, str]:
    """`chosen`, with anything that is on the owner's shelves spelled out."""
    options = dict(chosen)
    for option in catalog.rules(name).OPTIONS:
        value = chosen.get(option.key)
        if option.shelf and value and value not in option.choices:
            options[option.key] = catalog.load(option.shelf).fetch(store, value)
    return options


def replacing(app: App, name: str, yes: str, then: Callable[[], None]) -> None:
    """Do `then`, asking first if that will cost the game's unfinished match."""
    if name in app.store.unfinished():
        app.ask("New match?", "Your unfinished match of this game will be thrown away.", yes, then)
    else:
        then()


def deal(
    app: App, name: str, kinds: list[str], names: list[str], chosen: dict[str, str], seed: int = -1
) -> Table:
    seed = app.hardware.random(4) % SEEDS if seed < 0 else seed
    table = Table.deal(name, kinds, names, fetched(app.store, name, chosen), seed)
    table.chosen = chosen
    app.store.set("last", name)
    return table
