"""The beam search for free and tight steering.

Of everywhere that the car can be after so many moves, only the few at each speed that are nearest
the finish are followed further. Each knows by which first moves it is reached, and the search ends
once some first move reaches them all.
"""

from __future__ import annotations

from games.racing.search import ALONE, AT_FINISH, SLICE, THOROUGH, WRAP
from games.racing.track import ACROSS, DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from games.racing.search import Candidate, Distances
    from games.racing.track import Car
    from pencil.core.table import Slices

    # By speed: each state that was reached, and a bit for each first move that leads there. A state
    # is its rank (less is nearer the finish) << 17, its square << 3, and with tight its heading.
    Layer = list[dict[int, int]]

# By effort, for free steering and then for tight: the states followed at each speed; how many steps
# they may be behind the leader at their speed, and behind the leader of all; and the most work.
_EFFORTS = (
    ((6, 4, 12, 12_000), (10, 5, 14, 18_500)),
    ((14, 8, 20, 33_000), (20, 8, 14, 31_000)),
    ((48, 60, 99, 400_000), (24, 10, 20, 80_000)),
)
_SLOWEST = 3  # states that are followed however far behind, in case all the others crash
_LEAD = 100  # the rank of the last layer's leader
_SMALL_SHEET = 800  # squares, on which even a hint has time to try going backwards
_ANY_TURN = (0, 1, 2, 3, 4, 5, 6, 7)


def best_moves(
    game: Rules, car: Car, moves: list[Candidate], limit: int, pages: Distances, effort: int
) -> Slices[int]:
    """A bit for each of `moves` that seems to finish soonest at speeds up to `limit`, or 0."""
    stride, tight = game.track.stride, game.tight
    width, spread, lag, work = _EFFORTS[effort][tight]
    # With free steering a car can change speed by darting to and fro, but that is seldom quickest.
    size = game.track.rows * stride
    may_go_back = tight or effort == THOROUGH or (effort == ALONE and size <= _SMALL_SHEET)
    at = car.y * stride + car.x
    base = pages[at >> 7][at & 127] - _LEAD
    layer: Layer = [{} for _ in range(car.speed + 2)]
    previous: Layer = []
    for index, (heading, length, x, y) in enumerate(moves):
        at = y * stride + x
        rank = (pages[at >> 7][at & 127] - base) % WRAP
        layer[length][rank << 17 | at << 3 | heading * tight] = 1 << index
    steps = [ACROSS[heading] + DOWN[heading] * stride for heading in range(8)]
    sides = [heading & 1 and ACROSS[heading] for heading in range(8)]  # of diagonal steps
    depth, chosen = 1, 0
    while not chosen:
        yield
        leader, fastest, common, safest = _prune(layer, lag)
        # It takes about as many moves as its speed to show that a car can brake.
        if work < 0 or not safest or (common and depth > car.speed):
            return safest
        previous, layer = layer, previous
        while len(layer) < fastest + 2:
            layer.append({})
        base += leader - _LEAD
        bounds = bytearray(b"\xff" * len(layer))  # by speed: the worst rank still of interest
        counts = [0] * len(layer)  # by speed: the states added; quicker here than calling `len`
        pause = work - SLICE
        for speed in range(1, fastest + 1):
            shortest = speed - 1 if speed > 1 else 2 if car.moves + depth == 1 else 1
            longest = speed + 1 if speed < limit else limit if shortest < limit else shortest
            states = sorted(previous[speed])
            for state in states:
                first, at = previous[speed][state], state >> 3 & 0x3FFF
                here = pages[at >> 7][at & 127]
                far = here > longest + 2  # so that no move can run over the line
                behind = WRAP if may_go_back else (here - base) % WRAP
                for turn in (-1, 0, 1) if tight else _ANY_TURN:
                    heading = state + turn & 7
                    step = steps[heading]
                    if far:  # most moves can be ruled out by where they would end
                        to = at + step * shortest
                        value = 0 <= to < size and pages[to >> 7][to & 127]
                        if not value or (value - base) % WRAP > behind:
                            continue
                    side, to, length = sides[heading], at, 0
                    while length < longest:
                        if side and not pages[to + side >> 7][to + side & 127]:
                            corner = to + step - side
                            if not pages[corner >> 7][corner & 127]:
                                break
                        to += step
                        length += 1
                        value = pages[to >> 7][to & 127]
                        if value <= AT_FINISH:
                            chosen |= first * value
                            break
                        if length >= shortest and (rank := (value - base) % WRAP) <= bounds[length]:
                            if rank + spread < bounds[length]:
                                bounds[length] = rank + spread
                            reached, key = layer[length], rank << 17 | to << 3 | heading * tight
                            if key in reached:
                                reached[key] |= first
                            else:
                                reached[key] = first
                                counts[length] += 1
                                if counts[length] > width:
                                    key = max(reached)
                                    del reached[key]
                                    if key >> 17 < bounds[length]:
                                        bounds[length] = key >> 17
                                    work -= 3
                            work -= 1
                    work -= length + 2
                work -= 4 if tight else 8
                if work < pause:
                    pause = work - SLICE
                    yield
            states.clear()  # which, unlike dropping a list or a dict, frees its memory at once
            previous[speed].clear()
        depth += 1
    return chosen


def _prune(layer: Layer, lag: int) -> tuple[int, int, int, int]:
    """Drop the states that are more than `lag` behind the leader.

    Returns the leader's rank; the top speed; the first moves that lead to every state; and those
    that lead to most of the slowest states, which are the surest not to crash.
    """
    leader = min([min(reached) >> 17 for reached in layer if reached], default=0)
    kept, fastest, common, safest = 0, 0, -1, 0
    for speed, reached in enumerate(layer):
        if reached:
            states = sorted(reached)
            for state in states:
                if state >> 17 > leader + lag and kept >= _SLOWEST:
                    del reached[state]
                else:
                    first, fastest = reached[state], speed
                    kept += 1
                    common &= first
                    safest = safest & first or safest or first
            states.clear()
            if fastest != speed:
                reached.clear()
    return leader, fastest, common, safest
