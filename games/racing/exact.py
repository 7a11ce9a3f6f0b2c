"""The quickest move of a lone car with free steering, by a search of the whole track.

Such a car can gain or lose speed by darting to and fro, which no look down the road foresees. The
search meets each square once for each length of move, in small integers, which leave no garbage.
"""

from __future__ import annotations

from array import array

from games.racing.track import ACROSS, DOWN, FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.bot import Try
    from games.racing.rules import Car
    from games.racing.track import Track
    from pencil.core.table import Slices

_LONGEST = 15  # of the moves that are tried
_UNTRIED, _IN_SIGHT = 0xFFFE, 1  # a bit for each length, and one for a finish that is in sight
_BATCH = 60  # places in a list, since a well-used heap has only small gaps
_SLICE = 600  # work between yields


def quickest(track: Track, car: Car, moves: list[Try]) -> Slices[list[Try]]:
    """The first of `moves` that finishes soonest, or none."""
    road, stride, size = track.bits, track.stride, track.rows * track.stride
    ways = [(ACROSS[way] + DOWN[way] * stride, way & 1 and ACROSS[way]) for way in range(8)]
    chart = yield from _chart(track)
    # Each batch is a first move's index, and places that it is the first to lead to. A place is a
    # square << 16, and the lengths of move that may be made from there.
    batches = []
    for index, (_, length, x, y) in enumerate(moves):
        at = y * stride + x
        lengths = chart[at >> 7][at & 127] & _UNTRIED & (7 << length - 1 if car.moves else 4)
        chart[at >> 7][at & 127] ^= lengths
        batches.append([index, at << 16 | lengths])
    work = 0
    while batches:
        if batches[0][0] == batches[-1][0]:  # the others have run dry
            return [moves[batches[0][0]]]
        layer, batches, reached = batches, [], [-1]
        for batch in layer:
            first = batch.pop(0)
            for place in batch:
                at, length, lengths = place >> 16, 0, place & _UNTRIED
                while lengths := lengths >> 1:
                    length += 1
                    if not lengths & 1:
                        continue
                    if chart[at >> 7][at & 127] & _IN_SIGHT and _finishes(track, at, length):
                        return [moves[first]]
                    onward = 7 << length - 1 & _UNTRIED
                    for step, side in ways:
                        to = at + step * length
                        if not (0 <= to < size and chart[to >> 7][to & 127] & onward):
                            continue
                        work += length + 2
                        square = at
                        while square != to:
                            square += step
                            if not road[square >> 3] >> (square & 7) & 1:
                                break
                            if side:
                                a, b = square - side, square - step + side
                                if not (road[a >> 3] >> (a & 7) | road[b >> 3] >> (b & 7)) & 1:
                                    break
                        else:
                            page = chart[to >> 7]
                            if reached[0] != first or len(reached) > _BATCH:
                                reached = [first]
                                batches.append(reached)
                            reached.append(to << 16 | page[to & 127] & onward)
                            page[to & 127] &= ~onward
                    work += 8
                if work > _SLICE:
                    work = 0
                    yield
            batch.clear()  # which, unlike dropping it, frees its room at once
    return []


def _finishes(track: Track, square: int, length: int) -> bool:
    x, y = track.place(square)
    return any(track.drive(x, y, way, length, [])[1] == FINISH for way in range(8))


def _chart(track: Track) -> Slices[list[array[int]]]:
    """For each square, in pages of 128: what has yet to be tried from it."""
    road, size = track.bits, track.rows * track.stride
    chart = []
    for first in range(0, size, 128):
        chart.append(page := array("H", bytes(256)))
        for at in range(first, min(first + 128, size)):
            if road[at >> 3] >> (at & 7) & 1:
                page[at & 127] = _UNTRIED
        yield
    for square in track.finishes:
        for way in range(8):
            at, step = square, ACROSS[way] + DOWN[way] * track.stride
            for _ in range(_LONGEST):
                at += step
                if not (0 <= at < size and chart[at >> 7][at & 127]):
                    break
                chart[at >> 7][at & 127] |= _IN_SIGHT
        yield
    return chart
