"""The rules of Motor Racing."""

from __future__ import annotations

from binascii import crc32

from games.racing.track import ACROSS, DOWN, FINISH, along, read_line, write_line
from pencil.core.catalog import load
from pencil.core.game import Game, Option, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.track import Move, Track
    from pencil.core.rng import Rng

MOST_CARS = 6
LONGEST_NAME = 12  # of a track
MOST_MOVES = 200  # of one car
RETIRED = "retired"
RANDOM, LOTS = "random", 10_000  # `random 0` to `random 9999`
NAMES = ("meadow", "snake", "hairpins", "harbour", "speedway", "mountain")
STEERINGS = ("free", "tight", "vector")
# The last track's text, cars, name and squares. Set-up, undo, a review and the link's audit all
# start the same match over.
_last_read: list[Any] = []


class Car:
    """It drives by the compass, with free or `tight` steering. `vector.py` has the other kind."""

    def __init__(self, x: int, y: int, heading: int, tight: bool) -> None:
        self.x, self.y, self.tight = x, y, tight
        self.heading, self.speed = heading, 0  # of its last move
        self.moves = 0
        self.fate = ""  # how its race ended: CRASH, FINISH or RETIRED
        self.trail = bytearray((x, y))  # x and y at the start, and after each move

    def lengths(self) -> tuple[int, ...]:
        speed = self.speed
        return (2,) if self.moves == 1 else (speed - 1, speed, speed + 1)[max(2 - speed, 0) :]

    def headings(self) -> list[int]:
        if self.tight and self.moves:
            return [self.heading - 1 & 7, self.heading, self.heading + 1 & 7]
        return list(range(8))

    # What each kind of car does in its own way.

    def read(self, text: str) -> Move:
        return read_line(text)

    def write(self, heading: int, length: int) -> str:
        return write_line(heading, length)

    def reach(self, heading: int, length: int) -> Move:
        """How far across and down a move is aimed."""
        return ACROSS[heading] * length, DOWN[heading] * length

    def choices(self) -> list[Move]:
        lengths = self.lengths()
        return [(heading, length) for heading in self.headings() for length in lengths]

    def check(self, heading: int, length: int) -> None:
        if length not in self.lengths():
            if self.moves < 2:
                rule = ("first move is 1 square", "second move is 2 squares")[self.moves]
                raise Refused(f"the {rule} long")
            allowed = f"{self.lengths()[0]} to {self.speed + 1}"
            raise Refused(f"after a move of {self.speed}, the next must be {allowed} squares long")
        if heading not in self.headings():
            last = write_line(self.heading, self.speed)
            raise Refused(f"with tight steering a car turns at most 45 degrees from {last}")

    def drive(self, track: Track, heading: int, length: int, cars: list[int]) -> tuple[int, str]:
        return track.drive(self.x, self.y, heading, length, cars)

    def take(self, heading: int, length: int) -> None:
        self.heading, self.speed = heading, length


class Rules(Game):
    PLAYERS = (1, MOST_CARS)
    KEEPSAKE = True
    OPTIONS = (
        Option(
            "track",
            NAMES[0],
            NAMES + (RANDOM,),
            free=True,
            editor=True,
            shelf="games.racing.shelf",
        ),
        Option("steering", STEERINGS[0], STEERINGS),
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        # A track that has just been read is not tidied again: that would copy a kilobyte.
        known = _last_read[:2] == [options.get("track"), players]
        super().__init__(players, dict(options, track="") if known else options)
        text = self.options["track"]
        if not known and _last_read[:2] != [text, players]:
            from games.racing.circuits import read_track  # a match in play has no use for it

            _last_read[:] = (text, players) + read_track(text, players)
        self.options["track"] = _last_read[0]  # one copy of it is enough
        self.name: str = _last_read[2]
        track: Track = _last_read[3]
        self.track = track
        self.tight = self.options["steering"] == "tight"
        self.vector = self.options["steering"] == "vector"
        kind: type[Car] = load("games.racing.vector").VectorCar if self.vector else Car
        self.cars = [
            kind(*track.place(at), track.facing, self.tight) for at in track.starts[:players]
        ]

    def needs(self) -> int:
        return 1 + (self.track.novel or self.vector)

    @staticmethod
    def resolve(options: dict[str, str], bots: bool, rng: Rng) -> dict[str, str]:
        if options.get("track") == RANDOM:
            options["track"] = f"{RANDOM} {rng.below(LOTS)}"
        return options

    def others(self, car: Car) -> list[int]:
        """The squares of the running cars that `car` could hit."""
        stride = self.track.stride
        return [c.y * stride + c.x for c in self.cars if not (c.fate or c is car)]

    def outcome(self, car: Car, *move: int) -> tuple[int, int, str]:
        """Where a move would end, and its answer. A crash may end just off the sheet."""
        steps, answer = car.drive(self.track, move[0], move[1], self.others(car))
        if not answer and car.moves + 1 == MOST_MOVES:
            answer = RETIRED
        across, down = car.reach(*move)
        length = max(abs(across), abs(down))
        return car.x + along(across, steps, length), car.y + along(down, steps, length), answer

    def check(self, text: str) -> str:
        car = self.cars[self.turn - 1]
        move = car.read(text)
        car.check(*move)
        return car.write(*move)

    def apply(self, move: str, replies: list[str]) -> str:
        car = self.cars[self.turn - 1]
        made = car.read(move)
        x, y, car.fate = self.outcome(car, *made)
        car.take(*made)
        car.x, car.y = max(x, 0), max(y, 0)
        car.moves += 1
        car.trail.append(car.x)
        car.trail.append(car.y)
        if car.fate == FINISH:
            self.finish(self.turn)
        else:
            self._pass_turn()
        return car.fate

    def _pass_turn(self) -> None:
        for ahead in range(self.players):
            index = (self.turn + ahead) % self.players
            if not self.cars[index].fate:
                self.turn = index + 1
                return
        self.finish()

    def resign(self, seat: int) -> None:
        self.cars[seat - 1].fate = RETIRED
        if seat == self.turn:
            self._pass_turn()

    def is_out(self, seat: int) -> bool:
        return self.cars[seat - 1].fate not in ("", FINISH)

    def feat(self, seat: int) -> tuple[str, int] | None:
        car, name = self.cars[seat - 1], self.name
        if car.fate != FINISH:
            return None
        if name != self.options["track"]:  # a track of one's own may be redrawn under its name
            track = self.track
            lines = repr(track.starts + track.finishes).encode() if track.novel else b""
            name += f" #{crc32(track.bits, crc32(lines)) % 1000}"
        return name + " tight" * self.tight + " vector" * self.vector, car.moves
