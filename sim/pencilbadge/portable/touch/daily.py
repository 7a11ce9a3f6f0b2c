"""Which puzzles of the day a badge has solved. The page, with its calendar, counts the streak."""

from __future__ import annotations

from pencil.club.puzzles import DAILY_LEVEL
from pencil.club.puzzles.progress import PAGE, SolvedPuzzles, is_day

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store


def solved_days(store: Store) -> dict[str, bool]:
    """By a date such as "20300704": whether it was solved with no hint."""
    days = {}
    for page, solved, starred in SolvedPuzzles(store, DAILY_LEVEL)._pages():
        for at in range(PAGE):
            if solved >> at & 1 and is_day(number := (page - 1) * PAGE + 1 + at):
                days[str(number)] = bool(starred >> at & 1)
    return days
