"""The exact search: the fewest moves of a lone car, with any steering.

It is a breadth-first search in which the squares of all the cars that make the same move are one
long integer, so that one shift moves them all, in C. Its plain twin is the desktop's `solver.py`.

A move is a pair, here called its `way` and its `speed`: a heading and a length, or with vectors
across and down. Each may differ by 1 from one move to the next, whichever way time runs. So the one
search goes forwards from the start for par, and backwards from the finish for the coach. With free
steering any heading may follow, and all of them share one set.
"""

from __future__ import annotations

from games.racing.rules import MOST_MOVES
from games.racing.track import along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.racing.rules import Rules
    from pencil.core.table import Slices

_SET_OVERHEAD = 24  # bytes
_SPARE_SETS = 10  # that a sweep holds while it works, besides two copies of one speed's
_SLICE = 4000  # bytes of sets that are worked through between yields


class Search:
    """`sets` has a set of squares for each speed and way. Only a band of rows is held."""

    def __init__(self, game: Rules) -> None:
        self.track, self.vector = game.track, game.vector
        # With vectors, the ways are the speeds across as indices, and one spare between the ends.
        self.ways = 8 if game.tight else 1
        if game.vector:
            self.ways = 2 * top_speed(game.track.columns) + 2
        self.sets: dict[int, list[int]] = {}
        self.top = self._work = 0
        stride = game.track.stride
        self._steps = (1, stride + 1, stride, stride - 1)  # E, SE, S and SW
        self.set_band(0, game.track.rows, 0)

    def set_band(self, top: int, foot: int, closed: int) -> None:
        """Work in the rows from `top` to just above `foot`, without the `closed` squares."""
        track, stride = self.track, self.track.stride
        shift, self.top = (self.top - top) * stride, top
        for sets in self.sets.values() if shift else ():
            for way, one in enumerate(sets):
                sets[way] = _shifted(one, shift)
        self.road = track.band(top, foot) & ~(closed >> top * stride)
        self.set_bytes = (foot - top) * stride // 8 + _SET_OVERHEAD
        self.finishes = 0
        for square in track.finishes:
            if top <= square // stride < foot:
                self.finishes |= 1 << square - top * stride

    def sweep(self, slowest: int, fastest: int, line: bool) -> Iterator[tuple[int, list[int]]]:
        """Each speed, and by way the union of the sets next to it, as they were before the sweep.

        The caller replaces that speed's sets meanwhile, since two copies of all would not fit the
        heap. `line` must be given here if it is to be given to `moved`.
        """
        sets, ways, road, stride = self.sets, self.ways, self.road, self.track.stride
        none = self._crossing = [0] * ways
        if not self.vector:
            # For each of `_steps`: the squares from which a move of `speed` that way is clear.
            east, south = road >> 1, road >> stride
            self._lanes = lanes = [
                road & east,
                road & south >> 1 & (east | south),
                road & south,
                road & road >> stride - 1 & (road << 1 | south),
            ]
        slower = sets.get(slowest - 1, none)
        for speed in range(slowest, fastest + 1):
            same = sets.get(speed, none)
            near = list(map(either, map(either, slower, same), sets.get(speed + 1, none)))
            if ways > 1:
                near = [either(either(near[w - 2], near[w - 1]), near[w]) for w in range(ways)]
                near.append(near.pop(0))
            slower = same
            if not self.vector:
                for index in range(4 * (speed > 1)):
                    if lane := lanes[index]:
                        lanes[index] = lane & lane >> self._steps[index]
                if line:
                    reaching = self._slide([self.finishes] * ways, speed, True)
                    self._crossing = list(map(either, self._crossing, reaching))
            yield speed, near

    def moved(
        self, cars: list[int], speed: int, back: bool, line: bool = False
    ) -> Slices[list[int]]:
        """By way, where `cars` land if they do not crash; or if `back`, where they came from.

        With `line`, instead, the squares from which each move would reach or cross the finish.
        """
        if not self.vector:
            found = self._crossing if line else self._slide(cars, speed, back)
            yield from self._pause()
            return found
        found = [0] * self.ways
        for way in range(1 - self.ways // 2, self.ways // 2):
            if cars[way] and (way or speed):
                found[way] = self._trace(0 if line else cars[way], way, speed, back, line)
                yield from self._pause()
        return found

    def _pause(self) -> Slices[None]:
        if self._work > _SLICE:
            self._work = 0
            yield

    def _slide(self, cars: list[int], length: int, back: bool) -> list[int]:
        """Straight moves, each in one shift."""
        ways, found = self.ways, [0] * self.ways
        for index, lane in enumerate(self._lanes):
            step = self._steps[index] * length
            up, down = (index + 2 + 4 * back) % ways, (index + 6 + 4 * back) % ways
            if lane and cars[up]:
                found[up] = either(found[up], (cars[up] & lane) << step)
            if lane and cars[down]:
                found[down] = either(found[down], cars[down] >> step & lane)
        self._work += (24 + 4 * ways) * (self.set_bytes + 40)
        return found

    def _trace(self, cars: int, across: int, down: int, back: bool, line: bool) -> int:
        """One vector move, a square at a time."""
        road, steps = self.road, max(abs(across), abs(down))
        for step in range(steps, 0, -1) if back else range(steps):
            then = step - 1 if back else step + 1
            x = along(across, then, steps) - along(across, step, steps)
            y = (along(down, then, steps) - along(down, step, steps)) * self.track.stride
            if line:
                cars |= self.finishes
            if x and y:  # by way of either corner
                cars = _shifted(_shifted(cars, x) & road, y) | _shifted(_shifted(cars, y) & road, x)
            else:
                cars = _shifted(cars, x + y)
            cars &= road
            self._work += (10 if x and y else 3) * (self.set_bytes + 40)
            if not (cars or line):
                break
        return cars


def fewest_from_start(game: Rules, room: int, memory: int = 0) -> Slices[int]:
    """The first car's fewest moves, or 0 if it cannot finish or the sets outgrow `room` bytes.

    With `memory`, a square is closed that many moves after it was first reached.
    """
    search = Search(game)
    sets, squares = search.sets, 1 << game.track.starts[0]
    sets[0] = [squares * (not (way and game.vector)) for way in range(search.ways)]
    seen = [0]  # all the squares that cars had been to, after each of the last moves
    for made in range(1, MOST_MOVES + 1):
        slowest, fastest = min(sets) - 1 if game.vector else 1, max(sets) + 1
        _follow(search, squares, max(-slowest, fastest), seen, memory)
        yield
        counts = [len(row) - row.count(0) for row in sets.values()]
        if search.set_bytes * (sum(counts) + 2 * max(counts) + _SPARE_SETS) > room:
            return 0
        squares = 0
        for speed, cars in search.sweep(slowest, fastest, search.finishes != 0):
            sets.pop(speed, None)
            if made == 2 and speed == 1 and not game.vector:  # a second move is 2 squares long
                continue
            if search.finishes:
                crossing = yield from search.moved(cars, speed, True, True)
                if any(one & other for one, other in zip(cars, crossing)):
                    return made
            landed = yield from search.moved(cars, speed, False)
            for one in landed:
                if one:
                    sets[speed], squares = landed, either(squares, one)
        if not game.vector:
            sets.pop(0, None)
        if not squares:
            break
    return 0


def _follow(search: Search, squares: int, reach: int, seen: list[int], memory: int) -> None:
    """Move the band to the rows within `reach` of the cars on `squares`."""
    track, stride = search.track, search.track.stride
    held, closed = squares << search.top * stride, 0
    if memory:
        seen.append(seen[-1] | held)
        closed = seen.pop(0) if len(seen) > memory else 0
        held = seen[-1] ^ closed
    data = held.to_bytes(len(track.bits), "little").rstrip(b"\0")  # there is no `bit_length`
    top = max((len(data) - len(data.lstrip(b"\0"))) * 8 // stride - reach, 0)
    search.set_band(top, max(min(len(data) * 8 // stride + 1 + reach, track.rows), top), closed)


def top_speed(side: int) -> int:
    """With vectors, along one side of a sheet: a car takes 1 + 2 + ... squares to get so fast."""
    speed = 1
    while speed * (speed + 1) // 2 < side:
        speed += 1
    return speed


def either(one: int, other: int) -> int:
    """The union of two sets. Even `| 0` would copy a long integer."""
    return one | other if one and other else one or other


def _shifted(squares: int, by: int) -> int:
    return squares << by if by > 0 else squares >> -by
