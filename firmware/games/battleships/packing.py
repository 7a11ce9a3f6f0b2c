"""Finds room for a fleet.

With its margin to the right and below, a ship is a block of 2 x (length + 1) squares, and a legal
fleet is a set of such blocks that do not overlap on a sheet one larger than the sea each way.
"""

from __future__ import annotations

from games.battleships.fleet import LENGTHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Ship
    from pencil.core.grid import Grid


def fits(sea: Grid, counts: list[int]) -> bool:
    return pack(sea, counts) is not None


def pack(sea: Grid, counts: list[int]) -> list[Ship] | None:
    """One legal layout of the fleet, in lanes with a free line between them."""
    rows, columns = sea.rows, sea.columns
    for lines, span, step, side in ((rows, columns, 1, columns), (columns, rows, columns, 1)):
        for along in range((lines + 1) // 2, -1, -1):
            lanes = [[2 * i * side, step, span] for i in range(along)]
            lanes += [
                [2 * along * side + i * step, side, lines - 2 * along] for i in range(0, span, 2)
            ]
            fleet: list[Ship] = []
            for kind, count in enumerate(counts):
                length = LENGTHS[kind]
                for lane in lanes:
                    while count and lane[2] >= length:
                        end = lane[0] + length * lane[1]
                        fleet.append((kind, bytes(range(lane[0], end, lane[1]))))
                        lane[0], lane[2], count = end + lane[1], lane[2] - length - 1, count - 1
            if len(fleet) == sum(counts):
                return fleet
    return None
