"""The computer's drivers. All three search alike; the weaker ones are slower and overlook moves."""

from __future__ import annotations

from games.racing.search import ALONE, IN_TRAFFIC, NO_LIMIT, THOROUGH, distances
from games.racing.track import CRASH, DOWN, FINISH, MOST_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from games.racing.rules import Rules
    from games.racing.search import Candidate, Distances
    from games.racing.track import Car
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

# Each level's top speed, by the compass and with vectors, and how many moves in ten it notices.
_DRIVERS = {"easy": (3, 2, 8), "normal": (5, 3, 9), "hard": (NO_LIMIT, NO_LIMIT, 10)}
PLAYS_BEGINNER = True
_ENOUGH_WAYS = 6  # onward moves, so that other cars are unlikely to block them all
# The map of a larger sheet is made again for each move, rather than crowd the heap.
_KEPT_SQUARES = 2400
# By the number of cars, the largest sheet that is mapped whole. Of any other, only so many rows
# are, mostly in front of the car; and of the very largest, half as many.
_WHOLE_SQUARES, _ROWS = (9999, 4000, 4000, _KEPT_SQUARES), 60


def beam_search(game: Rules) -> Callable[..., Slices[int]]:
    """The search for this steering. The other one is never loaded."""
    if game.vector:
        from games.racing.search.vector import best_moves
    else:
        from games.racing.search.compass import best_moves
    return best_moves


def advise(game: Rules, seat: int, secret: None, rng: Rng) -> Slices[tuple[str, None]]:
    return (yield from move(game, seat, secret, "hard", rng, True)), None


def move(
    game: Rules, seat: int, secret: None, level: str, rng: Rng, hint: bool = False
) -> Slices[str]:
    if not isinstance(game.memo, list):
        game.memo = None  # the search for par gives up its heap, and starts again later
    car = game.cars[seat - 1]
    safe = []
    for index, choice in enumerate(car.choices()):
        x, y, answer = game.outcome(car, *choice)
        if answer == FINISH:
            return car.write(*choice)
        if answer != CRASH:
            safe.append(choice + (x, y))
        if index % 3 == 2:
            yield
    if not safe:
        return car.write(*car.choices()[0] if game.vector else (car.heading, car.lengths()[0]))

    def speed(move: Candidate) -> int:
        return max(abs(move[2] - car.x), abs(move[3] - car.y))

    if level == "beginner":  # it dawdles, any way at all
        made = rng.choice([m for m in safe if speed(m) <= min(map(speed, safe))])
        return car.write(made[0], made[1])
    limit, noticed = _DRIVERS[level][game.vector], _DRIVERS[level][2]
    # Unless steering is free, a driver who overlooked the brake would seldom get round.
    sees_brake = game.tight or game.vector
    seen = [
        m
        for m in safe
        if speed(m) <= max(limit, car.speed - 1)
        and (rng.below(10) < noticed or (sees_brake and speed(m) < car.speed))
    ]
    effort = IN_TRAFFIC if game.players > 1 else ALONE
    if effort == ALONE and limit == NO_LIMIT and not hint:
        effort = THOROUGH  # nobody is waiting for a turn
    best_moves, pages = beam_search(game), game.memo or (yield from _map(game, car))
    for moves in (seen, safe)[: 1 + (len(seen) < len(safe))]:
        chosen = yield from best_moves(game, car, moves, limit, pages, effort)
        if best := [m for index, m in enumerate(moves) if chosen >> index & 1]:
            break
    else:  # every line seems to crash, so brake
        slowest = min(map(speed, safe))
        best = [m for m in safe if speed(m) == slowest]
        if game.vector:
            best = [min(best, key=lambda move: abs(move[0]) + abs(move[1]))]
    made = rng.choice(best) if game.vector else (yield from _roomiest(game, car, best, rng))
    return car.write(made[0], made[1])


def _map(game: Rules, car: Car) -> Slices[Distances]:
    """The distances to the finish, around `car`. A small map is kept in `game.memo`."""
    track, top, foot = game.track, 0, MOST_ROWS
    size = track.rows * track.stride
    if size > _WHOLE_SQUARES[min(game.players, 4) - 1]:
        rows = _ROWS if size <= _WHOLE_SQUARES[1] else _ROWS // 2
        top = car.y - rows * (3 - 2 * DOWN[car.heading]) // 6
        top = max(0, min(top, track.rows - rows))
        foot = top + rows
    pages = yield from distances(track, not game.vector, top, foot)
    if size <= _KEPT_SQUARES:
        game.memo = pages
    return pages


def _roomiest(game: Rules, car: Car, moves: list[Candidate], rng: Rng) -> Slices[Candidate]:
    """A move that leaves enough ways on for others not to block them all, and swerves least."""
    rng.shuffle(moves)
    chosen, best = moves[0], -9
    for candidate in moves if len(moves) > 1 else ():
        heading, length, x, y = candidate
        ways = 0
        for turn in (-1, 0, 1) if game.tight else range(8):
            steps, answer = game.track.drive(x, y, heading + turn & 7, length + 1, [])
            ways += max(0, steps - max(length - 1, 1)) if answer == CRASH else 3
            if turn % 4 == 3:
                yield
        score = 2 * min(ways, _ENOUGH_WAYS) - min(
            heading - car.heading & 7, car.heading - heading & 7
        )
        if score > best:
            chosen, best = candidate, score
    return chosen
