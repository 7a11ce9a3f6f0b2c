"""A puzzle, and what is known of it.

A set of squares is one integer with a bit for each, since the badge shifts a whole sea faster than
it loops over a row. A row is `size` + 1 bits, and row 0 and column 0 are a shore round the sea.
"""

from __future__ import annotations

EASY, NORMAL, HARD = 0, 1, 2
SIZES = (6, 8, 10)  # by level
FLEETS = ((3, 2, 2, 1, 1, 1), (4, 3, 3, 2, 2, 2, 1, 1, 1), (4, 3, 3, 2, 2, 2, 1, 1, 1, 1))
WATER, UNKNOWN = "~", "?"
# A piece of a ship, by its neighbours: 1 to the left, 2 to the right, 4 above and 8 below.
PIECES = "o><#v???^???#???"
_LOWEST = bytearray(256)  # the lowest bit of each byte
for _byte in range(2, 256, 2):
    _LOWEST[_byte] = _LOWEST[_byte >> 1] + 1


def squares(mask: int) -> list[int]:
    found, base = [], 0
    for byte in mask.to_bytes(16, "little"):
        while byte:
            found.append(base + _LOWEST[byte])
            byte &= byte - 1
        base += 8
    return found


def both_ways(mask: int, step: int) -> int:
    return mask << step | mask >> step


def ship_at(bow: int, length: int, step: int) -> int:
    ship = 1
    for _ in range(length - 1):
        ship = ship << step | 1
    return ship << bow


class Geometry:
    """The empty sea of a level. Its `lines` are the rows, and then the columns."""

    def __init__(self, level: int, size: int = 0) -> None:
        self.level, self.fleet = level, FLEETS[level]
        self.size = size = size or SIZES[level]
        self.down = down = size + 1
        row, column = ship_at(down + 1, size, 1), ship_at(down + 1, size, down)
        self.lines = [row << i * down for i in range(size)] + [column << i for i in range(size)]
        self.all = sum(self.lines[:size])

    def square(self, row: int, column: int) -> int:
        return (row + 1) * self.down + column + 1

    def sides(self, mask: int) -> int:
        return both_ways(mask, 1) | both_ways(mask, self.down)

    def corners(self, mask: int) -> int:
        return both_ways(both_ways(mask, 1), self.down)

    def around(self, mask: int) -> int:
        """These squares, and all that touch them."""
        mask |= both_ways(mask, 1)
        return mask | both_ways(mask, self.down)

    def count(self, mask: int) -> bytearray:
        """How many of these squares each line has."""
        size, down = self.size, self.down
        counts = bytearray(2 * size)
        for square in squares(mask):
            counts[square // down - 1] += 1
            counts[square % down + size - 1] += 1
        return counts

    def joins(self, mask: int, square: int) -> int:
        """Which neighbours of `square` are in `mask`, as an index of PIECES."""
        down = self.down
        near = mask >> square - down
        left, right = near >> down - 1 & 1, near >> down + 1 & 1
        return left | right << 1 | (near & 1) << 2 | (near >> 2 * down & 1) << 3

    def whole(self, ships: int, unknown: int) -> int:
        """The squares of those ships that have water all round."""
        loose, grown = 0, ships & self.sides(unknown)
        while grown != loose:
            loose = grown
            grown |= ships & self.sides(loose)
        return ships ^ loose

    def lengths(self, ships: int) -> list[int]:
        found, pieces = [], squares(ships)
        while pieces:
            bow, length = pieces.pop(0), 1
            step = 1 if bow + 1 in pieces else self.down
            while bow + length * step in pieces:
                pieces.remove(bow + length * step)
                length += 1
            found.append(length)
        return found


class Puzzle:
    """`ships` is the solution, and `shown` the squares that are given away."""

    def __init__(self, geometry: Geometry, number: int, ships: int, shown: int) -> None:
        self.geometry, self.number, self.ships, self.shown = geometry, number, ships, shown
        self.counts = list(geometry.count(ships))

    def piece(self, square: int) -> str:
        return (
            PIECES[self.geometry.joins(self.ships, square)] if self.ships >> square & 1 else WATER
        )

    def rows(self, seen: int) -> list[str]:
        """The solution as text, with UNKNOWN outside `seen`."""
        return [
            "".join([self.piece(at) if seen >> at & 1 else UNKNOWN for at in squares(row)])
            for row in self.geometry.lines[: self.geometry.size]
        ]


class Knowledge:
    """What a solver knows: the counts, the shown pieces, and the squares settled so far."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.geometry = geometry = puzzle.geometry
        self.ships, self.unknown = 0, geometry.all
        self.needs = list(puzzle.counts)  # by line: how many ship squares it still lacks
        self.room = [geometry.size] * len(self.needs)  # and how many unknown squares it has
        self.middles = self.ends = 0  # shown; a submarine counts as an end
        self.joined = self.rounded = 0  # what the ends show to be ship, and water
        self.cornered = 0  # `ships` as it was when last there was water at all its corners
        self.found = 0  # the squares of whole ships, as of the last `take_stock`
        self.left = list(geometry.fleet)  # the lengths of the others, longest first
        self.show(puzzle)

    def show(self, puzzle: Puzzle) -> None:
        """Take in the shown squares, with the shapes of their pieces."""
        geometry, ships, down = self.geometry, puzzle.ships, self.geometry.down
        pieces = puzzle.shown & ships
        self.mark(pieces, True)
        self.mark(puzzle.shown, False)
        self.middles = pieces & (ships << 1 & ships >> 1 | ships << down & ships >> down)
        self.ends = pieces ^ self.middles
        near = geometry.around(self.ends)
        self.joined = near & ships
        self.rounded = near ^ self.joined

    def mark(self, mask: int, ship: bool) -> None:
        mask &= self.unknown
        self.unknown ^= mask
        if ship:
            self.ships |= mask
        needs, room, down = self.needs, self.room, self.geometry.down
        for square in squares(mask):
            row, column = square // down - 1, square % down + down - 2
            room[row] -= 1
            room[column] -= 1
            if ship:
                needs[row] -= 1
                needs[column] -= 1

    def take_stock(self) -> None:
        found = self.geometry.whole(self.ships, self.unknown)
        if found != self.found:
            for length in self.geometry.lengths(found ^ self.found):
                self.left.remove(length)
            self.found = found
