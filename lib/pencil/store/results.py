"""Finished matches: the history, wins and losses, and personal bests."""

from __future__ import annotations

import json

from pencil.core.table import LEVELS, REMOTE
from pencil.store import HISTORY, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.store import Store

MOST_HISTORY = 10
MOST_BESTS = 15  # of one game
RIVALS = LEVELS + (REMOTE,)  # weakest first
WON, LOST, TIED = 0, 1, 2


def tally(store: Store, name: str) -> dict[str, list[int]]:
    """Matches won, lost and tied by the people at this badge, for each kind of rival met."""
    found: dict[str, list[int]] = json.loads(store.get(".tally " + name, "{}"))
    return found


def bests(store: Store, name: str) -> list[tuple[str, int, str, int]]:
    """Each feat with its lowest count, who holds that, and how often it was done; latest first."""
    return [tuple(best) for best in json.loads(store.get(".bests " + name, "[]"))]


def finish(store: Store, table: Table) -> str:
    """One write of the settings closes the match, lists it and counts it: all or none."""
    if table.match.moves:
        store.put(table.name, pack(table, {}))
        # One that had to leave RAM unsaved must not hold a place against those on flash.
        held = store.slots.serials + [document[1] for document in store.queue]
        history = [store.serial] + [serial for serial in store.serials(HISTORY) if serial in held]
        store.set(HISTORY, " ".join(map(str, history[:MOST_HISTORY])))
    store.discard(table.name)
    remark = ""
    if table.match.over and not (table.occasion or (table.link and table.link.verdict)):
        remark = _count(store, table)
        for seat in table.people():
            remark = _compare(store, table, seat) or remark
    store.gather()
    return remark


def _count(store: Store, table: Table) -> str:
    met = [kind for kind in RIVALS if kind in table.kinds]
    if not (met and table.people()):
        return ""
    rival, winners = met[-1], table.match.game.winners
    ours = [seat for seat in winners if seat in table.people()]
    outcome = WON if ours and len(ours) == len(winners) else LOST if winners and not ours else TIED
    counts = tally(store, table.name)
    counts.setdefault(rival, [0, 0, 0])[outcome] += 1
    store.set(".tally " + table.name, json.dumps(counts))
    first_win = outcome == WON and counts[rival][WON] == 1 and rival != REMOTE
    return f"First win against {rival}!" if first_win else ""


def _compare(store: Store, table: Table, seat: int) -> str:
    feat = table.match.game.feat(seat)
    if not feat:
        return ""
    (title, count), kept = feat, bests(store, table.name)
    _, best, holder, times = ([old for old in kept if old[0] == title] or [("", 0, "", 0)])[0]
    remark = f"New best! It was {best}." if times and count < best else ""
    if remark or not times:
        best, holder = count, table.names[seat - 1]
    kept = [old for old in kept if old[0] != title]
    if len(kept) >= MOST_BESTS:
        # The least played goes, so that a run of random tracks cannot push out a favourite.
        kept.pop(-min([(old[3], -at) for at, old in enumerate(kept)])[1])
    store.set(".bests " + table.name, json.dumps([(title, best, holder, times + 1)] + kept))
    return remark
