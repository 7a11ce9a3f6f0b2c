"""The positions of a race, and the exact search run backwards to solve them all at once.

A position is all that matters to a lone car's future, in one small integer: its square << 15, the
way + 16 << 10 and the speed + 32 << 2 of its last move, and whether it has made 0, 1 or more moves.
"""

from __future__ import annotations

from games.racing.rules import RETIRED, Rules
from games.racing.search.exact import Search, either, top_speed
from games.racing.track import ACROSS, DOWN, FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.racing.track import Car, Move

HOME, WRECKED = -1, -2  # in place of a position, after a move that ends the race
_LEAST_TOP_SPEED = 12  # a search that has no room for this speed would miss too much
_SPARE_SPEEDS = 4  # a sweep holds about so many more speeds' sets while it works


def last_move(position: int) -> Move:
    return (position >> 10 & 31) - 16, (position >> 2 & 255) - 32


class LoneRace:
    """A copy of a race in which only the first car runs, and can be put in any position."""

    def __init__(self, game: Rules) -> None:
        self.game = Rules(game.players, game.options)
        for car in self.game.cars[1:]:
            car.fate = RETIRED

    def _pack(self, x: int, y: int, move: Move, moves: int) -> int:
        square = y * self.game.track.stride + x
        return square << 15 | move[0] + 16 << 10 | move[1] + 32 << 2 | min(moves, 2)

    def position(self, car: Car, moves: int) -> int:
        """Where any car of the real race was after so many of its moves."""
        trail, at = car.trail, 2 * moves
        x, y = trail[at], trail[at + 1]
        move = (x - trail[at - 2], y - trail[at - 1]) if moves else (0, 0)
        if not self.game.vector:
            length, heading = max(abs(move[0]), abs(move[1])), self.game.track.facing
            if length:
                heading = list(zip(ACROSS, DOWN)).index((move[0] // length, move[1] // length))
            move = heading, length
        return self._pack(x, y, move, moves)

    def car_at(self, position: int) -> Car:
        car, track = self.game.cars[0], self.game.track
        car.x, car.y = track.place(position >> 15)
        car.moves, car.heading = position & 3, track.facing
        car.take(*last_move(position))
        return car

    def after(self, position: int, move: Move) -> int:
        x, y, answer = self.game.outcome(self.car_at(position), *move)
        if answer:
            return HOME if answer == FINISH else WRECKED
        return self._pack(x, y, move, (position & 3) + 1)


def speed_limit(game: Rules, room: int) -> tuple[int, bool]:
    """The top speed that `solve` has `room` for, or 0; and whether no car could go faster."""
    search, track = Search(game), game.track
    speeds = room // (search.ways * search.set_bytes) - _SPARE_SPEEDS
    if game.vector:
        limit = top_speed(track.rows)
        return (limit, True) if 2 * limit < speeds else (0, False)
    longest = 0  # of the moves that fit the road, with one more for a move that crosses the line
    for step in (1, track.stride - 1, track.stride, track.stride + 1):
        run, length = search.road, 0
        while run:
            run, length = run & run >> step, length + 1
        longest = max(longest, length)
    if speeds >= longest:
        return longest, True
    fastest = max(
        abs(car.trail[at] - car.trail[max(at - 2, at % 2)])
        for car in game.cars
        for at in range(len(car.trail))
    )
    return speeds * (speeds >= max(fastest + 2, _LEAST_TOP_SPEED)), False


def solve(
    race: LoneRace, waiting: dict[int, list[int]], limit: int
) -> Iterator[tuple[int, int, int] | None]:
    """Yields each position that can finish, its fewest moves, and the index of a choice that does.

    `waiting` lists the positions by their speed. None of them is a car's start. After n sweeps, a
    set holds the squares from which its move is the first of at most n that finish. None is yielded
    between slices.
    """
    search, moves, grown = Search(race.game), 0, [0]
    sets, everywhere = search.sets, [1] * search.ways
    while grown and any(waiting.values()):
        moves, changed, grown = moves + 1, grown, []
        for speed, goals in search.sweep(-limit if search.vector else 1, limit, moves == 1):
            if moves > 1 and not any(speed + near in changed for near in (-1, 0, 1)):
                continue
            first = moves == 1  # so the moves that count are those that cross the line
            starts = yield from search.moved(everywhere if first else goals, speed, True, first)
            old = sets.get(speed) or [0] * search.ways
            starts = list(map(either, old, starts))
            if starts == old:
                continue
            sets[speed] = starts
            grown.append(speed)
            anywhere = 0
            for one in starts:
                anywhere = either(anywhere, one)
            squares = anywhere.to_bytes(len(race.game.track.bits), "little")
            for near in (speed - 1, speed, speed + 1):
                for position in waiting.get(near, [])[:]:
                    if squares[position >> 18] >> (position >> 15 & 7) & 1:
                        if (choice := _choice_into(race, position, speed, goals)) >= 0:
                            waiting[near].remove(position)
                        yield (position, moves, choice) if choice >= 0 else None


def _choice_into(race: LoneRace, position: int, speed: int, goals: list[int]) -> int:
    """The index of a choice at `speed` that finishes, or lands in its way's `goals`; or -1."""
    for index, move in enumerate(race.car_at(position).choices()):
        after = race.after(position, move) if move[1] == speed else WRECKED
        if after == HOME or (after >= 0 and goals[move[0] % len(goals)] >> (after >> 15) & 1):
            return index
    return -1
