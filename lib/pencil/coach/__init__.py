"""Marks each move of a match against the best one from what its player could know.

A game's `coach.py` gives `judge(game, seat, secret, move)`. It is shown the public state before the
move, and the mover's own secret. So it knows neither a rival's secret nor how the move turned out,
and luck cannot sway a mark. Luck is told apart, from the answer.
"""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.match import RESIGN, Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from pencil.core.table import Slices

# EVEN is a move where there was nothing to choose, and UNKNOWN one that the coach cannot judge.
UNMARKED, BEST, GOOD, SLIP, MISTAKE, EVEN, UNKNOWN = 0, 1, 2, 3, 4, 5, 6
LUCKY, UNLUCKY = 1, 2
_NOBODY = 255  # as a seat
_LONG_SHOT, _ODDS_ON = 20, 65  # the % chances that it is lucky to beat, and unlucky not to
ROOM = 20_000  # bytes that a search may take on the badge


class Verdict:
    """`better` is another move, or "". `loss` is how much was thrown away, from 0 to 100.

    Unless it is `sure`, the mark rests on a guess or on a search that was cut short.
    """

    def __init__(
        self, mark: int, why: str, better: str = "", loss: int = 0, sure: bool = True
    ) -> None:
        self.mark, self.why, self.better = mark, why, better
        self.loss, self.sure = loss, sure and mark != UNKNOWN
        self.chance = -1  # the % chance that the move comes off, where luck has a say
        self.notes: Any = None  # for the game's `draw`


def coach_of(name: str) -> Any:
    """A game's coach, or None if it has none."""
    return catalog.optional(name, "coach")


def _retold(match: Match) -> Iterator[tuple[Match, str]]:
    """Each line, with the match as it stood before it. That one holds no secret."""
    game = match.game
    public = Match(type(game), game.players, game.options)
    for line in match.lines():
        yield public, line
        public.say(line)
    yield public, ""


class Analysis:
    """A few bytes for each move, by its number from 1. Words would not fit the heap."""

    def __init__(self, match: Match, room: int = ROOM) -> None:
        self.match, self._room = match, room
        size = match.moves + 1
        self.seats, self.losses, self._marks = bytearray(size), bytearray(size), bytearray(size)
        self._studied: dict[int, int] = {}
        self.call_in(None)

    def call_in(self, coach: Any) -> None:
        """Work with this coach; or with None, let go of its code and keep what it found."""
        self.coach = self._judging = coach
        if hasattr(coach, "Study"):  # it does for all the moves at once what is too slow for each
            self._judging = coach.Study(self.match.game, self._room, self._studied)

    @property
    def laborious(self) -> bool:
        """Whether it would take minutes to mark more than the people's moves."""
        return self._judging is not self.coach and self._judging.laborious

    def pass_over(self, moves: int) -> None:
        """Of the first so many moves, leave as they are those that have no mark yet."""
        for number in range(1, moves + 1):
            self.seats[number] = self.seats[number] or _NOBODY

    @property
    def done(self) -> int:
        """How many moves have been looked at."""
        return len(self.seats) - self.seats.count(b"\0")

    def percent(self) -> int:
        """How far the work has come."""
        marked = 100 * self.done // self.match.moves
        return marked if self._judging is self.coach else (marked + self._judging.percent) // 2

    def mark(self, number: int) -> int:
        return self._marks[number] & 7

    def sure(self, number: int) -> bool:
        return self._marks[number] & 8 != 0

    def luck(self, number: int) -> int:
        return self._marks[number] >> 4

    def _judge(self, public: Match, move: str) -> Slices[Verdict]:
        game = public.game
        try:
            verdict: Verdict = yield from self._judging.judge(
                game, game.turn, self.match.secrets[game.turn - 1], move
            )
        except MemoryError:
            game.memo = None
            return Verdict(UNKNOWN, "The badge has too little memory to work this out.")
        return verdict

    def work(self, seats: Sequence[int]) -> Iterator[tuple[int, Verdict] | None]:
        """Mark what is unmarked of these seats' moves, in slices. Yields each with its number."""
        verdict, number = None, 0
        for public, line in _retold(self.match):
            if public.last and public.moves > number:
                number, (seat, move, answer) = public.moves, public.last
                if move == RESIGN:
                    self.seats[number] = seat
                elif verdict:
                    self._enter(number, seat, verdict, answer)
                    yield number, verdict
                    verdict = None
            yield None
            due = line and public.awaits_move and public.speaker in seats
            if due and not (self.seats[number + 1] or line.startswith(RESIGN)):
                verdict = yield from self._judge(public, line)

    def _enter(self, number: int, seat: int, verdict: Verdict, answer: str) -> None:
        luck = 0
        if verdict.chance >= 0:
            if self.coach.came_off(seat, answer):
                luck = LUCKY * (verdict.chance <= _LONG_SHOT)
            else:
                luck = UNLUCKY * (verdict.chance >= _ODDS_ON)
        self.seats[number], self.losses[number] = seat, verdict.loss
        self._marks[number] = verdict.mark | verdict.sure << 3 | luck << 4

    def explain(self, number: int) -> Slices[tuple[Any, str, Verdict]]:
        """The game before a move that is no resignation; the move; and its verdict, afresh."""
        for public, line in _retold(self.match):
            if public.awaits_move and public.moves == number - 1:
                return public.game, line, (yield from self._judge(public, line))
            yield
        raise IndexError

    def turning_point(self, seats: Sequence[int] = ()) -> int:
        """The number of the costliest move, or 0. Those of `seats` count first, then a loser's."""
        winners, found = self.match.game.winners, (False, False, 0, 0)
        for number, loss in enumerate(self.losses):
            if loss:
                seat = self.seats[number]
                found = max(found, (seat in seats, seat not in winners, loss, number))
        return found[3]
