"""The drivers' plan for vector steering, where a speed has two parts.

It looks ahead as `bot.py` does. There are far more speeds here, so the places of all speeds
compete: by their steps to the finish, across and down, and by how well their speed suits the road.
"""

from __future__ import annotations

from games.racing.bot import FLAT_OUT, LAP, LINE, SLICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.bot import Lists, Try
    from games.racing.rules import Car, Rules
    from games.racing.track import Track
    from pencil.core.table import Slices

# A place is its square << 11, and its speed: REST, 32 for each square down, and 1 for each across.
REST = 17 << 5 | 16
_PLACE = (1 << 25) - 1
_EFFORT = ((110, 22_000), (50, 11_000))  # places followed, and work: alone, and in traffic
_LEAD = 50  # the rank of the last layer's leader
_WORST = 180  # of scores, which count two to a step
_PARTS = 7  # a mask: a layer is in several dicts, since a well-used heap has only small gaps


def promising(
    game: Rules, car: Car, moves: list[Try], limit: int, pages: list[bytearray], lists: Lists
) -> Slices[list[Try]]:
    """Those of `moves` that seem to finish soonest at speeds up to `limit`; none if all crash."""
    stride, (places, firsts) = game.track.stride, lists
    places[:] = [y * stride + x << 11 | REST + (down << 5) + across for across, down, x, y in moves]
    firsts[:] = [1 << index for index in range(len(moves))]
    width, work = _EFFORT[game.players > 1 or limit < FLAT_OUT]
    width = width * 7 // max(car.speed + 2, 7)  # the faster, the further it must see
    beam, ahead, chosen = Beam(game.track, pages, lists, width, limit), 1, 0
    while places and not chosen:
        chosen = (yield from beam.advance()) & 511
        ahead, common = ahead + 1, 511
        for first in firsts:
            common &= first
        # It takes about as many moves as its speed to show that a car can brake.
        if not chosen and ahead > car.speed + 1 and (common or beam.work > work):
            for first in firsts:
                chosen = chosen & first or chosen or first & 511
    return [move for index, move in enumerate(moves) if chosen >> index & 1]


class Beam:
    """Follows the best `width` places, at speeds up to `limit`.

    `lists` has those places, best first, and how each was reached: a bit for each first move that
    leads there, under the index << 9 of a place that it came from.
    """

    def __init__(
        self, track: Track, pages: list[bytearray], lists: Lists, width: int, limit: int
    ) -> None:
        self._track, self._pages, self._width, self._limit = track, pages, width, limit
        self.places, self.ways = lists
        self.work = 0

    def advance(self) -> Slices[int]:
        """Make every move. Returns how one that finishes was reached, or else 0."""
        pages, places, ways, stride = self._pages, self.places, self.ways, self._track.stride
        size, width, work, home = self._track.rows * stride, self._width, 0, 0
        layer: list[dict[int, int]] = [{} for _ in range(_PARTS + 1)]  # place: score << 17, and way
        counts, count, worst = bytearray(_WORST + 1), 0, _WORST  # of the scores still of interest
        at = places[0] >> 11 & 0x3FFF
        base = pages[at >> 7][at & 127] - _LEAD
        for index in range(len(places)):
            place, first = places[index], ways[index] & 511
            at, was_across = place >> 11 & 0x3FFF, (place & 31) - 16
            here, was_down = pages[at >> 7][at & 127], (place >> 5 & 63) - 17
            near = here <= abs(was_across) + abs(was_down) + 3  # a move may run over the line
            fastest = max(self._limit, abs(was_across) - 1, abs(was_down) - 1)
            behind = (here - base) % LAP
            for down in range(was_down - 1, was_down + 2):
                tall, row = down if down > 0 else -down, down * stride
                for across in range(was_across - 1, was_across + 2):
                    to = at + row + across
                    value = 0 <= to < size and pages[to >> 7][to & 127]
                    if not (value or near):
                        continue
                    # Squares wasted by this move, and by the same again, count against a place.
                    rank, wide = (value - base) % LAP, across if across > 0 else -across
                    score = 3 * rank - behind + wide + tall
                    if score > worst and not near:
                        continue
                    key, reached = to << 11 | (down << 5) + across + REST, layer[to & _PARTS]
                    if key in reached:
                        reached[key] |= first
                        work += 1
                        continue
                    then = to + row + across
                    if value := 0 <= then < size and pages[then >> 7][then & 127]:
                        gain = (value - base) % LAP - rank
                        score += wide + tall + (9 if gain > 9 else -9 if gain < -9 else gain)
                    else:
                        score += 4
                    then = to + across * (wide - 1) // 2 + down * (tall - 1) // 2 * stride
                    if not (0 <= then < size and pages[then >> 7][then & 127]):
                        score += 4  # and so does a wall where it would come to rest
                    work += 4
                    if score > worst and not near:
                        continue
                    onward, aside = 1 if across > 0 else -1, stride if down > 0 else -stride
                    steps, short = wide, tall
                    if tall > wide:
                        steps, short, onward, aside = tall, wide, aside, onward
                    if not 0 < steps <= fastest:
                        continue
                    to, error = at, steps
                    for _ in range(steps):
                        to += onward
                        error += short + short
                        if error >= steps + steps:
                            error -= steps + steps
                            then = to + aside - onward
                            if not (pages[to >> 7][to & 127] or pages[then >> 7][then & 127]):
                                break
                            to += aside
                        value = pages[to >> 7][to & 127]
                        if value <= LINE:
                            if value:
                                home = (home or index << 9) | first
                            break
                    else:
                        if 0 <= score <= worst:
                            reached[key] = score << 17 | index << 9 | first
                            counts[score] += 1
                            count += 1
                            while count >= width:  # so the rest may only better that score
                                count -= counts[worst]
                                worst -= 1
                    work += steps + 3
            work += 10
            if work > SLICE:
                self.work, work = self.work + work, 0
                yield
        del places[:], ways[:]  # `clear` would give up their room
        best = min([min(part.values()) >> 17 for part in layer if part], default=0)
        for part in layer:
            for key in part:
                score = part[key] >> 17
                # Those that tie for last take what room is left, so that no list need grow.
                if score <= worst or (score == worst + 1 and (count := count + 1) <= width):
                    places.append(min(score - best, 31) << 25 | key)
        yield
        places.sort()
        yield
        for place in places:
            ways.append(layer[place >> 11 & _PARTS][place & _PLACE] & 0x1FFFF)
        for part in layer:
            part.clear()  # which, unlike dropping it, frees its room at once
        self.work += work + 2 * len(places)
        return home
