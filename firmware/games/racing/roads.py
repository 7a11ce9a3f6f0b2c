"""Tracks drawn as with a square brush, whose sides are therefore parallel.

A road is written as its strokes from the start, such as `s12 se5 e10 s20`.
"""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, MOST_COLUMNS, MOST_ROWS, Track, read_line
from pencil.core.game import Refused

WIDEST = 6

# Each one's name, width and strokes. Records name them, so they can never change. They leave room
# to be widened to WIDEST, when more cars race than they are wide.
CIRCUITS = (
    ("meadow", 5, "s8 se10 s5 w14 s12 se6 e9 s9 sw9 s7"),
    ("snake", 4, "s5 se9 sw9 s2 se12 sw12 s2 se7 sw7 s2 se10 s5"),
    ("hairpins", 4, "s9 e20 s8 w20 s8 e15 s8 w15 s8 e20 s8 w11 s8"),
    ("harbour", 3, "s24 e8 n15 e9 se7 s17 w11 sw6 s4 w7 s10 e18 s9"),
    ("speedway", 6, "s38 se8 e10 se6 s18 sw10 w14 s10 se5 s22"),
    (
        "mountain",
        3,
        "s8 e25 s9 w9 sw7 w9 s22 e8 n10 e9 se8 s12 w13 sw6 w6 s9 e12 se5 e8 s9 w17 sw5 s9 e11 s8",
    ),
)


def lay(width: int, strokes: str) -> Track:
    """The track that a brush of that width leaves, on a sheet cut to fit it."""
    lines = [read_line(word) for word in strokes.split()]
    x = y = left = right = foot = 0
    for heading, length in lines:
        x += ACROSS[heading] * length
        y += DOWN[heading] * length
        left, right, foot = min(left, x), max(right, x), max(foot, y)
        if y < 0 or y + width > MOST_ROWS or right - left + width > MOST_COLUMNS:
            raise Refused(f"the road leaves a sheet of {MOST_COLUMNS} by {MOST_ROWS} squares")
    if not 0 < y == foot:
        raise Refused("the road must end at the foot of the sheet")
    columns = right - left + width
    stride = columns + 1
    # First the squares that the brush's top left corner passes, then all that it covers.
    square = -left
    road = 1 << square
    for heading, length in lines:
        down, across = DOWN[heading] * stride, ACROSS[heading]
        for _ in range(length):
            if heading & 1:  # a block cannot slide corner to corner, so a slant is a staircase
                road |= 1 << square + down
            square += down + across
            road |= 1 << square
    for _ in range(width - 1):
        road |= road << 1
        road |= road << stride
    line = (1 << width) - 1
    return Track(columns, foot + width, road, line << -left, line << x - left)
