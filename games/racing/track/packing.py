"""Tracks given square by square: as rows of `#.SF`, or packed into a quarter of that."""

from __future__ import annotations

from binascii import hexlify

from games.racing.track import MOST_COLUMNS, MOST_ROWS, SOUTH, Track
from pencil.core.game import Refused, number

_MOST_MARKED = 256  # starts, and finishes
_WIDE = MOST_COLUMNS // 8  # bytes of a row
_DAMAGED = "the packed track is damaged"


class TrackBuilder:
    """Builds a track a row at a time. A refusal by `add` is about the row that it was given."""

    def __init__(self) -> None:
        self.count = self.columns = 0
        self.starts: list[int] = []  # each is its row << 8, and its column
        self.finishes: list[int] = []
        self._road: list[bytes] = []  # eight rows to a page: a crowded heap has only small gaps

    def add(self, row: str) -> None:
        """`row` is in lower case. If it is shorter than another, the rest of it is wall."""
        if odd := row.strip("#.sf"):
            column = row.find(odd[0]) + 1
            raise Refused(f"column {column} is not # (wall), . (road), S (start) or F (finish)")
        if len(row) > MOST_COLUMNS:
            raise Refused(f"a track is at most {MOST_COLUMNS} columns wide")
        if self.count == MOST_ROWS:
            raise Refused(f"a track is at most {MOST_ROWS} rows long")
        for mark, found in (("s", self.starts), ("f", self.finishes)):
            x = -1
            while (x := row.find(mark, x + 1)) >= 0:
                found.append(self.count << 8 | x)
            if len(found) > _MOST_MARKED:
                raise Refused(f"a track has at most {_MOST_MARKED} squares of {mark.upper()}")
        # Read as a binary number: Python would take far longer over each square.
        digits = bytes(reversed(row.encode())).replace(b"#", b"0")
        for road in (b".", b"s", b"f"):
            digits = digits.replace(road, b"1")
        self.add_road(int(digits or b"0", 2), len(row))

    def add_road(self, squares: int, columns: int) -> None:
        if not self.count % 8:
            self._road.append(b"")
        self._road[-1] += squares.to_bytes(_WIDE, "little")
        self.columns = max(self.columns, columns)
        self.count += 1

    def track(self) -> Track:
        if not (self.starts and self.finishes):
            raise Refused("the track has no " + ("finish, F" if self.starts else "start, S"))
        stride = self.columns + 1
        data = bytearray((self.count * stride + 7) // 8)
        for index, rows in enumerate(self._road):
            band = 0
            for at in range(7 * _WIDE, -1, -_WIDE):
                band = band << stride | int.from_bytes(rows[at : at + _WIDE], "little")
            at = index * stride
            data[at : at + stride] = band.to_bytes(stride, "little")[: len(data) - at]
        starts, finishes = [
            [(place >> 8) * stride + (place & 255) for place in places]
            for places in (self.starts, self.finishes)
        ]
        track = Track(self.columns, self.count, data, starts, finishes)
        if not track.downhill():
            track.facing = _facing(track)
        return track


def _facing(track: Track) -> int:
    """The heading, of north, east, south and west, with most road in front of the starts."""
    squares = track.starts[:6]

    def room(heading: int) -> int:
        runs = [track.drive(*track.place(square), heading, 9, []) for square in squares]
        return sum([steps for steps, _ in runs])

    return max((SOUTH, 2, 0, 6), key=room)


def read_rows(text: str) -> Track:
    """Rows joined by `/`."""
    builder, start = TrackBuilder(), 0
    while start < len(text):  # `split` would hold every row at once
        end = text.find("/", start)
        end = len(text) if end < 0 else end
        row = text[start:end].replace(" ", "")
        try:
            if builder.count and len(row) != builder.columns:
                raise Refused(f"it has {len(row)} squares, but the top row has {builder.columns}")
            builder.add(row)
        except Refused as reason:
            raise Refused(f"row {builder.count + 1} of the track: {reason}")
        start = end + 1
    return builder.track()


def pack(track: Track) -> str:
    """The columns, and then in hexadecimal the road of each row, with the starts and finishes.

    Those of a downhill track come first, as two more rows. Any other's follow, square by square.
    """
    digits, packed = (track.columns + 3) // 4, bytearray()
    marked, downhill = (track.starts, track.finishes), track.downhill()
    for y in range(-2 * downhill, track.rows):
        if y < 0:
            squares = sum([1 << square % track.stride for square in marked[y]])
        else:
            squares = track.band(y, y + 1)
        packed.extend(hexlify(squares.to_bytes(_WIDE, "big"))[-digits:])
    for places in () if downhill else marked:
        packed.append(32)
        for square in places:
            packed.extend(hexlify(bytes(divmod(square, track.stride))))
    return f"{track.columns} {str(packed, 'ascii')}"


def unpack(text: str, start: int = 0) -> Track:
    # The text may be two kilobytes, so it is copied as seldom as can be.
    size, packed, *marked = (text.encode().split(b" ") + [b""] * 2)[text.count(" ", 0, start) :]
    marked = marked[:-2]
    columns = number(str(size, "utf-8"), 1, MOST_COLUMNS, "the columns of a packed track")
    digits, whole, builder = (columns + 3) // 4, (1 << columns) - 1, TrackBuilder()
    downhill = not marked
    first = 2 * digits * downhill
    if (
        len(marked) not in (0, 2)
        or not 1 + downhill <= (len(packed) - first) // digits <= MOST_ROWS
        or len(packed) % digits
        or any(part.strip(b"0123456789abcdef") for part in [packed] + marked)
    ):
        raise Refused(_DAMAGED)
    for at in range(first, len(packed), digits):
        builder.add_road(int(packed[at : at + digits], 16) & whole, columns)
    for index, found in enumerate((builder.starts, builder.finishes)):
        if downhill:
            line, y = int(packed[index * digits : (index + 1) * digits], 16), builder.count - 1
            places = [index * y << 8 | x for x in range(columns) if line >> x & 1]
        else:
            listed = marked[index][: 4 * _MOST_MARKED]
            places = sorted({int(listed[at : at + 4], 16) for at in range(0, len(listed), 4)})
        for place in places:  # those off the road are dropped
            at = first + (place >> 8) * digits
            if (int(packed[at : at + digits] or b"0", 16) & whole) >> (place & 255) & 1:
                found.append(place)
        if not found:
            raise Refused(_DAMAGED)
    packed = b""  # free it before the track is built
    track = builder.track()
    track.freeform |= not downhill
    return track
