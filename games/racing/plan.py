"""A solo race's par: the fewest moves in which a lone car can finish.

A front is everywhere that a car can be after so many moves. This is the clever part of the game,
and the desktop's `solver.py` is its plain twin. There is one set of squares for each speed, and
with tight steering for each heading too. A set is a long integer, so one shift moves all its cars
at once, in C. Only a band of rows is held, to save heap and time.
"""

from __future__ import annotations

from games.racing.rules import MOST_MOVES, NAMES, RANDOM, STEERINGS
from games.racing.track import ACROSS, DOWN, FINISH
from pencil.core.catalog import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from pencil.core.table import Slices

ROOM = 12_000  # bytes that a front may take on the badge
# Unless steering is free, a whole front seldom fits. On a random track it costs no move to close
# the road behind the leaders after so many moves; the tests hold that against the whole front.
AGE = 4
# Of the built-in tracks, in the order of STEERINGS and then of NAMES.
_PARS = ((13, 14, 22, 23, 17, 33), (15, 17, 35, 31, 19, 52), (26, 28, 49, 44, 30, 78))
_SET_OVERHEAD = 24  # bytes
SLICE = 4000  # bytes of sets worked through between yields


def par(game: Rules, room: int = ROOM) -> Slices[int]:
    """The par of a race for one car, or 0 if there is none or `room` is too little to be sure."""
    name = game.options["track"]
    if name in NAMES:
        return _PARS[STEERINGS.index(game.options["steering"])][NAMES.index(name)]
    made_up = name == game.name and name.startswith(RANDOM)
    age = AGE if made_up and (game.tight or game.vector) else 0
    try:
        return (yield from fewest(game, 1 << 20 if made_up else room, age))
    except MemoryError:  # the race can do without
        return 0


def fewest(game: Rules, room: int, age: int) -> Slices[int]:
    """How many moves a front takes from the first start to the finish, or 0."""
    front: Front = (load("games.racing.vector_plan").VectorFront if game.vector else Front)(
        game, age
    )
    if front.begin():
        return 1
    for made in range(1 if game.vector else 2, MOST_MOVES + 1):
        if not front.squares:
            break
        if (yield from front.step(made, room)):
            return made
    return 0


class Front:
    """With an `age`, the road is closed that many moves after it was first reached."""

    def __init__(self, game: Rules, age: int) -> None:
        self.track, self._age = game.track, age
        self.ways = 8 if game.tight else 1  # sets for each speed
        self.top, self.foot = 0, 0  # bit 0 is in row `top`; `foot` lies outside
        # By the length of the last move, then by its heading. Speeds with no car are left out.
        self.sets: dict[int, list[int]] = {}
        self.squares = 0  # all the sets together
        self.work = 0
        self._seen = [0]  # all the squares that it had been to, after each of the last moves
        self.road = 0  # what is open of the band
        stride = game.track.stride
        self._steps = (1, stride + 1, stride, stride - 1)  # E, SE, S and SW

    def begin(self) -> bool:
        """Make the first move, which has rules of its own. Returns whether that can finish."""
        track = self.track
        x, y = track.place(track.starts[0])
        for heading in range(8):
            _, answer = track.drive(x, y, heading, 1, [])
            if answer == FINISH:
                return True
            if not answer:
                square = (y + DOWN[heading]) * track.stride + x + ACROSS[heading]
                self.sets.setdefault(1, [0] * self.ways)[heading % self.ways] |= 1 << square
                self.squares |= 1 << square
        return False

    def step(self, made: int, room: int) -> Slices[bool]:
        """Make every move. Returns whether one finishes. With too little `room`, no car is left."""
        lengths = range(2 if made == 2 else 1, max(self.sets) + 2)
        yield from self.frame(lengths[-1])
        if (yield from self.finishes(lengths)):
            return True
        self.squares = 0
        if not self.crowded(room):
            yield from self.advance(lengths)
        return False

    def crowded(self, room: int) -> bool:
        return self.size() * sum([self.ways - sets.count(0) for sets in self.sets.values()]) > room

    def flags(self) -> int:
        """The finishes that are in the band."""
        stride, flags = self.track.stride, 0
        for square in self.track.finishes:
            if self.top <= square // stride < self.foot:
                flags |= 1 << square - self.top * stride
        return flags

    def size(self) -> int:
        """The bytes that a set takes."""
        return (self.foot - self.top) * self.track.stride // 8 + _SET_OVERHEAD

    def frame(self, reach: int) -> Slices[None]:
        """Move the band to where moves of up to `reach` may go next."""
        track, seen, stride = self.track, self._seen, self.track.stride
        yield
        held, closed = self.squares << self.top * stride, 0
        if self._age:
            seen.append(seen[-1] | held)
            closed = seen.pop(0) if len(seen) > self._age else 0
            held = seen[-1] ^ closed
        # The VM lacks `bit_length`, and a byte is near enough.
        data = held.to_bytes(len(track.bits), "little").rstrip(b"\0")
        top = max((len(data) - len(data.lstrip(b"\0"))) * 8 // stride - reach, 0)
        self.foot = max(min(len(data) * 8 // stride + 1 + reach, track.rows), top)
        self.road = track.band(top, self.foot) & ~(closed >> top * stride)
        shift, self.top = (top - self.top) * stride, top
        for sets in self.sets.values() if shift else ():
            for way, one in enumerate(sets):
                if one:
                    sets[way] = one >> shift if shift > 0 else one << -shift
        yield

    def advance(self, lengths: range) -> Slices[None]:
        """Make every move of those lengths that keeps within the band."""
        sets, lanes = self.sets, self._lanes()
        slower, squares = None, 0
        for length in range(1, lengths[-1] + 1):
            moved = None
            if length in lengths:
                moved = self._slide(self._ready(length, slower), lanes, length)
            # In place, since two whole fronts would not fit the heap.
            slower = sets.pop(length, None)
            if moved and any(moved):
                sets[length] = moved
                for one in moved:
                    if one:
                        squares |= one
            if length == lengths[-1] or not self._lengthen(lanes):
                break
            if self.work > SLICE:
                self.work = 0
                yield
        for speed in [speed for speed in sets if speed > length]:
            del sets[speed]
        self.squares = squares

    def finishes(self, lengths: range) -> Slices[bool]:
        """Whether a move of those lengths takes some car to the line, or over it."""
        ways, flags = self.ways, self.flags()
        if not flags:
            return False
        line, lanes = [flags] * ways, self._lanes()
        near = [0] * ways  # from where the line is within reach, by reversed heading
        for length in range(1, lengths[-1] + 1):
            near = list(map(either, near, self._slide(line, lanes, length)))
            if length in lengths:
                ready = self._ready(length, self.sets.get(length - 1))
                if any(ready[way] & near[(way ^ 4) % ways] for way in range(ways)):
                    return True
            self._lengthen(lanes)
            yield
        return False

    def _ready(self, length: int, slower: list[int] | None) -> list[int]:
        """By heading, the cars that may make a move of `length`."""
        ready = [0] * self.ways
        for sets in (slower, self.sets.get(length), self.sets.get(length + 1)):
            if sets:
                ready = list(map(either, ready, sets))
        if self.ways > 1:
            turned = [0] * 8
            for way in range(0, 8, 2):  # two headings share two of the three that lead to them
                both = either(ready[way], ready[way + 1])
                turned[way] = either(both, ready[way - 1])
                turned[way + 1] = either(both, ready[way - 6])
            return turned
        return ready

    def _lanes(self) -> list[int]:
        """For each of `_steps`: the squares of the band from which that step is safe."""
        road, stride = self.road, self.track.stride
        east, south = road >> 1, road >> stride
        return [
            road & east,
            road & south >> 1 & (east | south),
            road & south,
            road & road >> stride - 1 & (road << 1 | south),
        ]

    def _lengthen(self, lanes: list[int]) -> bool:
        """Keep the lanes that are clear for one more step. Returns whether there are any."""
        for index in range(4):
            if lane := lanes[index]:
                lanes[index] = lane & lane >> self._steps[index]
        return any(lanes)

    def _slide(self, ready: list[int], lanes: list[int], length: int) -> list[int]:
        """Where the `ready` cars land, given the `lanes` that are clear for `length`."""
        ways, count = self.ways, 2
        moved = [0] * ways
        for index in range(4):
            if lane := lanes[index]:
                step, there, back = (
                    self._steps[index] * length,
                    (index + 2) % ways,
                    (index + 6) % ways,
                )
                count += 2
                if ready[there]:
                    count += 3 + ways // 2
                    if cars := ready[there] & lane:
                        moved[there] = either(moved[there], cars << step)
                if ready[back]:
                    count += 3 + ways // 2
                    moved[back] = either(moved[back], ready[back] >> step & lane)
        self.work += count * (self.size() + 40)
        return moved


def either(one: int, other: int) -> int:
    """The union of two sets. Even `| 0` copies a long integer."""
    return one | other if one and other else one or other
