"""The beam search for vector steering.

It works as `compass.py` does. There are far more speeds here, so the states of all speeds compete:
by their steps to the finish, across and down, and by how well their speed suits the road.
"""

from __future__ import annotations

from games.racing.search import AT_FINISH, IN_TRAFFIC, NO_LIMIT, SLICE, WRAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from games.racing.search import Candidate, Distances
    from games.racing.track import Car, Track
    from pencil.core.table import Slices

# A state is its square << 11, and its speed: _REST, 32 for each square down, and 1 for each across.
_REST = 17 << 5 | 16
_STATE = (1 << 25) - 1
_EFFORTS = ((50, 11_000), (110, 22_000), (200, 150_000))  # states followed, and the most work
_LEAD = 50  # the rank of the last layer's leader
_WORST = 180  # of scores, which count two to a step
_PAGES = 7  # a mask: a layer is in eight dicts, since a crowded heap has only small gaps


def best_moves(
    game: Rules, car: Car, moves: list[Candidate], limit: int, pages: Distances, effort: int
) -> Slices[int]:
    """A bit for each of `moves` that seems to finish soonest at speeds up to `limit`, or 0."""
    stride = game.track.stride
    states = [y * stride + x << 11 | _REST + (down << 5) + across for across, down, x, y in moves]
    firsts = [1 << index for index in range(len(moves))]
    width, work = _EFFORTS[effort if limit == NO_LIMIT else IN_TRAFFIC]
    width = width * 7 // max(car.speed + 2, 7)  # the faster, the further it must see
    depth, chosen = 1, 0
    while states and not chosen:
        chosen, spent = yield from _advance(game.track, pages, states, firsts, width, limit)
        depth, work, common = depth + 1, work - spent, -1
        for first in firsts:
            common &= first
        # It takes about as many moves as its speed to show that a car can brake.
        if not chosen and depth > car.speed + 1 and (common or work < 0):
            for first in firsts:
                chosen = chosen & first or chosen or first
    return chosen


def _advance(
    track: Track, pages: Distances, states: list[int], firsts: list[int], width: int, limit: int
) -> Slices[tuple[int, int]]:
    """Replace `states` by the best `width` that are a move further on, best first.

    `firsts` has a bit for each first move that leads to each state. Returns the first moves that
    finish now, and the work done.
    """
    stride, size = track.stride, track.rows * track.stride
    work, pause, home = 0, SLICE, 0
    layer: list[dict[int, int]] = [{} for _ in range(_PAGES + 1)]  # state: score << 9, and firsts
    counts, count, worst = bytearray(_WORST + 1), 0, _WORST  # of the scores still of interest
    at = states[0] >> 11 & 0x3FFF
    base = pages[at >> 7][at & 127] - _LEAD
    for index in range(len(states)):
        state, first = states[index], firsts[index]
        at, was_across = state >> 11 & 0x3FFF, (state & 31) - 16
        here, was_down = pages[at >> 7][at & 127], (state >> 5 & 63) - 17
        near = here <= abs(was_across) + abs(was_down) + 3  # a move may run over the line
        fastest = max(limit, abs(was_across) - 1, abs(was_down) - 1)
        behind = (here - base) % WRAP
        for down in range(was_down - 1, was_down + 2):
            tall, row = down if down > 0 else -down, down * stride
            for across in range(was_across - 1, was_across + 2):
                to = at + row + across
                value = 0 <= to < size and pages[to >> 7][to & 127]
                if not (value or near):
                    continue
                # Squares wasted by this move, and by the same again, count against a state.
                rank, wide = (value - base) % WRAP, across if across > 0 else -across
                score = 3 * rank - behind + wide + tall
                if score > worst and not near:
                    continue
                key, reached = to << 11 | (down << 5) + across + _REST, layer[to & _PAGES]
                if key in reached:
                    reached[key] |= first
                    work += 1
                    continue
                then = to + row + across
                if value := 0 <= then < size and pages[then >> 7][then & 127]:
                    gain = (value - base) % WRAP - rank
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
                    if value <= AT_FINISH:
                        if value:
                            home |= first
                        break
                else:
                    if 0 <= score <= worst:
                        reached[key] = score << 9 | first
                        counts[score] += 1
                        count += 1
                        while count >= width:  # the beam is full, so raise the bar
                            count -= counts[worst]
                            worst -= 1
                work += steps + 3
        work += 10
        if work > pause:
            pause = work + SLICE
            yield
    del states[:], firsts[:]  # `clear` would free them, and they would have to grow again
    best = min([min(part.values()) >> 9 for part in layer if part], default=0)
    for part in layer:
        for key in part:
            score = part[key] >> 9
            # Those that tie for last take what room is left, so that no list need grow.
            if score <= worst or (score == worst + 1 and (count := count + 1) <= width):
                states.append(min(score - best, 31) << 25 | key)
    yield
    states.sort()
    yield
    for state in states:
        firsts.append(layer[state >> 11 & _PAGES][state & _STATE] & 511)
    for part in layer:
        part.clear()  # which, unlike dropping it, frees its memory at once
    return home, work + 2 * len(states)
