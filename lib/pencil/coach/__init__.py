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

# The marks. EVEN means that there was nothing to choose, and UNKNOWN that the coach cannot tell.
UNMARKED, BEST, GOOD, SLIP, MISTAKE, EVEN, UNKNOWN = 0, 1, 2, 3, 4, 5, 6
LUCKY, UNLUCKY = 1, 2
DECISIVE = 100  # the loss of a move that throws the match away
_SKIPPED = 255  # in place of a seat, for a move that is left unmarked
# A move is lucky if it succeeds with at most the first % chance, and unlucky if it fails with at
# least the second.
_LONG_SHOT, _ODDS_ON = 20, 65
_SURE, _CAME_OFF = 8, 64  # flags in a move's byte, which has the mark in bits 0-2 and luck in 4-5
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


def _replay(match: Match) -> Iterator[tuple[Match, str]]:
    """Each line of the transcript, with a copy of the match before that line, without secrets."""
    game = match.game
    public = Match(type(game), game.players, game.options)
    for line in match.lines():
        yield public, line
        public.say(line)
    yield public, ""


class Analysis:
    """The marks of a match, in three bytes for each move, by its number from 1.

    The reasons would not fit the heap, so `explain` works one out again when it is asked for.
    """

    def __init__(self, match: Match, room: int = ROOM) -> None:
        self.match, self._room = match, room
        size = match.moves + 1
        self.seats, self.losses, self._marks = bytearray(size), bytearray(size), bytearray(size)
        self._study_cache: dict[int, Any] = {}
        self.set_coach(None)

    def set_coach(self, coach: Any) -> None:
        """Use a game's coach module. None lets the module be unloaded, and keeps the marks."""
        self.coach = self._judging = coach
        if hasattr(coach, "Study"):  # it does for all the moves at once what is too slow for each
            self._judging = coach.Study(self.match.game, self._room, self._study_cache)
        # A study that has work to do first counts for half of the progress.
        self._studying = self._judging is not coach and self._judging.percent < 100

    @property
    def laborious(self) -> bool:
        """Whether it would take minutes to mark more than the people's moves."""
        return self._judging is not self.coach and self._judging.laborious

    def skip(self, moves: int) -> None:
        """Do not mark those of the first `moves` moves that have no mark yet."""
        for number in range(1, moves + 1):
            self.seats[number] = self.seats[number] or _SKIPPED

    @property
    def done(self) -> int:
        """How many moves have been looked at."""
        return len(self.seats) - self.seats.count(b"\0")

    def percent(self) -> int:
        """How far the work has come."""
        marked = 100 * self.done // self.match.moves
        return (marked + int(self._judging.percent)) // 2 if self._studying else marked

    def mark(self, number: int) -> int:
        return self._marks[number] & 7

    def sure(self, number: int) -> bool:
        return self._marks[number] & _SURE != 0

    def luck(self, number: int) -> int:
        return self._marks[number] >> 4 & 3

    def _judge(self, public: Match, move: str) -> Slices[Verdict]:
        game = public.game
        secret = self.match.secrets[game.turn - 1]
        verdict: Slices[Verdict] = self._judging.judge(game, game.turn, secret, move)
        return verdict

    def work(self, seats: Sequence[int]) -> Iterator[tuple[int, Verdict] | None]:
        """Mark what is unmarked of these seats' moves, in slices. Yields each with its number."""
        verdict, number = None, 0
        for public, line in _replay(self.match):
            if public.last and public.moves > number:
                number, (seat, move, answer) = public.moves, public.last
                if move == RESIGN:
                    self.seats[number] = seat
                elif verdict:
                    self._record(number, seat, verdict, answer)
                    yield number, verdict
                    verdict = None
            yield None
            # A linked match that was broken off may end with a move that was never answered.
            due = number < self.match.moves and public.awaits_move and public.speaker in seats
            if due and not (self.seats[number + 1] or line.startswith(RESIGN)):
                verdict = yield from self._judge(public, line)

    def _record(self, number: int, seat: int, verdict: Verdict, answer: str) -> None:
        flags = _SURE * verdict.sure
        if verdict.chance >= 0:
            if self.coach.came_off(seat, answer):
                flags |= _CAME_OFF | LUCKY * (verdict.chance <= _LONG_SHOT) << 4
            else:
                flags |= UNLUCKY * (verdict.chance >= _ODDS_ON) << 4
        self.seats[number], self.losses[number] = seat, verdict.loss
        self._marks[number] = verdict.mark | flags

    def explain(self, number: int) -> Slices[tuple[Any, str, Verdict]]:
        """The game before a move that is no resignation; the move; and its verdict, afresh."""
        for public, line in _replay(self.match):
            if public.awaits_move and public.moves == number - 1:
                return public.game, line, (yield from self._judge(public, line))
            yield
        raise IndexError

    def turning_point(self, seats: Sequence[int] = ()) -> int:
        """The number of the costliest move, or 0.

        Those of `seats` count first, then a loser's, then those that did not succeed anyway. Of
        several that threw the match away, the last one decided it. Of other equals, the first.
        """
        winners, found = self.match.game.winners, (False, False, False, 0, 0)
        for number, loss in enumerate(self.losses):
            if loss:
                seat, failed = self.seats[number], not self._marks[number] & _CAME_OFF
                order = number if loss == DECISIVE else -number
                found = max(found, (seat in seats, seat not in winners, failed, loss, order))
        return abs(found[4])

    def decided(self, number: int) -> bool:
        """Whether a move is proved to have thrown away a match that its player did not win."""
        won = self.match.game.winners == (self.seats[number],)
        return self.losses[number] == DECISIVE and self.sure(number) and not won
