"""A whole sea in one long integer, so that one operation works on every square at once.

A loop over the squares costs the badge some thirty times what one long addition does. A *layer* is
an integer with a byte for each square, square 0 lowest. A *set* is a layer of noughts and ones.
Layers add and shift as wholes, provided that no square's byte passes 255.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.grid import Grid
    from pencil.core.rng import Rng

ACROSS = 8  # the shift from a square to the next in its row


def layer(squares: bytes | bytearray) -> int:
    return int.from_bytes(squares, "little")


def pick(values: bytes | bytearray, value: int, rng: Rng) -> int:
    """The index of one of the bytes that equal `value`, all equally likely; -1 if there is none."""
    wanted = bytes((value,))
    passed_over = rng.below(values.count(wanted) or 1)
    return bytes(values).replace(wanted, bytes((value ^ 1,)), passed_over).find(wanted)


class Chart:
    def __init__(self, sea: Grid) -> None:
        self.size = sea.size
        self.down = 8 * sea.columns  # the shift from a square to the next in its column
        self.ones = layer(b"\1" * self.size)
        self._whole = self.ones * 255
        self._almost_half = self.ones * 127
        # A shift along the rows must not carry a square round to the other side of the sea.
        self._but_last = layer((b"\xff" * (sea.columns - 1) + b"\0") * sea.rows)

    def squares(self, values: int) -> bytes:
        return values.to_bytes(self.size, "little")

    def beside(self, values: int) -> int:
        """For each square, the sum of the squares to its left and right."""
        return (values >> ACROSS & self._but_last) + ((values & self._but_last) << ACROSS)

    def over_and_under(self, values: int) -> int:
        return (values >> self.down) + (values << self.down & self._whole)

    def around(self, values: int) -> int:
        """For each square, the sum of itself and its eight neighbours."""
        values += self.beside(values)
        return values + self.over_and_under(values)

    def nothing(self, values: int) -> int:
        """The set of squares that are 0, for values of up to 128."""
        return (values + self._almost_half >> 7 & self.ones) ^ self.ones

    def bows(self, room: int, shift: int, longest: int) -> list[int]:
        """For each length from 1 up, the set of squares from which a ship fits the set `room`."""
        found, later = [room], room >> shift
        if shift == ACROSS:
            later &= self._but_last
        for _ in range(longest - 1):
            room &= later
            found.append(room)
            later = room >> shift
        return found
