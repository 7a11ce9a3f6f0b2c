"""Hard with the track to itself, where it can afford more than a look down the road.

A hint keeps somebody waiting, so it gets this only where that is quick.
"""

from __future__ import annotations

from games.racing.bot import distances
from pencil.core.catalog import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.bot import Try
    from games.racing.rules import Car, Rules
    from games.racing.track import Track
    from pencil.core.table import Slices

# With free steering: the most squares of road that are searched for a move, and for a hint; and the
# most squares of any kind, which the heap sets.
_MOST_ROAD, _MOST_SQUARES = (2400, 380), 4300


def quickest(game: Rules, car: Car, moves: list[Try], hint: bool) -> Slices[list[Try]]:
    """The best of `moves`, or none if the usual plan must do."""
    track, memo = game.track, game.memo
    try:
        if not game.vector:
            memo[1] = memo[1] or _road(track)
            if memo[1] <= _MOST_ROAD[hint] and track.rows * track.stride <= _MOST_SQUARES:
                found: list[Try] = yield from load("games.racing.exact").quickest(track, car, moves)
                return found
        elif not hint:
            memo[1] = memo[1] or (yield from _line(track))
            on = memo[1][: len(car.trail) + 2]
            return [move for move in moves if car.trail + bytes(move[2:]) == on]
    except MemoryError:  # the usual plan needs less, so do not try again
        memo[1] = b"#" if game.vector else _MOST_SQUARES
    return []


def _road(track: Track) -> int:
    return sum(run[1] for y in range(track.rows) for run in track.runs(y, 0, track.columns))


def _line(track: Track) -> Slices[bytearray]:
    from games.racing.vector_line import line

    lines = []
    # On an open field, a map that counts a diagonal as one step is often the better guide.
    for diagonals in (False, True)[: 1 + (3 * _road(track) > 2 * track.rows * track.columns)]:
        lines.append((yield from line(track, (yield from distances(track, [], diagonals)))))
    return min([one for one in lines if len(one) > 2] or lines, key=len)
