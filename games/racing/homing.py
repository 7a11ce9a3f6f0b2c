"""The fewest moves in which a lone car can finish, from every position of a race at once.

The search runs backwards from the finish. For each pace it keeps the squares from which a car that
arrives at that pace is home within so many moves. A pace is what binds the next move: the last
move's steps across and down, or with free steering just its length. A set of squares is a long
integer while it is worked on, and otherwise only the bytes that are not zero.
"""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from pencil.core.table import Slices

    Pace = tuple[int, int]
    Squares = tuple[int, bytes]  # how many bytes of zeros come first, and the rest

# Without plenty of room, speeds above this are left out unless a car came near them. On the badge's
# own tracks they save no move; the tests hold that against the whole search.
_FASTEST, _PLENTY = 16, 1 << 20
_OVERHEAD = 96  # bytes, of a set that is kept: its pace, its pair, and their places in the tables


class Homing:
    """`top` is the fastest that any car went."""

    def __init__(self, game: Rules, top: int, room: int) -> None:
        track = self._track = game.track
        self._steering = game.options["steering"]
        self._road = track.road()
        self._line = sum([1 << square for square in track.finishes])
        self._sets: dict[Pace, Squares] = {}
        self._older: dict[Pace, Squares] = {}  # as they were a round ago
        self._fresh: list[Pace] = []  # the paces whose sets grew in the last round
        self.moves = 0  # within how many the sets' cars are home
        self._steps = (1, track.stride - 1, track.stride, track.stride + 1)  # E, SW, S and SE
        self._room, longest = room, 0
        for step in self._steps:
            run, length = self._road, 0
            while run:
                run, length = run & run >> step, length + 1
            longest = max(longest, length)
        self._fastest = longest if room > _PLENTY else min(longest, max(top + 4, _FASTEST))
        if self._steering == "vector":  # a car takes 1 + 2 + ... squares to get up to speed
            self._fastest = 1
            while self._fastest * (self._fastest + 1) // 2 < max(track.rows, track.columns):
                self._fastest += 1

    def _pace(self, across: int, down: int) -> Pace:
        return (0, _speed((across, down))) if self._steering == "free" else (across, down)

    def _near(self, pace: Pace) -> list[Pace]:
        """The paces that may follow `pace`, which are also those that it may follow."""
        speed = _speed(pace)
        speeds = range(max(speed - 1, 1), speed + 2)
        if self._steering == "free":
            return [(0, each) for each in speeds]
        if self._steering == "vector":
            return [(pace[0] + i % 3 - 1, pace[1] + i // 3 - 1) for i in range(9)]
        way = list(zip(ACROSS, DOWN)).index((pace[0] // speed, pace[1] // speed))
        ways = (way - 1, way, way - 7)
        return [(ACROSS[way] * each, DOWN[way] * each) for way in ways for each in speeds]

    def _opening(self) -> Slices[list[Pace]]:
        """Every pace that can cross the line."""
        paces, seen = [(0, 1)], {(0, 1)}
        for pace in paces:
            yield
            for near in self._near(pace):
                if near not in seen and 0 < _speed(near) <= self._fastest:
                    seen.add(near)
                    paces.append(near)
            if _OVERHEAD * len(paces) > self._room // 2:
                raise MemoryError
        return paces

    def _lane(self, across: int, down: int) -> int:
        """The squares from which one step is safe."""
        road, down = self._road, down * self._track.stride
        lane = road & _shifted(road, across + down)
        return lane & (_shifted(road, across) | _shifted(road, down)) if across and down else lane

    def _trace(self, squares: int, across: int, down: int) -> Slices[int]:
        """From where a move ends on one of `squares`, or in the first round crosses the line."""
        steps = _speed((across, down))
        for step in range(steps, 0, -1):
            if not self.moves:
                squares |= self._line
            x = along(across, step, steps) - along(across, step - 1, steps)
            y = along(down, step, steps) - along(down, step - 1, steps)
            squares = _shifted(squares, x + y * self._track.stride) & self._lane(x, y)
            if not squares and (self.moves or self._steering != "vector"):
                break
            if not step & 7:
                yield
        return squares

    def _slide(self, squares: int, pace: Pace, lanes: list[int]) -> int:
        """`_trace` for straight moves, given the squares from which each way is clear so far."""
        speed, found = _speed(pace), 0
        aim = pace[0] + pace[1] * self._track.stride if self._steering == "tight" else 0
        for step, lane in zip(self._steps, lanes):
            if lane and aim in (0, step * speed):
                found |= squares >> step * speed & lane
            if lane and aim in (0, -step * speed):
                found |= (squares & lane) << step * speed
        return found

    def holds(self, x: int, y: int, across: int, down: int, sooner: bool = False) -> bool:
        """Whether a car that came to (x, y) so is home within `moves`, or if `sooner` one fewer."""
        pace = self._pace(across, down)
        skipped, data = (self._older if sooner else self._sets).get(pace, (0, b""))
        square = y * self._track.stride + x
        at = (square >> 3) - skipped
        return 0 <= at < len(data) and data[at] >> (square & 7) & 1 == 1

    def widen(self) -> Slices[bool]:
        """Allow one more move. Returns whether that brings any new car home.

        Raises MemoryError if the sets outgrow their room.
        """
        older, self._older = self._older, {}  # only the cars that are new need be followed
        grown, speed = dict(self._sets), 1
        lanes = [self._lane(across, 1 if i else 0) for i, across in enumerate((1, -1, 0, 1))]
        for pace in sorted(self._fresh if self.moves else (yield from self._opening()), key=_speed):
            ends = _unpacked(self._sets.get(pace)) ^ _unpacked(older.pop(pace, None))
            if self.moves and self._steering != "vector":
                while speed < _speed(pace):
                    lanes = [lane & lane >> step for step, lane in zip(self._steps, lanes)]
                    speed += 1
                starts = self._slide(ends, pace, lanes)
            elif self._steering == "free":
                starts = 0
                for across, down in zip(ACROSS, DOWN):
                    starts |= yield from self._trace(0, across * pace[1], down * pace[1])
                    yield
            else:
                starts = yield from self._trace(ends, *pace)
            yield
            for earlier in self._near(pace) if starts else ():
                known = _unpacked(grown.get(earlier))
                if 0 < _speed(earlier) <= self._fastest and (more := starts | known) != known:
                    data = more.to_bytes(len(self._track.bits), "little").rstrip(b"\0")
                    rest = data.lstrip(b"\0")
                    grown[earlier] = len(data) - len(rest), rest
        self._fresh = [pace for pace in grown if grown[pace] is not self._sets.get(pace)]
        self._older, self._sets = self._sets, grown
        self.moves += 1
        if 2 * sum([_OVERHEAD + len(data) for _, data in grown.values()]) > self._room:
            raise MemoryError
        return bool(self._fresh)


def _speed(pace: Pace) -> int:
    return max(abs(pace[0]), abs(pace[1]))


def _shifted(squares: int, step: int) -> int:
    """The squares from which `step` leads to one of `squares`."""
    return squares >> step if step > 0 else squares << -step


def _unpacked(squares: Squares | None) -> int:
    return int.from_bytes(squares[1], "little") << 8 * squares[0] if squares else 0
