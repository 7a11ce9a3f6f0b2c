"""Finds room for a fleet, however tight.

With its margin to the right and below, a ship is a block of 2 x (length + 1) squares, and a legal
fleet is a set of such blocks that do not overlap on a sheet one larger than the sea each way. The
search takes the first free square of that sheet, and either starts a block there or wastes it.

It turns back as soon as it has used more than the fleet can spare, of all squares or of any one
*colour*. A square's colour is whether its row and its column are odd: a block covers as many of
each of the four, except that one of odd length takes an extra square of two of them.
"""

from __future__ import annotations

from array import array

from games.battleships.deduction import ACROSS, Layers, layer, pick
from pencil.core.rng import Rng
from pencil.core.table import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Fleet, Rules, Ship
    from pencil.core.grid import Grid
    from pencil.core.table import Slices


# A search that goes wrong early is slow to find out, so a few short ones in different orders come
# first. A fleet that fills the sea to the brim may need the two long ones after them.
_SEARCHES = 10
_STEPS, _MOST_STEPS = 150, 3600
_SLOTS = 509
_TRIES = 12  # attempts to place a fleet at random, before falling back on `pack`
_PITCH = 14  # bits to a row of the sheet; the last is never free, so no block wraps round
# The four counts of spare squares share one integer, seven bits each. A count is kept 64 too high,
# so its top bit goes when it runs out.
_EACH = 1 | 1 << 7 | 1 << 14 | 1 << 21
_ENOUGH = 64 * _EACH


def _block(rows: int, columns: int) -> int:
    return ((1 << rows * _PITCH) - 1) // ((1 << _PITCH) - 1) * ((1 << columns) - 1)


def _colour(row: int, column: int) -> int:
    return 1 << 14 * (row % 2) + 7 * (column % 2)


def fits(sea: Grid, fleet: Fleet) -> bool:
    return run(pack(sea, fleet, [])) is not None


def pack(
    sea: Grid, wanted: Fleet, placed: list[Ship], rng: Rng | None = None
) -> Slices[list[Ship] | None]:
    """`placed`, and then the rest of the fleet. None if no room for the rest was found.

    Without `rng` the search is always the same, and begins with the longest ships.
    """
    counts, lengths = wanted.counts, wanted.lengths
    # Short rows show up a mistake sooner, so a wide sea is turned on its side.
    rows, columns = max(sea.rows, sea.columns) + 1, min(sea.rows, sea.columns) + 1
    strides = (sea.columns, 1) if sea.columns > sea.rows else (1, sea.columns)  # across, down
    all_squares = rows * columns
    all_colours = _ENOUGH + ((rows + 1) // 2 + (rows // 2 << 14)) * (
        (columns + 1) // 2 + (columns // 2 << 7)
    )
    shapes = []  # a class, whether it lies down the sheet, and its block
    for kind, length in enumerate(lengths):
        all_squares -= counts[kind] * 2 * (length + 1)
        all_colours -= counts[kind] * ((length + 1) // 2) * _EACH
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

    for search in range(_SEARCHES + 2):
        thorough = search >= _SEARCHES
        if thorough:
            shapes.sort(reverse=search > _SEARCHES)
            met = array("H", bytes(2 * _SLOTS))
        elif rng:
            rng.shuffle(shapes)
        fleet, missing = list(placed), list(lacking)
        undo: list[tuple[int, int, int, int, int]] = []
        # Bit 0 of `free` is square `first` of the sheet: all before it are dealt with.
        free, first, squares, colours, tried = sheet, 0, all_squares, all_colours, 0
        for step in range(_MOST_STEPS if thorough else _STEPS):
            if step % 16 == 15:
                yield
            if squares < 0 or colours & _ENOUGH != _ENOUGH:
                if not undo:
                    return None  # every way has been tried
                free, first, squares, colours, tried = undo.pop()
                missing[fleet.pop()[0]] += 1
            elif not any(missing):
                return fleet
            while not free & 1:
                free, first = free >> 1, first + 1
            if thorough and not tried and _met_before(met, free, first, missing):
                squares = -1
                continue
            row, column = divmod(first, _PITCH)
            for kind, down, block in shapes[tried:]:
                tried += 1
                if missing[kind] and free & block == block:
                    if lengths[kind - 1] == lengths[kind] and missing[kind - 1]:
                        continue  # of two classes of one length, trying the first is enough
                    undo.append((free, first, squares, colours, tried))
                    length, stride = lengths[kind], strides[down]
                    bow = column * strides[0] + row * strides[1]
                    fleet.append((kind, bytes(range(bow, bow + length * stride, stride))))
                    missing[kind] -= 1
                    free ^= block
                    if length % 2 == 0:
                        colours -= _colour(row, column) + _colour(row + 1 - down, column + down)
                    break
            else:
                free ^= 1
                squares -= 1
                colours -= _colour(row, column)
            tried = 0
        rng = rng or Rng()
    return None


def _met_before(met: array[int], free: int, first: int, missing: list[int]) -> bool:
    """Whether the search has already been in this position, by placing ships in another order.

    `met` keeps a fingerprint of the latest position in each of its slots.
    """
    mark = free % 9_999_991 + 7919 * first
    for count in missing:
        mark = (mark * 41 + count) % 16_777_213
    slot, mark = mark % len(met), mark // len(met) + 1
    known, met[slot] = met[slot] == mark, mark
    return known


def complete(game: Rules, placed: list[Ship], rng: Rng) -> Slices[list[Ship] | None]:
    """The whole fleet: `placed`, then the missing ships. None if no room for them was found.

    Longest first, each ship takes one of the places still open to it, all equally likely. If one
    finds no place, they all start again; a fleet too tight for that is packed, and then shaken.
    """
    layers, missing = Layers(game.sea), list(game.counts)
    for kind, _ in placed:
        missing[kind] -= 1
    kinds = [kind for kind, count in enumerate(missing) for _ in range(count)]
    for _ in range(_TRIES):
        fleet = list(placed)
        for kind in kinds:
            yield
            squares = _random_place(layers, fleet, game.lengths[kind], rng)
            if not squares:
                break
            fleet.append((kind, squares))
        else:
            return fleet
        if len(fleet) == len(placed):
            return None
    # The search without `rng` is the one that `fits` ran, so it cannot fail on an empty sea.
    packed = (yield from pack(game.sea, game.fleet, placed, rng)) or (
        yield from pack(game.sea, game.fleet, placed)
    )
    if packed:
        yield from _shake(layers, packed, len(placed), rng)
    return packed


def _shake(layers: Layers, fleet: list[Ship], fixed: int, rng: Rng) -> Slices[None]:
    """Randomise a packed fleet, which would otherwise crowd towards the top left corner."""
    if not fixed and rng.below(2):
        for i, (kind, squares) in enumerate(fleet):
            fleet[i] = kind, bytes(sorted(layers.size - 1 - square for square in squares))
    for _ in range(2 * (len(fleet) - fixed)):
        yield
        kind, squares = fleet.pop(fixed + rng.below(len(fleet) - fixed))
        fleet.append((kind, _random_place(layers, fleet, len(squares), rng)))


def _random_place(layers: Layers, fleet: list[Ship], length: int, rng: Rng) -> bytes:
    """The squares of a random place for a ship, clear of `fleet`; none if there is no place."""
    taken = bytearray(layers.size)
    for _, squares in fleet:
        for square in squares:
            taken[square] = 1
    room = layers.nothing(layers.around(layer(taken)))
    bows = layers.squares(layers.bows(room, ACROSS, length)[-1])
    bows += layers.squares(layers.bows(room, layers.down, length)[-1])
    down, bow = divmod(pick(bows, 1, rng), layers.size)
    if down < 0:
        return b""
    step = layers.down // ACROSS if down else 1
    return bytes(range(bow, bow + length * step, step))
