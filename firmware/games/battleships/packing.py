"""Finds room for a fleet."""

from __future__ import annotations

from games.battleships.fleet import LENGTHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.grid import Grid


def fits(sea: Grid, counts: list[int]) -> bool:
    """Whether the fleet has room: a ship and its margin take a block of 2 x (length + 1)."""
    needed = sum(2 * (LENGTHS[kind] + 1) * count for kind, count in enumerate(counts))
    return needed <= (sea.rows + 1) * (sea.columns + 1)
