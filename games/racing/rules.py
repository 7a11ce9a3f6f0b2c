"""The rules of Motor Racing: turns and results. `track` has the track and how a car moves on it."""

from __future__ import annotations

from binascii import crc32

from games.racing.track import FINISH, LOTS, MOST_CARS, NAMES, RANDOM, Car, along
from pencil.core.game import Game, Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.track import Track
    from pencil.core.rng import Rng

MOST_MOVES = 200  # of one car
RETIRED = "retired"
STEERINGS = ("free", "tight", "vector")
# The track that was read last: its text, number of cars, name and `Track`. Undo, a review and the
# link's audit all start the same match again, and reading is slow.
_last_read: list[Any] = []


class Rules(Game):
    PLAYERS = (1, MOST_CARS)
    KEEPS_REPLAYS = True
    OPTIONS = (
        Option(
            "track",
            NAMES[0],
            NAMES + (RANDOM,),
            free=True,
            editor=True,
            library="games.racing.track.library",
        ),
        Option("steering", STEERINGS[0], STEERINGS),
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        # `Game` tidies each option, which would copy a kilobyte of a track that is already tidy.
        known = _last_read[:2] == [options.get("track"), players]
        super().__init__(players, dict(options, track="") if known else options)
        text = self.options["track"]
        if text == options.get("track"):
            text = options["track"]  # the caller keeps this string, so share it
        if not known and _last_read[:2] != [text, players]:
            from games.racing.track.loader import read_track  # not needed once a match is in play

            _last_read[:] = (text, players) + read_track(text, players)
        self.options["track"] = _last_read[0]  # one copy of it is enough
        self.name: str = _last_read[2]
        track: Track = _last_read[3]
        self.track = track
        self.tight = self.options["steering"] == "tight"
        self.vector = self.options["steering"] == "vector"
        kind = Car
        if self.vector:
            from games.racing.track.vector_car import VectorCar

            kind = VectorCar
        self.cars = [
            kind(*track.place(at), track.facing, self.tight) for at in track.starts[:players]
        ]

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
        if name != self.options["track"]:  # an own track may be redrawn and keep its name
            track = self.track
            lines = repr(track.starts + track.finishes).encode() if track.freeform else b""
            name += f" #{crc32(track.bits, crc32(lines)) % 1000}"
        return name + " tight" * self.tight + " vector" * self.vector, car.moves
