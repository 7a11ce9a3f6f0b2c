"""Finds the moves that lead to the finish soonest, with no table of positions.

`survey` spreads a front from the car until it reaches the line, and keeps only a gate for each
move: four bytes that bound its rows and its length. `quickest` then drives back from the line
through those gates, which is far less work, and sees which first moves it arrives by. The gates
serve for the rest of the race, as long as the car keeps to such moves.
"""

from __future__ import annotations

import gc

from games.racing.front import Front
from games.racing.rules import MOST_MOVES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.front import Move
    from games.racing.rules import Car, Rules
    from pencil.core.table import Slices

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
