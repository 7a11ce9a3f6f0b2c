"""Tracks drawn as with a square brush, whose sides are therefore parallel.

A road is written as its strokes from the start, such as `s12 se5 e10 s20`.
"""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, MOST_COLUMNS, MOST_ROWS, Track, read_line
from pencil.core.game import Refused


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
