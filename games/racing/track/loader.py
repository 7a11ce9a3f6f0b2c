"""Turns a value of the `track` option into a track, and checks that the cars fit on it.

A road is drawn as with a square brush, so that its sides are parallel. It is written as its strokes
from the start, such as `s12 se5 e10 s20`.
"""

from __future__ import annotations

from games.racing.track import (
    ACROSS,
    DOWN,
    LONGEST_NAME,
    LOTS,
    MOST_CARS,
    MOST_ROWS,
    NAMES,
    RANDOM,
    ROAD_COLUMNS,
    Track,
    read_line,
)
from pencil.core.game import Refused, number

# Each one's width and strokes. Records name them, so they can never change. They leave room to be
# widened, when more cars race than they are wide.
BUILT_IN = {
    "meadow": (5, "s8 se10 s5 w14 s12 se6 e9 s9 sw9 s7"),
    "snake": (4, "s5 se9 sw9 s2 se12 sw12 s2 se7 sw7 s2 se10 s5"),
    "hairpins": (4, "s9 e20 s8 w20 s8 e15 s8 w15 s8 e20 s8 w11 s8"),
    "harbour": (3, "s24 e8 n15 e9 se7 s17 w11 sw6 s4 w7 s10 e18 s9"),
    "speedway": (6, "s38 se8 e10 se6 s18 sw10 w14 s10 se5 s22"),
    "mountain": (
        3,
        "s8 e25 s9 w9 sw7 w9 s22 e8 n10 e9 se8 s12 w13 sw6 w6 s9 e12 se5 e8 s9 w17 sw5 s9 e11 s8",
    ),
}


def read_track(text: str, cars: int) -> tuple[str, Track]:
    """The name and track that a value of the `track` option stands for, fit for so many cars."""
    if text in NAMES or text[: len(RANDOM) + 1].strip() == RANDOM:
        if text not in NAMES:
            lot = number(text[len(RANDOM) + 1 :], 0, LOTS - 1, "what follows random")
            from games.racing.track.generator import generate

            width, strokes = generate(lot)
        else:
            width, strokes = BUILT_IN[text]
        return text, lay(max(width, cars), strokes)
    # The text may be a kilobyte or more, so it is cut up by position, and copied just once.
    name, at = "own track", text.find("=", 0, LONGEST_NAME + 2) + 1
    if at:
        name = text[: at - 1]
        at += text[at : at + 1] == " "
        if not name.strip() or name.strip("abcdefghijklmnopqrstuvwxyz0123456789 "):
            raise Refused("a track's name is made of letters and digits")
    kind = text[at : at + 7].partition(" ")[0]
    if kind == "road":
        side, _, strokes = text[at + 5 :].partition(" ")
        track = lay(number(side, 1, MOST_CARS, "the width of the road"), strokes)
    elif kind == "packed":
        from games.racing.track.packing import unpack

        track = unpack(text, at + 7)
    elif text.find("/", at) >= 0 or not kind.strip("#.sf"):
        from games.racing.track.packing import read_rows

        track = read_rows(text[at:])
    else:
        raise Refused(f"the track must be {', '.join(NAMES)}, random 7, or rows joined by /")
    width = width_of(track, cars if track.downhill() else 1)
    if not width:
        raise Refused("no road leads from the start to the finish")
    if width < cars and track.downhill():
        raise Refused(f"the track is {width} wide, too narrow for {cars} cars")
    if len(track.starts) < cars:
        raise Refused(f"{cars} cars need {cars} starts, and the track has {len(track.starts)}")
    return name.strip(), track


def width_of(track: Track, most: int) -> int:
    """The side of the largest block that slides from start to finish, or `most` if that is less.

    Beyond 1, which tells that some road gets through, only a downhill track has a width.
    """
    while most and not _block_fits(track, most):
        most -= 1
    return most


def _block_fits(track: Track, side: int) -> bool:
    """Whether a square block of that side slides, across and down, from start to finish."""
    stride = track.stride
    if side > track.rows:
        return False
    # Each set holds the squares for the block's top left corner.
    room = track.road()
    for _ in range(side - 1):
        room &= room >> 1
        room &= room >> stride
    blocks = Track(track.columns, track.rows, room, track.starts, track.finishes)
    # A flood fill, a row at a time, since each step over a whole sheet would copy all of it.
    unfilled = [blocks.band(y, y + 1) for y in range(track.rows - side + 1)]
    goals, seeds = _covering(track, track.finishes, side), _covering(track, track.starts, side)
    while seeds:
        y, filled = seeds.popitem()
        row = unfilled[y]
        filled = more = filled & row
        while more:
            row ^= more
            more = (more << 1 | more >> 1) & row
            filled |= more
        unfilled[y] = row
        if filled & goals.get(y, 0):
            return True
        for near in (y - 1, y + 1):
            if 0 <= near < len(unfilled) and filled & unfilled[near]:
                seeds[near] = seeds.get(near, 0) | filled
    return False


def _covering(track: Track, squares: tuple[int, ...], side: int) -> dict[int, int]:
    """By row, the top left corners of the highest blocks that cover one of `squares`."""
    corners: dict[int, int] = {}
    for square in squares:
        x, y = track.place(square)
        y = max(y - side + 1, 0)
        corners[y] = corners.get(y, 0) | (1 << side) - 1 << x >> side - 1
    return corners


def lay(width: int, strokes: str) -> Track:
    """The track that a brush of that width leaves, on a sheet cut to fit it."""
    lines = [read_line(word) for word in strokes.split()]
    x = y = left = right = foot = 0
    for heading, length in lines:
        x += ACROSS[heading] * length
        y += DOWN[heading] * length
        left, right, foot = min(left, x), max(right, x), max(foot, y)
        if y < 0 or y + width > MOST_ROWS or right - left + width > ROAD_COLUMNS:
            raise Refused(f"the road leaves a sheet of {ROAD_COLUMNS} by {MOST_ROWS} squares")
    if not 0 < y == foot:
        raise Refused("the road must end at the foot of the sheet")
    columns = right - left + width
    stride = columns + 1
    # First the squares that the brush's top left corner passes, then all that it covers.
    square = -left
    passed = bytearray((foot + 1) * stride // 8 + 1)
    passed[square >> 3] = 1 << (square & 7)
    for heading, length in lines:
        down, across = DOWN[heading] * stride, ACROSS[heading]
        for _ in range(length):
            if heading & 1:  # a block cannot slide corner to corner, so a slant is a staircase
                passed[square + down >> 3] |= 1 << (square + down & 7)
            square += down + across
            passed[square >> 3] |= 1 << (square & 7)
    road = int.from_bytes(passed, "little")
    for _ in range(width - 1):
        road |= road << 1
        road |= road << stride
    line = (foot + width - 1) * stride + x - left
    return Track(columns, foot + width, road, range(-left, width - left), range(line, line + width))
