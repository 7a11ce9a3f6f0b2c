"""Everywhere that a car can be after so many moves, advanced a move at a time.

This is the clever part of the game, and the desktop's `solver.py` its twin. There is one set of
squares for each speed, and with tight steering for each heading too. A set is a long integer, so
one shift moves all its cars at once, in C. Only a band of rows is held, to save heap and time.

A race run backwards obeys the same rules, so a front can as well spread from the finish.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track
    from pencil.core.table import Slices

    Move = tuple[int, int, int, int]  # heading, length, and the x and y where it ends
    # Bounds on one move: its top row, the row below its lowest, and its least and greatest length.
    Gate = tuple[int, int, int, int]

_TALL = 40  # rows, above which one speed is work enough for a slice
_EAST = 2  # and the next three headings are the others that lead to higher squares


class Front:
    def __init__(self, track: Track, tight: bool, moves: list[Move]) -> None:
        self.track = track
        self.ways = 8 if tight else 1  # sets for each speed
        rows = [move[3] for move in moves] or [0]
        self.top, self.foot = min(rows), max(rows) + 1  # bit 0 is in row `top`; `foot` lies outside
        # By the length of the last move, then by its heading. Speeds with no car are left out.
        self.sets: dict[int, list[int]] = {}
        self.squares = 0  # all the sets together
        for heading, length, x, y in moves:
            bit = 1 << (y - self.top) * track.stride + x
            self.sets.setdefault(length, [0] * self.ways)[heading % self.ways] |= bit
            self.squares |= bit

    def leads_to(self, x: int, y: int, heading: int, length: int) -> bool:
        """Whether a car of the front stands on that square, and may go on with that move."""
        sets = self._ready(length, self.sets.get(length - 1), self.top)
        square = (y - self.top) * self.track.stride + x
        return square >= 0 and sets[heading % self.ways] >> square & 1 == 1

    def size(self) -> int:
        """Bytes enough for a set, even if it is moved up by a few bits."""
        return (self.foot - self.top) * self.track.stride // 8 + 2

    def rows(self, squares: int) -> tuple[int, int]:
        """The top row of a set that is not empty, and the row below its lowest."""
        stride = self.track.stride
        # The VM lacks `bit_length`.
        data = squares.to_bytes(self.size(), "little").rstrip(b"\0")
        first = len(data) - len(data.lstrip(b"\0"))
        low, high = first * 8, len(data) * 8 - 1
        while not data[first] >> (low & 7) & 1:
            low += 1
        while not data[-1] >> (high & 7):
            high -= 1
        return self.top + low // stride, self.top + high // stride + 1

    def advance(self, gate: Gate) -> Slices[None]:
        """Make every move that keeps within `gate`."""
        top, foot, shortest, longest = gate
        sets, lanes, stride = self.sets, self._lanes(top, foot), self.track.stride
        slower, squares = None, 0
        for length in range(1, longest + 1):
            moved = None
            if length >= shortest:
                moved = self._slide(self._ready(length, slower, top), lanes, length)
            # In place, since two whole fronts would not fit the heap.
            slower = sets.pop(length, None)
            if moved and any(moved):
                sets[length] = moved
                for one in moved:
                    squares |= one
            if not _lengthen(lanes, stride):
                break
            if self.ways > 1 or foot - top > _TALL or not length % 2:
                yield
        for speed in [speed for speed in sets if speed > length]:
            del sets[speed]
        self.top, self.foot, self.squares = top, foot, squares

    def run_in(self, gate: Gate, back: bool) -> Slices[bool]:
        """Whether a move within `gate` takes some car to the finish.

        With `back`, an empty front becomes all such moves instead, each driven in reverse.
        """
        top, foot, shortest, longest = gate
        track, ways = self.track, self.ways
        lanes = self._lanes(top, foot)
        line = [track.finishes << (track.rows - 1 - top) * track.stride] * ways
        near = [0] * ways  # from where the line is reached or overshot, by reversed heading
        for length in range(1, longest + 1):
            near = [a | b for a, b in zip(near, self._slide(line, lanes, length))]
            if length >= shortest and back:
                self.top, self.foot, self.sets[length] = top, foot, near
                for one in near:
                    self.squares |= one
            elif length >= shortest:
                ready = self._ready(length, self.sets.get(length - 1), top)
                if any(ready[way] & near[(way ^ 4) % ways] for way in range(ways)):
                    return True
            _lengthen(lanes, track.stride)
            yield
        return False

    def _ready(self, length: int, slower: list[int] | None, top: int) -> list[int]:
        """By heading, the cars that may make a move of `length`, with bit 0 in row `top`."""
        ready = [0] * self.ways
        for sets in (slower, self.sets.get(length), self.sets.get(length + 1)):
            if sets:
                ready = [a | b if a and b else a or b for a, b in zip(ready, sets)]
        if shift := (top - self.top) * self.track.stride:
            ready = [one >> shift if shift > 0 else one << -shift for one in ready]
        if self.ways > 1:
            ready = [ready[way - 1] | ready[way] | ready[way - 7] for way in range(8)]
        return ready

    def _lanes(self, top: int, foot: int) -> list[int]:
        """For E, SE, S and SW: the squares of those rows from which one step is safe."""
        stride = self.track.stride
        road = self.track.band(top, foot)
        east, south = road >> 1, road >> stride
        return [
            road & east,
            road & south >> 1 & (east | south),
            road & south,
            road & road >> stride - 1 & (road << 1 | south),
        ]

    def _slide(self, ready: list[int], lanes: list[int], length: int) -> list[int]:
        """Where the `ready` cars land, given the `lanes` that are clear for `length`."""
        ways, stride = self.ways, self.track.stride
        moved = [0] * ways
        for heading, step in enumerate((1, stride + 1, stride, stride - 1), _EAST):
            if lane := lanes[heading - _EAST]:
                if cars := ready[heading % ways] & lane:
                    moved[heading % ways] |= cars << step * length
                if cars := ready[(heading ^ 4) % ways] >> step * length & lane:
                    moved[(heading ^ 4) % ways] |= cars
        return moved


def _lengthen(lanes: list[int], stride: int) -> bool:
    """Keep the lanes that are clear for one more step. Returns whether there are any."""
    for index, step in enumerate((1, stride + 1, stride, stride - 1)):
        if lane := lanes[index]:
            lanes[index] = lane & lane >> step
    return any(lanes)
