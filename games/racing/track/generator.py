"""Makes up a road from a number. Records name the number, so what it gives can never change."""

from __future__ import annotations

from games.racing.track import MOST_CARS, ROAD_COLUMNS
from pencil.core.rng import Rng

_SPAN = ROAD_COLUMNS - MOST_CARS  # how far the widest brush can travel across the sheet
_APART = MOST_CARS + 2  # legs so far apart keep a wall between them at any width
_LENGTH = 56  # rows, after which no new bend is begun


def generate(number: int) -> tuple[int, str]:
    """A width, and strokes that may be laid at any width up to MOST_CARS."""
    rng = Rng(number)
    x, y = rng.below(_SPAN + 1), 0
    strokes = []
    bends = [0, 0, 1, 1, 2, 3]  # dealt like cards, so that every track has right angles
    rng.shuffle(bends)
    while y < _LENGTH:
        bend = bends.pop() if bends else 0
        # Always towards the side with more room, which makes most bends hairpins.
        way, sign, room = ("e", 1, _SPAN - x) if 2 * x < _SPAN else ("w", -1, x)
        down = _APART + rng.below(6)
        across = _APART + 2 + rng.below(room - _APART - 1)
        if bend == 3 and room >= 2 * _APART:  # a hook that climbs back up
            climb = 4 + rng.below(6)
            first = _APART + rng.below(room - 2 * _APART + 1)
            across = first + _APART
            strokes.append(f"s{down + climb} {way}{first} n{climb} {way}{_APART} s{climb}")
            down += climb
        elif bend == 2:  # a slant
            strokes.append(f"s{_APART} s{way}{across}")
            down = _APART + across
        elif bend == 1:  # a corner, and a slant out of it
            slant = 3 + rng.below(4)
            strokes.append(f"s{down} {way}{across - slant} s{way}{slant}")
            down += slant
        else:  # two corners
            strokes.append(f"s{down} {way}{across}")
        x += sign * across
        y += down
    strokes.append(f"s{_APART + rng.below(8)}")
    return 3 + rng.below(3), " ".join(strokes)
