"""The computer's drivers. All three plan alike; the weaker ones are timid and overlook moves.

A plan looks a few bends ahead, for a bounded amount of work on any track. Of everywhere that the
car can be after so many moves, only the few at each speed that are nearest the finish are followed
further. Each knows by which first moves it is reached, and the search ends once some first move
reaches them all. It is all in small integers, which leave no garbage.
"""

from __future__ import annotations

from games.racing.track import ACROSS, CRASH, DOWN, FINISH, MOST_ROWS
from pencil.core.catalog import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.rules import Car, Rules
    from games.racing.track import Track
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

    Try = tuple[int, int, int, int]  # a move, and the x and y where it ends
    # By speed: each place that was reached, and a bit for each first move that leads there. A place
    # is its rank (less is nearer the finish) << 17, its square << 3, and its heading if that binds.
    Layer = list[dict[int, int]]
    Lists = tuple[list[int], list[int]]  # the places being followed, and their first moves

FLAT_OUT = 255
# Each level's top speed, by the compass and with vectors, and how many moves in ten it notices.
_DRIVERS = {"easy": (3, 2, 8), "normal": (5, 3, 9), "hard": (FLAT_OUT, FLAT_OUT, 10)}
_ENOUGH_WAYS = 6

# A plan's effort: the places followed at each speed; how many steps they may be behind the first at
# their speed, and behind the first of all; and its work, about one for each square driven over.
# Each is given for free steering and then for tight. In traffic no plan holds for long.
_ALONE = ((14, 8, 20, 33_000), (20, 8, 14, 31_000))
_IN_TRAFFIC = ((6, 4, 12, 12_000), (10, 5, 14, 18_500))
_SLOWEST = 3  # places that are followed however far behind, in case all the others crash
_LEAD = 100  # the rank of the last layer's leader
SLICE = 170  # work between yields
_ROOM = 128  # places that a layer seldom has more of
# The map of a larger sheet is made again for each move, rather than crowd the heap.
_KEPT_SQUARES = 2400
# By the number of cars, the largest sheet that is mapped whole. Of any other, only so many rows
# are, mostly in front of the car; and of the very largest, half as many.
_WHOLE_SQUARES, _ROWS = (9999, 4000, 4000, _KEPT_SQUARES), 60
LINE, LAP = 1, 254  # in a map: a finish square, and the steps after which the count starts again
_ANY = (0, 1, 2, 3, 4, 5, 6, 7)


def new_memo() -> list[Any]:
    """Room for the map, for what `lone.py` keeps, and for the two long lists.

    Those keep their room from plan to plan. Once a race is under way, no gap may be as large.
    """
    return [None, None, ([0] * _ROOM, [0] * _ROOM)]


def advise(game: Rules, seat: int, secret: None, rng: Rng) -> Slices[tuple[str, None]]:
    return (yield from move(game, seat, secret, "hard", rng, True)), None


def move(
    game: Rules, seat: int, secret: None, level: str, rng: Rng, hint: bool = False
) -> Slices[str]:
    car = game.cars[seat - 1]
    limit, noticed = _DRIVERS[level][game.vector], _DRIVERS[level][2]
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

    def pace(move: Try) -> int:
        return max(abs(move[2] - car.x), abs(move[3] - car.y))

    # Unless steering is free, a driver who overlooked the brake would seldom get round.
    wary = game.tight or game.vector
    seen = [
        m
        for m in safe
        if pace(m) <= max(limit, car.speed - 1)
        and (rng.below(10) < noticed or (wary and pace(m) < car.speed))
    ]
    try:
        best = yield from _plan(game, car, seen, safe, limit, hint)
    except MemoryError:
        best = []
    if not best:  # braking needs no plan
        slowest = min(map(pace, safe))
        best = [m for m in safe if pace(m) == slowest]
        if game.vector:
            best = [min(best, key=lambda move: abs(move[0]) + abs(move[1]))]
    if game.vector:
        chosen = rng.choice(best)
    else:
        chosen = yield from _roomiest(game, car, best, rng)
    return car.write(chosen[0], chosen[1])


def _plan(
    game: Rules, car: Car, seen: list[Try], safe: list[Try], limit: int, hint: bool
) -> Slices[list[Try]]:
    memo = game.memo = game.memo or new_memo()
    best: list[Try] = []
    if game.players == 1 and limit == FLAT_OUT and not game.tight:
        best = yield from load("games.racing.lone").quickest(game, car, safe, hint)
    if best:
        return best
    track, top, foot, lists = game.track, 0, MOST_ROWS, memo[2]
    size = track.rows * track.stride
    if size > _WHOLE_SQUARES[min(game.players, 4) - 1]:
        rows = _ROWS if size <= _WHOLE_SQUARES[1] else _ROWS // 2
        top = car.y - rows * (3 - 2 * DOWN[car.heading]) // 6
        top = max(0, min(top, track.rows - rows))
        foot = top + rows
    pages = memo[0] or (yield from distances(track, lists[0], not game.vector, top, foot))
    memo[0] = None if size > _KEPT_SQUARES else pages
    promising = load("games.racing.vector_bot").promising if game.vector else _promising
    best = yield from promising(game, car, seen, limit, pages, lists)
    if not best and len(seen) < len(safe):
        best = yield from promising(game, car, safe, limit, pages, lists)
    return best


def _roomiest(game: Rules, car: Car, moves: list[Try], rng: Rng) -> Slices[Try]:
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


def distances(
    track: Track, front: list[int], diagonals: bool, top: int = 0, foot: int = MOST_ROWS
) -> Slices[list[bytearray]]:
    """A map of the steps to the finish, with 0 for a wall, and for what is far outside some rows.

    It comes in pages of 128 squares, since a well-used heap has only small gaps. Its spare end
    serves as the wall both below the sheet and above it.
    """
    bits, stride = track.bits, track.stride
    unmet = [bytearray(bits[at : at + 128]) for at in range(0, len(bits), 128)]
    size, wall = track.rows * stride, bytearray(128)
    pages = [wall] * ((size + 2 * stride >> 7) + 1)  # a list that grew would want twice the room
    for page in range(top * stride >> 7, min((foot * stride >> 7) + 1, len(pages))):
        pages[page] = bytearray(128)
    front[:] = track.finishes
    for at in front:
        unmet[at >> 10][at >> 3 & 127] ^= 1 << (at & 7)
        pages[at >> 7][at & 127] = LINE
    ways, steps, work = ((-1, 1), (-stride, stride)), 0, 0
    while front:
        count, mark = len(front), 2 + steps % LAP
        # Across, and then up and down from those squares too, which makes the diagonals.
        for way in ways:
            sources = len(front) if diagonals else count
            for step in way:
                for index in range(sources):
                    at = front[index] + step
                    if 0 <= at < size and unmet[at >> 10][at >> 3 & 127] >> (at & 7) & 1:
                        unmet[at >> 10][at >> 3 & 127] ^= 1 << (at & 7)
                        pages[at >> 7][at & 127] = mark
                        front.append(at)
                work += sources + 2
                if work > SLICE:
                    work = 0
                    yield
        del front[:count]
        steps += 1
    wall[:] = bytes(128)
    return pages


def _promising(
    game: Rules,
    car: Car,
    moves: list[Try],
    limit: int,
    pages: list[bytearray],
    lists: Lists,
) -> Slices[list[Try]]:
    """Those of `moves` that seem to finish soonest at speeds up to `limit`; none if all crash."""
    stride, tight = game.track.stride, game.tight
    width, spread, lag, work = (_ALONE if game.players == 1 else _IN_TRAFFIC)[tight]
    at = car.y * stride + car.x
    base = pages[at >> 7][at & 127] - _LEAD
    layer: Layer = [{} for _ in range(car.speed + 2)]
    for index, (heading, length, x, y) in enumerate(moves):
        at = y * stride + x
        rank = (pages[at >> 7][at & 127] - base) % LAP
        layer[length][rank << 17 | at << 3 | heading * tight] = 1 << index
    steps = [ACROSS[heading] + DOWN[heading] * stride for heading in range(8)]
    size, ahead, chosen = game.track.rows * stride, 1, 0
    places, firsts = lists
    while not chosen:
        yield
        leader, common = _thin(layer, places, firsts, lag)
        # It takes about as many moves as its speed to show that a car can brake.
        if work < 0 or not places or (common and ahead > car.speed):
            for first in firsts:  # slowest first, since those are the surest not to crash
                chosen = chosen & first or chosen or first
            break
        if places[-1] >> 17 == len(layer) - 1:
            layer.append({})
        base += leader - _LEAD
        bounds = bytearray(b"\xff" * len(layer))  # by speed: the worst rank still of interest
        pause = work - SLICE
        for index in range(len(places)):
            place, first = places[index], firsts[index]
            speed, at = place >> 17, place >> 3 & 0x3FFF
            shortest = speed - 1 if speed > 1 else 2 if car.moves + ahead == 1 else 1
            longest = speed + 1 if speed < limit else limit if shortest < limit else shortest
            here = pages[at >> 7][at & 127]
            far = here > longest + 2  # so that no move can run over the line
            behind = LAP if tight else (here - base) % LAP
            for turn in (-1, 0, 1) if tight else _ANY:
                heading = place + turn & 7
                step = steps[heading]
                if far:  # most moves can be ruled out by where they would end
                    to = at + step * shortest
                    value = 0 <= to < size and pages[to >> 7][to & 127]
                    if not value or (value - base) % LAP > behind:
                        continue
                side, to, length = heading & 1 and ACROSS[heading], at, 0
                while length < longest:
                    if side and not pages[to + side >> 7][to + side & 127]:
                        corner = to + step - side
                        if not pages[corner >> 7][corner & 127]:
                            break
                    to += step
                    length += 1
                    value = pages[to >> 7][to & 127]
                    if value <= LINE:
                        chosen |= first * value
                        break
                    if length >= shortest and (rank := (value - base) % LAP) <= bounds[length]:
                        if rank + spread < bounds[length]:
                            bounds[length] = rank + spread
                        reached, key = layer[length], rank << 17 | to << 3 | heading * tight
                        reached[key] = reached.get(key, 0) | first
                        if len(reached) > width:
                            key = max(reached)
                            del reached[key]
                            bounds[length] = min(bounds[length], key >> 17)
                            work -= 3
                        work -= 1
                work -= length + 2
            work -= 4 if tight else 8
            if work < pause:
                pause = work - SLICE
                yield
        ahead += 1
    return [move for index, move in enumerate(moves) if chosen >> index & 1]


def _thin(layer: Layer, places: list[int], firsts: list[int], lag: int) -> tuple[int, int]:
    """Empty `layer`, and list the places worth following, slowest first, with their first moves.

    A listed place has its speed where its rank was. Returns the leader's rank, and the first moves
    that lead to them all.
    """
    del places[:], firsts[:]  # `clear` would give up their room
    leader, common = min([min(reached) >> 17 for reached in layer if reached], default=0), -1
    for speed in range(len(layer)):
        if reached := layer[speed]:
            keys = sorted(reached)
            for key in keys:
                if key >> 17 > leader + lag and len(places) >= _SLOWEST:
                    break
                places.append(speed << 17 | key & 0x1FFFF)
                firsts.append(reached[key])
                common &= firsts[-1]
            keys.clear()  # which, unlike dropping a list or a dict, frees its room at once
            reached.clear()
    return leader, common
