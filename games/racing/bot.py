"""The computer's drivers. All three plan alike; the weaker ones are timid and overlook moves."""

from __future__ import annotations

from games.racing.plan import CRAWL, NO_LIMIT, narrow, quickest, survey
from games.racing.track import CRASH, FINISH, write_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.plan import Move
    from games.racing.rules import Car, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

# The top speed of each level, and how many moves in ten it notices.
_DRIVERS = {"easy": (3, 8), "normal": (5, 9), "hard": (NO_LIMIT, 10)}
_ENOUGH_WAYS = 6


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    car = game.cars[seat - 1]
    limit, noticed = _DRIVERS[level]
    safe = []
    for heading in game.headings(car):
        for length in car.lengths():
            x, y, answer = game.outcome(car, heading, length)
            if answer == FINISH:
                return write_line(heading, length)
            if answer != CRASH:
                safe.append((heading, length, x, y))
        yield
    if not safe:
        return write_line(car.heading, car.lengths()[0])
    if game.memo is None:
        game.memo = {}
    # With tight steering a driver who overlooked the brake would seldom get round.
    seen = [
        m
        for m in safe
        if m[1] <= max(limit, car.speed - 1)
        and (rng.below(10) < noticed or (game.tight and m[1] < car.speed))
    ]
    best: list[Move] = []
    if game.memo.get(-seat) != level:
        for moves, top_speed in ((seen, limit), (safe, limit), (safe, CRAWL)):
            try:
                best = best or (yield from _best(game, seat, moves, top_speed))
            except MemoryError:  # a slow plan needs far less room
                if top_speed == CRAWL:
                    raise
        if not best:
            game.memo[-seat] = level  # no way leads to the finish, so none will later
    chosen = yield from _roomiest(game, car, best or safe, rng)
    return write_line(chosen[0], chosen[1])


def _best(game: Rules, seat: int, moves: list[Move], limit: int) -> Slices[list[Move]]:
    """Those of `moves` that finish soonest, by the seat's last plan if that still holds."""
    car = game.cars[seat - 1]
    made, planned_limit, planned, gates = game.memo.get(seat, (-1, 0, (), b""))
    best: list[Move] = []
    on_plan = (made + 1, planned_limit) == (car.moves, limit)
    if on_plan and len(gates) > 4 and bytes((car.heading, car.speed)) in planned:
        gates = gates[4:]
        best = yield from quickest(game, moves, gates)
    if not best:
        gates = yield from survey(game, car, moves, limit)
        if gates:
            best = yield from quickest(game, moves, gates)
            yield from narrow(game, best, gates)
    game.memo[seat] = (car.moves, limit, [bytes(m[:2]) for m in best], gates)
    return best


def _roomiest(game: Rules, car: Car, moves: list[Move], rng: Rng) -> Slices[Move]:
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
