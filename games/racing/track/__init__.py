"""A track, and a car that drives over it.

Squares are numbered row by row. Each row ends in one extra wall, so that a step off either side
meets a wall like any other. A set of squares is one long integer with a bit for each.

Tracks are made by `loader`, `generator`, `packing` and `drawn_road`. `library` lists the owner's,
`text_file` and `blank_walls` read their files, and `viewport` draws one.
"""

from __future__ import annotations

from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Road = int | bytearray  # a set of squares, or its bytes from the lowest
    Move = tuple[int, int]  # a heading and a length; with vector steering, across and down

MOST_COLUMNS, MOST_ROWS = 64, 128
ROAD_COLUMNS = 32  # the widest sheet for a road that is laid with a brush
MOST_CARS = 6
LONGEST_NAME = 12
NAMES = ("meadow", "snake", "hairpins", "harbour", "speedway", "mountain")  # the built-in tracks
RANDOM, LOTS = "random", 10_000  # `random 0` to `random 9999`

# Headings, clockwise. `heading ^ 4` is the opposite one.
HEADINGS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_SPELLED = (b"N", b"NE", b"E", b"SE", b"S", b"SW", b"W", b"NW")
ACROSS = (0, 1, 1, 1, 0, -1, -1, -1)
DOWN = (-1, -1, 0, 1, 1, 1, 0, -1)
SOUTH = 4

CRASH, FINISH = "crash", "finish"


def read_line(text: str) -> tuple[int, int]:
    """The heading and length of a line written as `SE2`."""
    data = text.encode().upper().replace(b" ", b"")  # new strings are slow on the badge
    letters = data.rstrip(b"0123456789")
    if letters not in _SPELLED or not 0 < len(data) - len(letters) < 4:
        text = text.upper().replace(" ", "")
        raise Refused(f"{text[:12] or 'that'} is not a direction and a length, such as SE2")
    return _SPELLED.index(letters), int(data[len(letters) :])


def write_line(heading: int, length: int) -> str:
    return f"{HEADINGS[heading]}{length}"


def along(offset: int, step: int, steps: int) -> int:
    """`offset * step / steps`, with a half rounded away from zero."""
    gone = (2 * step * abs(offset) + steps) // (2 * steps)
    return gone if offset > 0 else -gone


class Track:
    """`road` is a set of squares. `starts` and `finishes` list theirs in reading order."""

    facing = SOUTH  # the heading of the cars at the start

    def __init__(
        self, columns: int, rows: int, road: Road, starts: Iterable[int], finishes: Iterable[int]
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.stride = columns + 1
        # Kept as bytes, since testing one bit of a long integer copies all of it.
        size = (rows * self.stride + 7) // 8
        self.bits = road.to_bytes(size, "little") if isinstance(road, int) else road
        self.starts, self.finishes = tuple(starts), tuple(finishes)
        # Whether it is unlike the paper game's tracks. Stored best scores depend on this.
        self.freeform = columns > ROAD_COLUMNS or not self.downhill()

    def downhill(self) -> bool:
        """Whether it runs from the top row to the bottom one, as in the paper game."""
        return self.starts[-1] < self.stride <= (self.rows - 1) * self.stride <= self.finishes[0]

    def place(self, square: int) -> tuple[int, int]:
        return square % self.stride, square // self.stride

    def road(self) -> int:
        return int.from_bytes(self.bits, "little")

    def band(self, top: int, foot: int) -> int:
        """The road of some rows, with bit 0 in row `top`."""
        first, count = top * self.stride, (foot - top) * self.stride
        data = self.bits[first >> 3 : (first + count + 7) >> 3]
        return int.from_bytes(data, "little") >> (first & 7) & (1 << count) - 1

    def is_road(self, x: int, y: int) -> bool:
        square = y * self.stride + x
        return (
            0 <= x < self.columns
            and 0 <= y < self.rows
            and (self.bits[square >> 3] >> (square & 7) & 1 == 1)
        )

    def runs(self, y: int, left: int, columns: int) -> list[tuple[int, int]]:
        """The stretches of road in part of a row, right to left: each one's offset and length."""
        first = y * self.stride + left
        row = int.from_bytes(self.bits[first >> 3 : (first + columns + 7) >> 3], "little")
        # In binary, with a wall at each end, the edges can be found by `str.find`, which is quick.
        text = bin((row >> (first & 7) & (1 << columns) - 1 | 2 << columns) << 1)[3:]
        found, end = [], 0
        while (start := text.find("1", end)) > 0:
            end = text.find("0", start)
            found.append((columns + 1 - end, end - start))
        return found

    def drive(self, x: int, y: int, heading: int, length: int, cars: list[int]) -> tuple[int, str]:
        """Follow a move square by square: how many it enters, and CRASH, FINISH or "".

        `cars` holds the squares of the other cars. Results, previews and bots all ask here.
        """
        across, down, bits = ACROSS[heading], DOWN[heading] * self.stride, self.bits
        square, size = y * self.stride + x, self.rows * self.stride
        for step in range(1, length + 1):  # without `is_road`, whose calls are slow
            one, other = square + across, square + down  # the two ways round a diagonal step
            square = one + down
            if not (0 <= square < size and bits[square >> 3] >> (square & 7) & 1) or square in cars:
                return step, CRASH
            if (
                heading & 1
                and not (bits[one >> 3] >> (one & 7) | bits[other >> 3] >> (other & 7)) & 1
            ):
                return step, CRASH
            if square in self.finishes:
                return step, FINISH
        return length, ""


class Car:
    """A car with free or `tight` steering, whose move is a heading and a length."""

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

    # `VectorCar` overrides the rest.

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
