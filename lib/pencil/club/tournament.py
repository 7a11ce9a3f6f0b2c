"""A tournament on one badge: keeps it, and takes in the results of its matches."""

from __future__ import annotations

from pencil.club.tournament_draw import GAVE_UP, Draw
from pencil.runtime import routes
from pencil.store.matches import club_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import ClubMatch, Ending, Table
    from pencil.store import Store

NAME = "tournament"  # of the setting that holds it, and the kind of its matches


def kept(store: Store) -> Draw | None:
    text = store.get(NAME)
    return Draw.read(text) if text else None


def next_match(draw: Draw) -> ClubMatch:
    """What the tournament's next match is known by."""
    return {"kind": NAME, "seed": draw.seed, "number": draw.played}


def replace(store: Store, draw: Draw) -> None:
    """Begin a tournament. A match of the one before has nothing left to count for, so it goes."""
    for game in store.unfinished():
        if club_match(store, game).get("kind") == NAME:
            store.discard(game)
    store.set(NAME, draw.write())


def conclude(store: Store, table: Table, ending: Ending) -> None:
    draw, game = kept(store), table.match.game
    ending.onward = "Tournament", routes.place(routes.TOURNAMENT)
    if not (draw and table.club == next_match(draw) and draw.next()):
        return
    seats = (2, 1) if draw.leg else (1, 2)  # of the fixture's first and second player
    title, counts = "", []
    for seat in seats:
        title, count = game.feat(seat) or (title, 0)
        counts.append(GAVE_UP if seat in table.match.resigned else count)
    # Where the roles differ, each takes both.
    legs = 2 if game.ROLES else 1
    draw.enter([seat in game.winners for seat in seats], counts, legs, title)
    store.set(NAME, draw.write())
    if draw.leg:
        ending.headline, ending.remark = "Half time", "Now you swap roles."
    else:
        headline, ending.remark = draw.verdict()
        ending.headline = headline if legs > 1 else ""
