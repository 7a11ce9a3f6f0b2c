"""A tournament on one badge: keeps it, and takes in the results of its matches."""

from __future__ import annotations

from pencil.club.tournament_schedule import GAVE_UP, Schedule
from pencil.runtime import routes
from pencil.store.matches import club_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import ClubMatch, Ending, Table
    from pencil.store import Store

NAME = "tournament"  # of the setting that holds it, and the kind of its matches


def load(store: Store) -> Schedule | None:
    text = store.get(NAME)
    return Schedule.read(text) if text else None


def next_match(schedule: Schedule) -> ClubMatch:
    """The `Table.club` that identifies the tournament's next match."""
    return {"kind": NAME, "seed": schedule.seed, "number": schedule.played}


def replace(store: Store, schedule: Schedule) -> None:
    """Begin a tournament. A match of the one before has nothing left to count for, so it goes."""
    for game in store.unfinished():
        if club_match(store, game).get("kind") == NAME:
            store.discard(game)
    store.set(NAME, schedule.write())


def conclude(store: Store, table: Table, ending: Ending) -> None:
    schedule, game = load(store), table.match.game
    ending.onward = "Tournament", routes.place(routes.TOURNAMENT)
    if not (schedule and table.club == next_match(schedule) and schedule.next()):
        return
    seats = (2, 1) if schedule.leg else (1, 2)  # of the fixture's first and second player
    title, counts = "", []
    for seat in seats:
        title, count = game.feat(seat) or (title, 0)
        counts.append(GAVE_UP if seat in table.match.resigned else count)
    # If the seats have different roles, a fixture has two legs, so that each player takes both.
    legs = 2 if game.ROLES else 1
    schedule.enter([seat in game.winners for seat in seats], counts, legs, title)
    store.set(NAME, schedule.write())
    if schedule.leg:
        ending.headline, ending.remark = "Half time", "Now you swap roles."
    else:
        headline, ending.remark = schedule.verdict()
        ending.headline = headline if legs > 1 else ""
