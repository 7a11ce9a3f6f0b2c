"""A tournament's fixtures and standings, worked out from the players and the results so far."""

from __future__ import annotations

import json

from games import GAMES
from pencil.core import catalog
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FEWEST, MOST = 3, 32
MIX = ""  # in place of a game
BYE = -1  # in place of a player
GAVE_UP = 10_000  # in place of a feat's count, and worse than any
# A fixture's result is one character. A win's place in FIRST_WINS or SECOND_WINS is its reason's.
FIRST_WINS, SECOND_WINS, TIE, BOTH_AWAY = "1AGRHOF", "2agrhof", "=", "0"
_PLAIN, _AWAY, _GAVE_UP, _REPLAY, _BOTH_HALVES, _GAVE_UP_HALF, _FEAT = 0, 1, 2, 3, 4, 5, 6
_REASONS = (
    "Won the match.",
    "{} was away.",
    "{} gave up.",
    "Tied, then won the replay.",
    "Won both halves.",
    "One each, but {} gave up.",
    "One each, with the better score.",
)


class Schedule:
    """A player is an index into `names`, which is in a random order."""

    def __init__(
        self, names: list[str], knockout: bool, game: str, seed: int, word_list: str = ""
    ) -> None:
        self.names, self.knockout, self.game, self.seed = names, knockout, game, seed
        self.word_list = word_list  # a file of the owner's, for the word games
        self.results = ""  # of the fixtures, in order; a knockout's tie is played again
        self.played = 0  # matches
        # After the first of two legs: both players' wins, and then the counts of their feats.
        self.leg: list[int] = []
        # The last fixture that was played out: its two players; their totals, as in `leg`; how
        # many legs it had; and the title of the feat.
        self.last: list[Any] = []

    def write(self) -> str:
        terms = [self.names, self.knockout, self.game, self.seed]
        state = [self.results, self.played, self.leg]
        return json.dumps(terms + state + [self.last, self.word_list], separators=(",", ":"))

    @staticmethod
    def read(text: str) -> Schedule:
        facts = json.loads(text)
        schedule = Schedule(*facts[:4])
        schedule.results, schedule.played, schedule.leg = facts[4:7]
        # Earlier releases had no word list, and wrote the four parts of `last` in its place.
        schedule.last, schedule.word_list = facts[7:] if len(facts) == 9 else (facts[7:], "")
        return schedule

    def columns(self) -> list[list[int | None]]:
        """A knockout's players, round by round to the winner; None where that is not yet known."""
        count, results, places = len(self.names), list(self.results), [0]
        while len(places) < count:  # the places beyond the last player are byes, which never meet
            places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]
        columns: list[list[int | None]] = [[place if place < count else BYE for place in places]]
        while len(last := columns[-1]) > 1:
            columns.append([])
            for at in range(0, len(last), 2):
                first, second = last[at : at + 2]
                if BYE in (first, second):
                    through = second if first == BYE else first
                elif not results:
                    through = None
                elif (result := results.pop(0)) == BOTH_AWAY:
                    through = BYE
                else:
                    through = first if result in FIRST_WINS else second
                columns[-1].append(through)
        return columns

    def fixtures(self) -> Iterator[tuple[int, int, int]]:
        """The round and the two players of each, as far as they are known. There may be 496."""
        if self.knockout:
            for number, column in enumerate(self.columns()):
                for at in range(1, len(column), 2):
                    a, b = column[at - 1 : at + 1]
                    if a is not None and b is not None and BYE not in (a, b):
                        yield number, a, b
            return
        # The circle method, with the first move shared out as evenly as it can be.
        count = len(self.names)
        circle = count - 1 | 1
        for number in range(circle):
            for step in range(circle // 2 + 1):
                a, b = (number + step) % circle, (number - step) % circle if step else circle
                if b < count:
                    yield (number, a, b) if (step or number) % 2 else (number, b, a)

    def next(self) -> tuple[int, int, int] | None:
        """The round and the two players of the fixture that is due, or None at the end."""
        for at, fixture in enumerate(self.fixtures()):
            if at == len(self.results):
                return fixture
        return None

    def game_of(self, number: int) -> str:
        """In a mix, everybody plays the same game in a round."""
        games = [name for name, _ in GAMES if name not in catalog.left_out]
        Rng(self.seed, 1).shuffle(games)
        return self.game or games[number % len(games)]

    def enter(self, wins: list[int], feats: list[int], legs: int, title: str = "") -> None:
        """A match's result, for the fixture's two players. `title` is that of the feats."""
        self.played += 1
        if legs > 1 and not self.leg:
            self.leg = wins + feats
            return
        totals = [now + before for now, before in zip(wins + feats, self.leg or [0] * 4)]
        fixture, replay = self.next(), self.replaying
        assert fixture
        self.last, self.leg = [list(fixture[1:]), totals, legs, title], []
        if lead := self._lead():
            reason = self._reason() or _REPLAY * replay
            self.results += (FIRST_WINS if lead > 0 else SECOND_WINS)[reason]
        elif not self.knockout:
            self.results += TIE

    def walk_over(self, first_away: bool, second_away: bool) -> None:
        """Decide the fixture that is due without a match."""
        won = SECOND_WINS if first_away else FIRST_WINS
        self.results += BOTH_AWAY if first_away and second_away else won[_AWAY]
        self.played, self.leg, self.last = self.played + 1, [], []

    def _lead(self) -> int:
        """The first player's lead in the last fixture. With a leg each, the lower feat leads."""
        _, totals, legs, _ = self.last
        return int(totals[0] - totals[1] or (totals[3] - totals[2]) * (legs > 1))

    def _reason(self) -> int:
        """Why the last fixture was won."""
        _, totals, legs, _ = self.last
        gave_up = max(totals[2:]) >= GAVE_UP
        if legs == 1:
            return _GAVE_UP if gave_up else _PLAIN
        if totals[0] != totals[1]:
            return _BOTH_HALVES if max(totals[:2]) == legs else _PLAIN
        return _GAVE_UP_HALF if gave_up else _FEAT

    @property
    def replaying(self) -> bool:
        """Whether the fixture that is due is the replay of a tie in a knockout."""
        return bool(self.knockout and self.last) and not self._lead()

    def verdict(self, at: int, first: int, second: int) -> tuple[int | None, str]:
        """Who won the fixture that has `results[at]`, if anybody did, and why."""
        result = self.results[at]
        if result in (TIE, BOTH_AWAY):
            return None, "Level: a point each." if result == TIE else "Both were away."
        if result in SECOND_WINS:
            first, second = second, first
        reason = (FIRST_WINS + SECOND_WINS).index(result) % len(_REASONS)
        if at == len(self.results) - 1 and self.last and self._lead():
            _, totals, _, title = self.last
            reason = reason or self._reason()  # earlier releases kept no other reason
            if reason == _FEAT:
                fewer, more = sorted(totals[2:])
                return first, f"{title[:1].upper()}{title[1:]}: {fewer} to {more}."
        return first, _REASONS[reason].format(self.names[second])

    def table(self) -> list[tuple[int, int, int, int, int]]:
        """A round robin's points, wins, ties, losses and player, from the top down."""
        rows = [[0, 0, 0] for _ in self.names]
        for result, (_, a, b) in zip(self.results, self.fixtures()):
            rows[a][0 if result in FIRST_WINS else 1 if result == TIE else 2] += 1
            rows[b][0 if result in SECOND_WINS else 1 if result == TIE else 2] += 1
        lines = [(-2 * won - tied, lost, i, won, tied) for i, (won, tied, lost) in enumerate(rows)]
        return [(-minus, won, tied, lost, i) for minus, lost, i, won, tied in sorted(lines)]

    def champions(self) -> list[str]:
        """The winners of a finished tournament. Players who are level on points share it."""
        if self.knockout:
            winner = self.columns()[-1][0]
            return [] if winner is None or winner == BYE else [self.names[winner]]
        table = self.table()
        return [self.names[line[4]] for line in table if line[0] == table[0][0] > 0]
