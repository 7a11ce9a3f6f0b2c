"""Turns saved matches back into tables."""

from __future__ import annotations

import json

from pencil.core.game import Refused
from pencil.core.pages import split_lines
from pencil.core.table import Table
from pencil.store import ASIDE
from pencil.store.reading import latest, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pencil.store import Store
    from pencil.store.slots import Part

MOST_ASIDE = 4


def facts(parts: list[Part]) -> dict[str, Any]:
    """Who played and how it stood, without replaying it."""
    found: dict[str, Any] = json.loads(bytes(parts[0][:]))
    return found


def options(parts: list[Part]) -> dict[str, str]:
    return {key: str(part[:], "utf-8") for key, part in zip(facts(parts)["options"], parts[3:])}


def lines(parts: list[Part]) -> Iterator[str]:
    """The transcript, never held whole."""
    return split_lines(parts[2])


def seat(name: str, parts: list[Part]) -> Table:
    """The saved table with its secrets in place, before anything was said."""
    saved, played = facts(parts), options(parts)
    table = Table(name, saved["kinds"], saved["names"], played, saved["seed"])
    table.chosen = {k: played[k] if v is None else v for k, v in saved["chosen"].items()}
    table.seconds = saved["seconds"]
    table.link_state = bytes(parts[1][:])
    for index, secret in enumerate(saved["secrets"]):
        if secret is not None:
            table.match.hide(index + 1, secret)
    return table


def unpack(name: str, parts: list[Part]) -> Table:
    table = seat(name, parts)
    for line in lines(parts):
        table.match.say(line)
    return table


def linked(store: Store) -> list[str]:
    """The games whose unfinished match is over a cable, the last played first."""
    return [name for name in store.unfinished() if latest(store, name)[1]]


def resume(store: Store, name: str) -> Table:
    if name not in store.unfinished():
        raise Refused("There is no match to continue.")
    serial = store.newest(name)
    try:
        table = unpack(name, read(store, serial)[1])
    except Exception as error:  # whatever it is, it must not come back at every Continue
        print("Cannot replay the save of", name, repr(error))
    else:
        if serial in store.slots.versions(name):
            table.saved = table.version
        return table
    store.set(ASIDE, " ".join(map(str, ([serial] + store.serials(ASIDE))[:MOST_ASIDE])))
    store.discard(name)
    store.flush()
    raise Refused("That match cannot be continued. It has been set aside.")


def restore(store: Store, serial: int) -> None:
    """Make a match that was set aside its game's unfinished one again."""
    name, parts = read(store, serial)
    store.put(name, parts)
    store.set(ASIDE, " ".join([str(other) for other in store.serials(ASIDE) if other != serial]))
    store.flush()
