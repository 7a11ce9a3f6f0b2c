"""Finds room for a fleet, however tight.

With its margin to the right and below, a ship is a block of 2 x (length + 1) squares, and a legal
fleet is a set of such blocks that do not overlap on a sheet one larger than the sea each way. The
search takes the first free square of that sheet, and either starts a block there or wastes it.

It turns back as soon as it has wasted more than the fleet can spare, counting both all squares and
*pegs*: the squares in an odd row and an odd column, of which any block covers its share.
"""

from __future__ import annotations

from games.battleships.fleet import LENGTHS
from pencil.core.rng import Rng
from pencil.core.table import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Ship
    from pencil.core.grid import Grid
    from pencil.core.table import Slices

# A search that goes wrong early is slow to find out, so a few short ones in different orders do
# better than one long one. Their product bounds the wait for a refusal.
_SEARCHES = 10
_STEPS = 150
_PITCH = 14  # bits to a row of the sheet; the last is never free, so no block wraps round


def _block(rows: int, columns: int) -> int:
    return ((1 << rows * _PITCH) - 1) // ((1 << _PITCH) - 1) * ((1 << columns) - 1)


def fits(sea: Grid, counts: list[int]) -> bool:
    return run(pack(sea, counts, [], Rng())) is not None


def pack(sea: Grid, counts: list[int], placed: list[Ship], rng: Rng) -> Slices[list[Ship] | None]:
    """`placed`, and then the rest of the fleet. None if no room for the rest was found."""
    # Short rows show up a mistake sooner, so a wide sea is turned on its side.
    rows, columns = max(sea.rows, sea.columns) + 1, min(sea.rows, sea.columns) + 1
    strides = (sea.columns, 1) if sea.columns > sea.rows else (1, sea.columns)  # across, down
    all_squares, all_pegs = rows * columns, (rows // 2) * (columns // 2)
    shapes = []  # a class, whether it lies down the sheet, and its block
    for kind, length in enumerate(LENGTHS):
        all_squares -= counts[kind] * 2 * (length + 1)
        all_pegs -= counts[kind] * ((length + 1) // 2)
        if counts[kind]:
            shapes.append((kind, 0, _block(2, length + 1)))
            if length > 1:
                shapes.append((kind, 1, _block(length + 1, 2)))
    sheet, lacking = _block(rows, columns), list(counts)
    for kind, ship in placed:
        for square in ship:
            row, column = divmod(square, sea.columns)
            bit = row * _PITCH + column if strides[0] == 1 else column * _PITCH + row
            sheet &= ~(_block(2, 2) << bit)
        lacking[kind] -= 1

    for _ in range(_SEARCHES):
        fleet, missing, undo = list(placed), list(lacking), []
        # Bit 0 of `free` is square `first` of the sheet: all before it are dealt with.
        free, first, squares, pegs, tried = sheet, 0, all_squares, all_pegs, 0
        for step in range(_STEPS):
            if step % 16 == 15:
                yield
            if squares < 0 or pegs < 0:
                if not undo:
                    return None  # every way has been tried
                free, first, squares, pegs, tried = undo.pop()
                missing[fleet.pop()[0]] += 1
            elif not any(missing):
                return fleet
            while not free & 1:
                free, first = free >> 1, first + 1
            row, column = divmod(first, _PITCH)
            for kind, down, block in shapes[tried:]:
                tried += 1
                if missing[kind] and free & block == block:
                    if LENGTHS[kind - 1] == LENGTHS[kind] and missing[kind - 1]:
                        continue  # of two classes of one length, trying the first is enough
                    undo.append((free, first, squares, pegs, tried))
                    length, stride = LENGTHS[kind], strides[down]
                    bow = column * strides[0] + row * strides[1]
                    fleet.append((kind, bytes(range(bow, bow + length * stride, stride))))
                    missing[kind] -= 1
                    free ^= block
                    # A block of odd length takes one peg more if it starts on a line of them.
                    pegs -= (row if down else column) & (length + 1) & 1
                    break
            else:
                free ^= 1
                squares -= 1
                pegs -= row & column & 1
            tried = 0
        rng.shuffle(shapes)
    return None
