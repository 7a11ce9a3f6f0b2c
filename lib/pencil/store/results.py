"""Finished matches: the history, and the wins and losses of the badge as a whole."""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON, REMOTE, RIVAL
from pencil.store import HISTORY, pack, people

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.store import Store

MOST_HISTORY = 10
RIVALS = LEVELS[:2] + (RIVAL, LEVELS[2], REMOTE)  # a match counts against the last that is in it


def tally(store: Store, name: str) -> dict[str, list[int]]:
    """Matches won, lost and tied by the people at this badge, for each kind of rival met."""
    found: dict[str, list[int]] = json.loads(store.get(".tally " + name, "{}"))
    return found


def bests(store: Store, name: str) -> list[tuple[str, int, str, int]]:
    """From before each player had their own: a feat, its count, its holder, and times done."""
    return [tuple(best) for best in json.loads(store.get(".bests " + name, "[]"))]


def finish(store: Store, table: Table) -> str:
    """One write of the settings closes the match, lists it and counts it: all or none."""
    if table.match.moves:
        store.put(table.name, pack(table, {}))
        # One that had to leave RAM unsaved must not hold a place against those on flash.
        held = store.slots.serials + [document[1] for document in store.queue]
        history = [store.serial] + [serial for serial in store.serials(HISTORY) if serial in held]
        store.set(HISTORY, " ".join(map(str, history[:MOST_HISTORY])))
    remark = ""
    # A pastime sets its own terms, so its matches count only between people.
    set_up = table.occasion and table.kinds.count(PERSON) < 2
    link = table.link
    decided = (
        (table.match.over or link.forfeited) and not link.verdict if link else table.match.over
    )
    if decided and table.people() and not set_up:
        try:
            remark = people.enter(store, table)
        except Refused:
            remark = "No room for scores: forget a player."
        except MemoryError:
            remark = "Too little memory for your score."
        _count(store, table)
    store.discard(table.name)
    store.gather()
    for seat in table.people() if table.match.game.KEEPS_REPLAYS and not table.link else ():
        if not table.helped >> seat - 1 & 1:
            catalog.part(table.name, "replays").keep(store, table, seat)
    return remark


def _count(store: Store, table: Table) -> None:
    if met := [kind for kind in RIVALS if kind in table.kinds]:
        counts = tally(store, table.name)
        counts.setdefault(met[-1], [0, 0, 0])[people.outcome(table, table.people())] += 1
        store.set(".tally " + table.name, json.dumps(counts))
