"""Challenges: set positions to win, with up to three stars against a par.

Only this much is loaded as a match ends, when the heap is at its fullest.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.table import PERSON
from pencil.runtime import routes
from pencil.ui.theme import STAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Ending, Table
    from pencil.store import Store

NOBODY = "Player 1"  # whoever has typed no name
_BLOB_KIND = "club"


def effort(table: Table) -> int:
    """How many moves the person has made since the challenge began."""
    given, replay, count = table.given_moves, table.match.restarted(), 0
    for line in table.match.lines():
        if replay.awaits_move and replay.moves >= given:
            count += table.kinds[replay.speaker - 1] == PERSON
        replay.say(line)
    return count


def _label(player: str) -> str:
    return "stars " + player


def stars(store: Store, player: str) -> dict[str, str]:
    """For each game that was tried: a digit for each challenge, as far as the last with a star."""
    label = _label(player)
    words = (
        store.blob(_BLOB_KIND, label).decode().split() if label in store.blobs(_BLOB_KIND) else []
    )
    return {words[at]: words[at + 1] for at in range(0, len(words), 2)}


def earned(digits: str, number: int) -> int:
    return int(digits[number - 1 : number] or 0)


def _award(store: Store, player: str, game: str, number: int, count: int) -> int:
    """Keep `count` stars unless there were more. Returns how many there are now."""
    held = stars(store, player)
    digits = held.get(game, "")
    if count > earned(digits, number):
        held[game] = (digits + "0" * number)[: number - 1] + str(count) + digits[number:]
        text = " ".join([name + " " + held[name] for name in sorted(held)])
        store.put_blob(_BLOB_KIND, _label(player), text.encode())
    return max(count, earned(digits, number))


def conclude(store: Store, table: Table, ending: Ending) -> None:
    number, par, near = table.club["number"], table.club["par"], table.club["near"]
    seat, count = table.people()[0], 0
    if table.match.game.winners != (seat,):
        remark = "No star this time."
    elif table.assisted:
        remark = "No star with help."
    else:
        made = effort(table)
        count = 1 + (made <= near) + (made <= par)
        remark = f"{STAR * count} in {made}. Par is {par}."
    try:
        count = _award(store, table.names[seat - 1], table.name, number, count)
    except Refused:
        remark, count = "No room to keep stars.", 0
    menu = routes.place(routes.CHALLENGES, table.name, number + bool(count))
    ending.remark, ending.onward = remark, ("Next challenge" if count else "Try again", menu)
