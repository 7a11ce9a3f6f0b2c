"""Finished matches: the history, and the wins and losses of the badge as a whole."""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, REMOTE, RIVAL
from pencil.store import people
from pencil.store.keys import CLOSED, HISTORY
from pencil.store.packing import pack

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
    """Close a match, list it and count it. If it is interrupted, it can be done again."""
    name, link, remark = table.name, table.link, ""
    changes = []
    over = table.match.over
    decided = (over or link.forfeited) and not link.verdict if link else over
    # Challenges and practice set their own terms, so they are not counted.
    if decided and table.people() and (not table.club or table.club["kind"] == "tournament"):
        try:
            remark = people.enter(store, table)
        except Refused:
            remark = "No room for scores: forget a player."
        if met := [kind for kind in RIVALS if kind in table.kinds]:
            counts = tally(store, name)
            counts.setdefault(met[-1], [0, 0, 0])[people.outcome(table, table.people())] += 1
            changes.append((".tally " + name, json.dumps(counts)))
    for seat in table.people() if table.match.game.KEEPS_REPLAYS and not link else ():
        catalog.part(name, "replays").keep(store, table, seat)
    if table.match.moves:
        store.put(name, pack(table, {}))
        # One that had to leave RAM unsaved must not hold a place against those on flash.
        held = store.slots.serials + [document[1] for document in store.queue]
        history = [store.serial] + [serial for serial in store.serials(HISTORY) if serial in held]
        changes.append((HISTORY, " ".join(map(str, history[:MOST_HISTORY]))))
    store.set_together(changes + [(CLOSED + name, str(store.newest(name)))])
    if store.table is table:
        store.table = None
    store.gather()
    return remark
