"""What is saved of the puzzles: the unfinished one, and which ones have been solved."""

from __future__ import annotations

import struct

from pencil.club.puzzles import LAST
from pencil.club.puzzles.puzzle import Geometry, Puzzle
from pencil.core.table import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store

_ATTEMPT = "puzzle"  # the key of the setting that holds the unfinished puzzle
_MOST_UNDONE = 100
UNSOLVED, SOLVED, STARRED = 0, 1, 2
PAGE = 16  # puzzles to a page
MOST_PAGES = 128  # that are stored for one level
_RECORD, _RECORD_SIZE = "<IHH", 8  # a page; which of its puzzles are solved; which with no hint


class Attempt:
    """A puzzle, with the squares that are marked as `ships` and as `water`, shown ones included."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.ships, self.water = self.bare = (
            puzzle.shown & puzzle.ships,
            puzzle.shown & ~puzzle.ships,
        )
        self.hinted = False
        self._before: list[int] = []  # both sets in one number, which halves the heap they take

    @property
    def unknown(self) -> int:
        return self.puzzle.geometry.all ^ (self.ships | self.water)

    @property
    def solved(self) -> bool:
        return self.ships == self.puzzle.ships

    @property
    def begun(self) -> bool:
        return (self.ships, self.water) != self.bare

    def mark(self, ships: int, water: int) -> None:
        self._before.append(self.ships << 128 | self.water)
        del self._before[:-_MOST_UNDONE]
        self.ships, self.water = ships, water

    def undo(self) -> bool:
        if not self._before:
            return False
        self.ships, self.water = divmod(self._before.pop(), 1 << 128)
        return True

    def save(self, store: Store) -> None:
        """The puzzle goes with the marks, so that it need not be made again."""
        puzzle = self.puzzle
        facts = puzzle.geometry.level, puzzle.number, puzzle.ships, puzzle.shown
        numbers = facts + (self.ships, self.water, int(self.hinted))
        store.set(_ATTEMPT, "" if self.solved else " ".join([hex(n)[2:] for n in numbers]))


def load_attempt(store: Store) -> Attempt | None:
    if not store.get(_ATTEMPT):
        return None
    level, number, ships, shown, *marks = [int(word, 16) for word in store.get(_ATTEMPT).split()]
    attempt = Attempt(Puzzle(Geometry(level), number, ships, shown))
    attempt.ships, attempt.water, attempt.hinted = marks[0], marks[1], bool(marks[2])
    return attempt


class SolvedPuzzles:
    """The solved puzzles of one level, in pages of numbers. The latest page is the last."""

    def __init__(self, store: Store, level: int) -> None:
        self._store, self._name = store, "puzzles " + LEVELS[level]
        self._data = store.blob("club", self._name) if self._name in store.blobs("club") else b""

    def _pages(self) -> list[tuple[int, ...]]:
        data = self._data
        return [struct.unpack_from(_RECORD, data, at) for at in range(0, len(data), _RECORD_SIZE)]

    def page(self, page: int) -> list[int]:
        """UNSOLVED, HELPED or STARRED, for each of its numbers. Page 1 begins at number 1."""
        _, solved, starred = max([(0, 0, 0)] + [each for each in self._pages() if each[0] == page])
        return [(solved >> i & 1) + (starred >> i & 1) for i in range(PAGE)]

    def totals(self) -> list[int]:
        """How many are solved, and how many of those have a star."""
        pages = self._pages()
        return [sum([bin(page[i]).count("1") for page in pages]) for i in (1, 2)]

    def following(self, number: int) -> int:
        """The first unsolved puzzle after `number`."""
        solved = {page[0]: page[1] for page in self._pages()}
        while True:
            number = number % LAST + 1
            page, at = place(number)
            if not solved.get(page, 0) >> at & 1:
                return number

    def enter(self, number: int, star: bool) -> None:
        """Record a solved puzzle. With too many pages, the oldest of the emptiest goes."""
        (page, at), pages = place(number), self._pages()
        _, solved, starred = max([(0, 0, 0)] + [each for each in pages if each[0] == page])
        pages = [each for each in pages if each[0] != page]
        if len(pages) >= MOST_PAGES:
            pages.remove(min(pages, key=lambda each: bin(each[1]).count("1")))
        pages.append((page, solved | 1 << at, starred | star << at))
        data = b"".join([struct.pack(_RECORD, *each) for each in pages])
        self._store.put_blob("club", self._name, data)
        self._data = data


def place(number: int) -> tuple[int, int]:
    """A number's page, and its place there."""
    return divmod(number + PAGE - 1, PAGE)


def is_day(number: int) -> bool:
    """Whether a number reads as a year from 2000 to 2999, a month and a day of that month."""
    year, month, day = number // 10000, number // 100 % 100, number % 100
    leap = year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
    days = 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    return year // 1000 == 2 and 1 <= month <= 12 and 1 <= day <= days
