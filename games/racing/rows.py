"""Tracks given square by square: as rows of `#.SF`, or packed into a quarter of that."""

from __future__ import annotations

from games.racing.track import MOST_COLUMNS, MOST_ROWS, Track
from pencil.core.game import Refused, number


def _columns_of(row: str, marks: str) -> int:
    return sum([1 << x for x, mark in enumerate(row) if mark in marks])


class Rows:
    """Builds a track a row at a time. A refusal by `add` is about the row that it was given."""

    def __init__(self) -> None:
        self.count = self.columns = self.road = self.starts = self.finishes = 0

    def add(self, row: str) -> None:
        """`row` is in lower case."""
        if odd := row.strip("#.sf"):
            column = row.find(odd[0]) + 1
            raise Refused(f"column {column} is not # (wall), . (road), S (start) or F (finish)")
        if len(row) > MOST_COLUMNS:
            raise Refused(f"a track is at most {MOST_COLUMNS} columns wide")
        if self.count == MOST_ROWS:
            raise Refused(f"a track is at most {MOST_ROWS} rows long")
        if self.finishes:
            raise Refused("the track goes on below its finish; F belongs in the bottom row")
        if not self.count:
            self.columns, self.starts = len(row), _columns_of(row, "s")
            if not self.starts:
                raise Refused("the top row has no start, S")
            if "f" in row:
                raise Refused("F belongs in the bottom row, below the start")
        elif len(row) != self.columns:
            raise Refused(f"this row has {len(row)} squares, but the top row has {self.columns}")
        elif "s" in row:
            raise Refused("S belongs in the top row")
        if "f" in row:
            self.finishes = _columns_of(row, "f")
        self.road |= _columns_of(row, ".sf") << self.count * (self.columns + 1)
        self.count += 1

    def track(self) -> Track:
        if not self.finishes:
            raise Refused("the bottom row has no finish, F")
        return Track(self.columns, self.count, self.road, self.starts, self.finishes)


def read_rows(text: str) -> Track:
    """Rows joined by `/`."""
    rows, start = Rows(), 0
    while start < len(text):  # `split` would hold every row at once
        end = text.find("/", start)
        end = len(text) if end < 0 else end
        try:
            rows.add(text[start:end].replace(" ", ""))
        except Refused as reason:
            raise Refused(f"row {rows.count + 1} of the track: {reason}")
        start = end + 1
    return rows.track()


def pack(track: Track) -> str:
    """The columns, then in hexadecimal the starts, the finishes and the road of each row."""
    digits, row = (track.columns + 3) // 4, (1 << track.columns) - 1
    packed = bytearray(digits * (track.rows + 2))
    road = track.road()
    for index in range(track.rows + 2):
        if index < 2:
            squares = track.finishes if index else sum([1 << x for x in track.starts])
        else:
            squares, road = road & row, road >> track.stride
        packed[index * digits : (index + 1) * digits] = hex(squares | 16**digits)[3:].encode()
    return f"{track.columns} {str(packed, 'ascii')}"


def unpack(text: str) -> Track:
    size, _, packed = text.partition(" ")
    columns = number(size, 1, MOST_COLUMNS, "the columns of a packed track")
    digits = (columns + 3) // 4
    rows = len(packed) // digits - 2
    if 2 <= rows <= MOST_ROWS and not (len(packed) % digits or packed.strip("0123456789abcdef")):
        road, row = 0, (1 << columns) - 1
        for at in range(len(packed) - digits, digits, -digits):
            road = road << columns + 1 | int(packed[at : at + digits], 16) & row
        starts = int(packed[:digits], 16) & road & row
        finishes = int(packed[digits : 2 * digits], 16) & road >> (rows - 1) * (columns + 1)
        if starts and finishes:
            return Track(columns, rows, road, starts, finishes)
    raise Refused("the packed track is damaged")
