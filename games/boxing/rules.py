"""The rules of Boxing."""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused, number
from pencil.core.grid import Grid

# A ring is 16 bytes: the number in each square, row by row, with 0 for S.
RING = Grid(4, 4)
CORNERS = (0, 3, 12, 15)
BELL = "bell"
_NO_LIMIT = "any"


def label(value: int) -> str:
    return str(value) if value else "S"


class Boxer:
    """One ring once it is shown, and the pencil line on it."""

    def __init__(self, ring: bytes, diagonals: bool) -> None:
        self.ring = ring
        self.diagonals = diagonals
        self._near = [  # by number: its neighbours
            bytes([ring[near] for near in RING.around(self.square(value), diagonals)])
            for value in range(16)
        ]
        self.trail = [0]  # the numbers visited, from S on
        self.drawn = [0] * 16  # by number: a bit for each number that a line joins it to

    def square(self, value: int) -> int:
        return self.ring.find(bytes((value,)))

    def neighbours(self, value: int) -> list[int]:
        return list(self._near[value])

    def exits(self, value: int) -> list[int]:
        """The numbers that a new line from `value` may reach, in reading order."""
        return [to for to in self.neighbours(value) if to and not self.drawn[value] >> to & 1]

    def punches(self) -> list[int]:
        """The numbers that the pencil may go to now."""
        return self.exits(self.trail[-1])

    def punch(self, to: int) -> None:
        here = self.trail[-1]
        self.drawn[here] |= 1 << to
        self.drawn[to] |= 1 << here
        self.trail.append(to)


class Rules(Game):
    SECRET = "ring"
    OPTIONS = (
        Option("lead", "starter", ("starter", "alternate"), ("first boxer", "take turns")),
        Option("diagonals", "yes", ("yes", "no")),
        Option("rounds", _NO_LIMIT, (_NO_LIMIT, "5", "9", "12", "15"), free=True),
        Option("minutes", _NO_LIMIT, (_NO_LIMIT, "1", "2", "3", "5"), free=True),
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.diagonals = self.options["diagonals"] == "yes"
        self.alternate = self.options["lead"] == "alternate"
        self.rounds = self._limit("rounds")
        self.minutes = self._limit("minutes")
        self.timed = self.minutes > 0
        self.boxers: list[Boxer] = []  # by seat - 1
        self.taken: list[int] = []  # the seat that took each round
        self.lead = 0  # the number led in the round in play, or 0 between rounds

    def _limit(self, key: str) -> int:
        """The agreed number of rounds or minutes, or 0 if there is none."""
        if self.options[key] == _NO_LIMIT:
            return 0
        limit = number(self.options[key], 1, 999, key)
        self.options[key] = str(limit)
        return limit

    def score(self, seat: int) -> int:
        return self.taken.count(seat)

    def leader(self, played: int) -> int:
        """The seat that leads once so many rounds have been played."""
        return 1 + played % 2 if self.alternate else 1

    def read_secret(self, seat: int, text: str) -> bytes:
        rows = [row.split() for row in text.upper().replace(",", " ").split("/")]
        if [len(row) for row in rows] not in ([4, 4, 4, 4], [16]):
            raise Refused("a ring is four rows of four squares, with / between the rows")
        ring = [
            0 if word == "S" else number(word, 1, 15, "each square but S")
            for row in rows
            for word in row
        ]
        missing = [value for value in range(16) if value not in ring]
        if missing:
            repeated = max(ring, key=ring.count)
            raise Refused(f"the ring repeats {label(repeated)} and lacks {label(missing[0])}")
        if ring.index(0) not in CORNERS:
            raise Refused("S must be in a corner")
        return bytes(ring)

    def write_secret(self, secret: bytes) -> str:
        return " / ".join(" ".join(map(label, secret[at : at + 4])) for at in range(0, 16, 4))

    def opening(self, seat: int, secret: bytes) -> str:
        return self.write_secret(secret)

    def open(self, seat: int, said: str) -> str:
        self.boxers.append(Boxer(self.read_secret(seat, said), self.diagonals))
        return ""

    def timeout(self, seconds: int) -> str:
        return BELL if self.minutes and not self.lead and seconds >= 60 * self.minutes else ""

    def check(self, text: str) -> str:
        if text.lower() == BELL:
            if not self.minutes:
                raise Refused("there is no bell in a bout without agreed minutes")
            if self.lead:
                raise Refused("the round must be finished before the bell")
            return BELL
        if text.upper() == "S":
            raise Refused("no line may return to S")
        boxer, to = self.boxers[self.turn - 1], number(text, 1, 15, "a move")
        here = boxer.trail[-1]
        if to == here:
            raise Refused(f"the pencil is on {to} already")
        if to not in boxer.neighbours(here):
            raise Refused(f"{to} is not next to {label(here)}")
        if to not in boxer.punches():
            raise Refused(f"{here} and {to} are joined already")
        return str(to)

    def apply(self, move: str, replies: list[str]) -> str:
        if move == BELL:
            self._decide()
            return ""
        seat, to = self.turn, int(move)
        self.boxers[seat - 1].punch(to)
        if not self.lead:
            self.lead, self.turn = to, 3 - seat
            return ""
        self.taken.append(seat if to > self.lead else 3 - seat)
        self.lead, self.turn = 0, self.leader(len(self.taken))
        if len(self.taken) == self.rounds or not all(boxer.punches() for boxer in self.boxers):
            self._decide()
        return f"round {self.taken[-1]}"

    def _decide(self) -> None:
        self.finish(*[seat for seat in (1, 2) if self.score(seat) >= self.score(3 - seat)])

    def feat(self, seat: int) -> tuple[str, int] | None:
        won = self.winners == (seat,) and self.score(seat) > self.score(3 - seat)
        return ("fewest rounds lost", self.score(3 - seat)) if won else None
