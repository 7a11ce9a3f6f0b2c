"""A whole sea in one long integer, so that one operation works on every square at once.

A loop over the squares costs the badge a hundred times what one long addition does. A *layer* is
an integer with a byte for each square, square 0 lowest. A *set* is a layer of noughts and ones.
Layers add and shift as wholes, provided that no square's byte passes 255.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules

ACROSS = 8  # the shift from a square to the next in its row


def layer(squares: bytes | bytearray) -> int:
    return int.from_bytes(squares, "little")


class Chart:
    def __init__(self, rows: int, columns: int) -> None:
        self.size = rows * columns
        self.down = 8 * columns  # the shift from a square to the next in its column
        self.ones = layer(b"\1" * self.size)
        self._whole = self.ones * 255
        # A shift along the rows must not carry a square round to the other side of the sea.
        self._but_last = layer((b"\xff" * (columns - 1) + b"\0") * rows)

    @staticmethod
    def of(game: Rules) -> Chart:
        if game.memo is None:
            game.memo = Chart(game.sea.rows, game.sea.columns)
        chart: Chart = game.memo
        return chart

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

    def some(self, values: int) -> int:
        """The set of squares that are not 0, for values of up to 128."""
        return values + self.ones * 127 >> 7 & self.ones

    def starts(self, room: int, length: int, step: int) -> int:
        """The set of squares from which a ship can run within the set `room`."""
        later = room >> step
        if step == ACROSS:
            later &= self._but_last
        for _ in range(length - 1):
            room &= later
            later &= later >> step
        return room
