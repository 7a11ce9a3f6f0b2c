"""Fleet puzzles: find a hidden fleet from the count of its squares in each row and column."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

DIGITS = 8  # of a puzzle's number, so that a date is one
LAST = 99_999_999


def begin(app: App, level: str = "", number: int = 0) -> None:
    """The puzzles' menu or, given a level, that level's puzzle of this number."""
    from pencil.club.puzzles.menu import Harbour  # the desktop makes puzzles with no screen

    Harbour(app).enter(level, number)
