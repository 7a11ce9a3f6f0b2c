"""Finds the moves that lead to the finish soonest, with no table of positions.

`survey` spreads a front from the car until it reaches the line, and keeps only a gate for each
move: four bytes that bound its rows and its length. `quickest` then drives back from the line
through those gates, which is far less work, and sees which first moves it arrives by. The gates
serve for the rest of the race, as long as the car keeps to such moves.
"""

from __future__ import annotations

import gc

from games.racing.rules import MOST_MOVES, Car
from games.racing.track import ACROSS, DOWN, FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Car, Rules
    from games.racing.track import Track
    from pencil.core.table import Slices

    Move = tuple[int, int, int, int]  # heading, length, and the x and y where it ends
    # Bounds on one move: its top row, the row below its lowest, and its least and greatest length.
    Gate = tuple[int, int, int, int]

NO_LIMIT = 255
# About how many bytes a front may take on a badge, real or simulated. The desktop's commands have
# room for any, and so are always exact.
BADGE_ROOM = 8000
ROOM = BADGE_ROOM if hasattr(gc, "mem_free") else 1 << 20
_SET_OVERHEAD = 24  # bytes
_SLACK = 10  # rows that are always kept, besides the longest move each way
CRAWL = 3  # a top speed at which a front is always small


def survey(game: Rules, car: Car, moves: list[Move], limit: int) -> Slices[bytearray]:
    """The gates that follow the best of `moves`, at speeds up to `limit`; empty if hopeless."""
    track, front = game.track, Front(game.track, game.tight, moves)
    # Other cars, and perhaps a link, need heap too; and in traffic no plan is exact for long.
    room = ROOM if game.players == 1 else ROOM * 5 // 8
    gates = bytearray()
    seen = bytearray(len(track.bits) + 2)
    news = bytearray()  # the top and foot of the squares that each move was the first to reach
    for made in range(car.moves + 1, MOST_MOVES):
        if not front.squares:
            break
        yield
        if new := _first_visits(front, seen):
            news.extend(bytes(front.rows(new)))
        shortest = 2 if made == 1 else 1
        # A car that is over the limit need only brake.
        longest = min(max(front.sets) + 1, max(limit, min(front.sets) - 1))
        top, foot = front.rows(front.squares)
        top, foot = max(top - longest, 0), min(foot + longest, track.rows)
        if foot == track.rows and (yield from front.run_in((top, foot, shortest, longest), False)):
            return gates + bytes((top, foot, shortest, longest))
        yield
        count = sum([front.ways - sets.count(0) for sets in front.sets.values()])
        height = (room // count - _SET_OVERHEAD) * 8 // track.stride
        if foot - top > height:
            if height < 2 * longest:  # too few rows even so: give up the highest speeds
                longest = max(height // 2, longest - 2, CRAWL)
            low, high = _leading_rows(news, longest, max(height, 2 * longest + _SLACK))
            top, foot = max(top, low), min(foot, high)
            if top >= foot:
                break
        yield from front.advance((top, foot, shortest, longest))
        gates.extend(bytes((top, foot, shortest, max(front.sets, default=0))))
    return bytearray()


def _first_visits(front: Front, seen: bytearray) -> int:
    """The squares of `front` that are not yet in `seen`, which gains them."""
    first, shift = divmod(front.top * front.track.stride, 8)
    size = front.size()
    before = int.from_bytes(seen[first : first + size], "little")
    after = before | front.squares << shift
    seen[first : first + size] = after.to_bytes(size, "little")
    return (after ^ before) >> shift


def _leading_rows(news: bytearray, reach: int, height: int) -> tuple[int, int]:
    """The rows to keep when the heap is short: `height` of them, around the leaders.

    Cars far behind the leaders hardly ever catch up. It is not exact, but the tests find no loss
    on a road with parallel sides.
    """
    low, high = news[-2] - reach, news[-1] + reach
    if high - low > height:
        climbing = len(news) > 2 and news[-2] < news[-4] and news[-1] <= news[-3]
        return (low, low + height) if climbing else (high - height, high)
    for at in range(len(news) - 4, -1, -2):
        low = min(low, max(news[at], high - height))
        high = max(high, min(news[at + 1], low + height))
    return low, high


def _pass(front: Front, gates: bytearray, order: range) -> Slices[None]:
    """Take a front through some of the gates, and close each in around what came through."""
    low, high = front.rows(front.squares)
    for at in order:
        yield
        top, foot, shortest, longest = gates[at : at + 4]
        longest = min(longest, max(front.sets) + 1)
        top, foot = max(top, low - longest), min(foot, high + longest)
        yield from front.advance((top, foot, shortest, longest))
        before = low, high
        low, high = front.rows(front.squares)
        top, foot = max(top, min(low, before[0])), min(foot, max(high, before[1]))
        gates[at : at + 4] = bytes((top, foot, min(front.sets), max(front.sets)))


def narrow(game: Rules, moves: list[Move], gates: bytearray) -> Slices[None]:
    """Close the gates in on what follows `moves`, which makes `quickest` several times faster."""
    front = Front(game.track, game.tight, moves)
    yield from _pass(front, gates, range(0, len(gates) - 4, 4))


def quickest(game: Rules, moves: list[Move], gates: bytearray) -> Slices[list[Move]]:
    """Those of `moves` after which the finish is reached through `gates`."""
    front = Front(game.track, game.tight, [])
    top, foot, shortest, longest = gates[-4:]
    yield from front.run_in((top, foot, shortest, longest), True)
    yield from _pass(front, gates, range(len(gates) - 8, -1, -4))
    found = []
    for move in moves:
        heading, length, x, y = move
        if front.leads_to(x, y, heading ^ 4, length):
            found.append(move)
        if game.tight:
            yield
    return found


# Everywhere that a car can be after so many moves, advanced a move at a time.
#
# This is the clever part of the game, and the desktop's `solver.py` its twin. There is one set of
# squares for each speed, and with tight steering for each heading too. A set is a long integer, so
# one shift moves all its cars at once, in C. Only a band of rows is held, to save heap and time.
#
# A race run backwards obeys the same rules, so a front can as well spread from the finish.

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


# What a solo race is measured against.


def par(game: Rules) -> Slices[int]:
    """The fewest moves in which a lone car can finish, or 0 if that cannot be found."""
    car, moves = Car(game.track.starts[0]), []
    for heading in range(8):
        _, answer = game.track.drive(car.x, 0, heading, 1, [])
        if answer == FINISH:
            return 1
        if not answer:
            moves.append((heading, 1, car.x + ACROSS[heading], DOWN[heading]))
    try:
        gates = yield from survey(game, car, moves, NO_LIMIT)
    except MemoryError:  # the race can do without
        return 0
    return len(gates) // 4 + 1 if gates else 0
