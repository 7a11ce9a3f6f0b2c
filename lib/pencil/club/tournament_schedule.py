"""A tournament's fixtures and standings, worked out from the players and the results so far."""

from __future__ import annotations

import json

from games import GAMES
from pencil.core import catalog
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FEWEST, MOST = 3, 8
MIX = ""  # in place of a game
FIRST, SECOND, TIE = "1", "2", "="
BYE = -1
GAVE_UP = 10_000  # in place of a feat's count, and worse than any
# A knockout's first round. The places beyond the last player are byes, which never meet.
_BRACKET = (0, 7, 3, 4, 1, 6, 2, 5)


class Schedule:
    """A player is an index into `names`, which is in a random order."""

    def __init__(self, names: list[str], knockout: bool, game: str, seed: int) -> None:
        self.names, self.knockout, self.game, self.seed = names, knockout, game, seed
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
        return json.dumps(terms + state + self.last, separators=(",", ":"))

    @staticmethod
    def read(text: str) -> Schedule:
        facts = json.loads(text)
        schedule = Schedule(*facts[:4])
        schedule.results, schedule.played, schedule.leg = facts[4:7]
        schedule.last = facts[7:]
        return schedule

    def columns(self) -> list[list[int | None]]:
        """A knockout's players, round by round to the winner; None where that is not yet known."""
        count, results = len(self.names), list(self.results)
        places = [place for place in _BRACKET if place < (4 if count < 5 else 8)]
        columns: list[list[int | None]] = [[place if place < count else BYE for place in places]]
        while len(last := columns[-1]) > 1:
            columns.append([])
            for at in range(0, len(last), 2):
                if last[at + 1] == BYE:
                    columns[-1].append(last[at])
                else:
                    columns[-1].append(last[at + (results.pop(0) == SECOND)] if results else None)
        return columns

    def fixtures(self) -> list[tuple[int, int, int]]:
        """The round and the two players of each, as far as they are known."""
        if self.knockout:
            pairs = [
                (number, column[at], column[at + 1])
                for number, column in enumerate(self.columns()[:-1])
                for at in range(0, len(column), 2)
            ]
            return [(n, a, b) for n, a, b in pairs if a is not None and b is not None and b != BYE]
        # The circle method, with the first move shared out as evenly as it can be.
        count, found = len(self.names), []
        circle = count - 1 | 1
        for number in range(circle):
            for step in range(circle // 2 + 1):
                a, b = (number + step) % circle, (number - step) % circle if step else circle
                if b < count:
                    found.append((number, a, b) if (step or number) % 2 else (number, b, a))
        return found

    def next(self) -> tuple[int, int, int] | None:
        """The round and the two players of the fixture that is due, or None at the end."""
        later = self.fixtures()[len(self.results) :]
        return later[0] if later else None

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
        self.last = [self.fixtures()[len(self.results)][1:], totals, legs, title]
        self.leg = []
        lead = self._lead()
        if lead or not self.knockout:
            self.results += TIE if not lead else FIRST if lead > 0 else SECOND

    def _lead(self) -> int:
        """The first player's lead in the last fixture. With a leg each, the lower feat leads."""
        _, totals, legs, _ = self.last
        return int(totals[0] - totals[1] or (totals[3] - totals[2]) * (legs > 1))

    @property
    def replaying(self) -> bool:
        """Whether the fixture that is due is the replay of a tie in a knockout."""
        return bool(self.knockout and self.last) and not self._lead()

    def verdict(self) -> tuple[str, str]:
        """Who won the last fixture; and why, or what follows, where that is not plain."""
        players, totals, legs, title = self.last
        lead = self._lead()
        if not lead:
            return (
                "A tie!",
                "Level, so you play again." if self.knockout else "Level: a point each.",
            )
        winner, loser = players if lead > 0 else (players[1], players[0])
        fewer, more = sorted(totals[2:])
        if legs == 1:
            why = ""
        elif totals[0] != totals[1]:
            why = "Won both halves." if max(totals[:2]) == legs else "Won more halves."
        elif more >= GAVE_UP:
            why = f"One each, but {self.names[loser]} gave up."
        else:
            why = f"{title[:1].upper()}{title[1:]}: {fewer} to {more}."
        return f"{self.names[winner]} wins!", why

    def table(self) -> list[tuple[int, int, int, int, int]]:
        """A round robin's points, wins, ties, losses and player, from the top down."""
        rows = [[0, 0, 0] for _ in self.names]
        for (_, a, b), result in zip(self.fixtures(), self.results):
            rows[a][(FIRST, TIE, SECOND).index(result)] += 1
            rows[b][(SECOND, TIE, FIRST).index(result)] += 1
        lines = [(2 * won + tied, won, tied, lost, i) for i, (won, tied, lost) in enumerate(rows)]
        return sorted(lines, key=lambda line: (-line[0], line[3], line[4]))

    def champions(self) -> list[str]:
        """The winners of a finished tournament. Players who are level on points share it."""
        if self.knockout:
            return [self.names[self.columns()[-1][0] or 0]]
        table = self.table()
        return [self.names[line[4]] for line in table if line[0] == table[0][0]]
