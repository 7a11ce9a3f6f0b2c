"""Tracks given square by square: as rows of `#.SF`, or packed into a quarter of that."""

from __future__ import annotations

from array import array
from binascii import hexlify

from games.racing.track import MOST_COLUMNS, MOST_ROWS, Track
from pencil.core.game import Refused, number


def _columns_of(row: str, marks: bytes) -> int:
    """The columns that hold one of `marks`. Python would take far longer over each square."""
    digits = bytes(reversed(row.encode()))
    for mark in (b"#", b".", b"s", b"f"):
        digits = digits.replace(mark, b"1" if mark in marks else b"0")
    return int(digits or b"0", 2)


def _joined(rows: array[int], stride: int) -> int:
    """One set of squares from a set for each row, eight at a time so as not to copy it for each."""
    data = bytearray()
    for top in range(0, len(rows), 8):
        band = 0
        for row in reversed(rows[top : top + 8]):
            band = band << stride | row
        data.extend(band.to_bytes(stride, "little"))
    return int.from_bytes(data, "little")


class Rows:
    """Builds a track a row at a time. A refusal by `add` is about the row that it was given."""

    def __init__(self) -> None:
        self.count = self.columns = self.starts = self.finishes = 0
        self._road = array("L")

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
            self.columns, self.starts = len(row), _columns_of(row, b"s")
            if not self.starts:
                raise Refused("the top row has no start, S")
            if "f" in row:
                raise Refused("F belongs in the bottom row, below the start")
        elif len(row) != self.columns:
            raise Refused(f"this row has {len(row)} squares, but the top row has {self.columns}")
        elif "s" in row:
            raise Refused("S belongs in the top row")
        if "f" in row:
            self.finishes = _columns_of(row, b"f")
        self._road.append(_columns_of(row, b".sf"))
        self.count += 1

    def track(self) -> Track:
        if not self.finishes:
            raise Refused("the bottom row has no finish, F")
        road = _joined(self._road, self.columns + 1)
        return Track(self.columns, self.count, road, self.starts, self.finishes)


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
    digits, packed = (track.columns + 3) // 4, bytearray()
    for y in range(-2, track.rows):
        if y < 0:
            squares = track.finishes if y == -1 else sum([1 << x for x in track.starts])
        else:
            squares = track.band(y, y + 1)
        packed.extend(hexlify(squares.to_bytes(4, "big"))[-digits:])
    return f"{track.columns} {str(packed, 'ascii')}"


def unpack(text: str, start: int = 0) -> Track:
    size = text[start : start + 12].partition(" ")[0]
    packed = text[start + len(size) + 1 :].encode()
    columns = number(size, 1, MOST_COLUMNS, "the columns of a packed track")
    digits = (columns + 3) // 4
    rows = len(packed) // digits - 2
    if 2 <= rows <= MOST_ROWS and not (len(packed) % digits or packed.strip(b"0123456789abcdef")):
        whole, sets = (1 << columns) - 1, array("L")
        for at in range(0, len(packed), digits):
            sets.append(int(packed[at : at + digits], 16) & whole)
        starts, finishes = sets[0] & sets[2], sets[1] & sets[-1]
        if starts and finishes:
            return Track(columns, rows, _joined(sets[2:], columns + 1), starts, finishes)
    raise Refused("the packed track is damaged")
