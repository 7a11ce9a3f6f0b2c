"""Ways to fill a ring."""

from __future__ import annotations

from games.boxing.rules import CORNERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng

# With S at the top left, the squares that get 15, 14, 13 and so on, with diagonals and without.
_BEST_FIRST = {True: (5, 2, 1, 6, 3, 7, 4, 9, 10), False: (1, 5, 2, 6, 4, 9, 10)}


def shuffled(rng: Rng) -> bytes:
    ring = list(range(1, 16))
    rng.shuffle(ring)
    ring.insert(rng.choice(CORNERS), 0)
    return bytes(ring)


def planned(diagonals: bool, rng: Rng) -> bytes:
    """High numbers side by side next to S, on a loop that can end in a dead end.

    The boxer takes the early rounds on them, and can then get stuck on purpose while ahead.
    """
    best = list(_BEST_FIRST[diagonals])
    for _ in range(2):  # so that no two bouts are alike
        rank = rng.below(len(best) - 1)
        best[rank], best[rank + 1] = best[rank + 1], best[rank]
    rest = [square for square in range(1, 16) if square not in best]
    rng.shuffle(rest)
    corner, across = rng.choice(CORNERS), rng.below(2)
    ring = bytearray(16)
    for rank, square in enumerate(best + rest):
        # Flipping a square's row or column bits mirrors the ring, and takes S to that corner.
        ring[(square % 4 * 4 + square // 4 if across else square) ^ corner] = 15 - rank
    return bytes(ring)
