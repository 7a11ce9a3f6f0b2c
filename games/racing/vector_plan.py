"""The front of `plan.py` for vector steering, with a set of squares for each speed."""

from __future__ import annotations

from games.racing.plan import SLICE, Front, either
from games.racing.track import along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from pencil.core.table import Slices

_STRAIGHT = 13  # the place in a list of no speed across; no sheet has room for a car to gain 12


class VectorFront(Front):
    """`sets` is by the speed down, and then by the speed across."""

    def __init__(self, game: Rules, age: int) -> None:
        super().__init__(game, age)
        self.ways = 2 * _STRAIGHT + 1

    def begin(self) -> bool:
        self.squares = 1 << self.track.starts[0]
        self.sets[0] = [self.squares * (way == _STRAIGHT) for way in range(self.ways)]
        return False

    def step(self, made: int, room: int) -> Slices[bool]:
        sets, ways, none = self.sets, self.ways, [0] * self.ways
        first, last = min(sets) - 1, max(sets) + 1
        yield from self.frame(max(-first, last))
        self.squares, flags, slower = 0, self.flags(), none
        if self.crowded(room):
            return False
        for down in range(first, last + 1):
            # In place, since two whole fronts would not fit the heap.
            ready = list(map(either, slower, sets.get(down + 1, none)))
            slower = sets.pop(down, none)
            ready = list(map(either, ready, slower))
            moved = [0] * ways
            for way in range(1, ways - 1):
                across, cars = way - _STRAIGHT, either(ready[way - 1], ready[way + 1])
                if (cars := either(cars, ready[way])) and (across or down):
                    cars = self._follow(cars, across, down, flags)
                    if cars < 0:
                        return True
                    moved[way], self.squares = cars, either(self.squares, cars)
                if self.work > SLICE:
                    self.work = 0
                    yield
            if any(moved):
                sets[down] = moved
        return False

    def _follow(self, cars: int, across: int, down: int, flags: int) -> int:
        """Where those that do not crash land, or -1 if any finishes."""
        road, stride, steps = self.road, self.track.stride, max(abs(across), abs(down))
        for step in range(1, steps + 1):
            x = along(across, step, steps) - along(across, step - 1, steps)
            y = (along(down, step, steps) - along(down, step - 1, steps)) * stride
            if x and y:  # by way of either corner
                cars = _shifted(_shifted(cars, x) & road, y) | _shifted(_shifted(cars, y) & road, x)
            else:
                cars = _shifted(cars, x + y)
            cars &= road
            self.work += (10 if x and y else 3) * (self.size() + 40)
            if not cars:
                break
            if flags and cars & flags:
                return -1
        return cars


def _shifted(squares: int, by: int) -> int:
    return squares << by if by > 0 else squares >> -by
