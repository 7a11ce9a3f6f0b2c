"""The computer's drivers. All three plan alike; the weaker ones are timid and overlook moves."""

from __future__ import annotations

from games.racing.plan import NO_LIMIT, quickest, survey
from games.racing.rules import Car, lengths_after
from games.racing.track import ACROSS, CRASH, DOWN, FINISH, write_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.plan import Move
    from games.racing.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

# The top speed of each level, and how many moves in ten it notices.
_DRIVERS = {"easy": (3, 5), "normal": (5, 7), "hard": (NO_LIMIT, 10)}
_CRAWL = 3  # a top speed at which a plan needs little heap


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
        for moves, top_speed in ((seen, limit), (safe, limit), (safe, _CRAWL)):
            best = best or (yield from _best(game, seat, moves, top_speed))
        if not best:
            game.memo[-seat] = level  # no way leads to the finish, so none will later
    chosen = yield from _roomiest(game, car, best or safe, rng)
    return write_line(chosen[0], chosen[1])


def par(game: Rules) -> Slices[int]:
    """The fewest moves in which a lone car can finish, or 0 if it cannot."""
    car, moves = Car(game.track.starts[0]), []
    for heading in range(8):
        _, answer = game.track.drive(car.x, 0, heading, 1, [])
        if answer == FINISH:
            return 1
        if not answer:
            moves.append((heading, 1, car.x + ACROSS[heading], DOWN[heading]))
    gates = yield from survey(game, car, moves, NO_LIMIT)
    return len(gates) // 4 + 1 if gates else 0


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
    game.memo[seat] = (car.moves, limit, [bytes(m[:2]) for m in best], gates)
    return best


def _roomiest(game: Rules, car: Car, moves: list[Move], rng: Rng) -> Slices[Move]:
    """The move that leaves the most ways on, so that other cars can hardly block them all."""
    rng.shuffle(moves)
    chosen, most = moves[0], -1
    for candidate in moves if len(moves) > 1 else ():
        heading, length, x, y = candidate
        lengths, ways = lengths_after(length), 0
        for turn in (-1, 0, 1) if game.tight else range(8):
            steps, answer = game.track.drive(x, y, heading + turn & 7, length + 1, [])
            ways += len([n for n in lengths if n < steps or answer != CRASH])
            yield
        if ways > most:
            chosen, most = candidate, ways
    return chosen
