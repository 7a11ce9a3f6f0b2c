"""How the set-up explains the options of Battleships."""

from __future__ import annotations

from games.battleships.rules import Fleet
from pencil.core.grid import read_size
from pencil.ui.theme import INK, RULE, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def explain(key: str, value: str) -> str:
    if key == "sea":
        rows, columns = read_size(value, 5, 12, "the sea")
        return f"{rows} rows of {columns} squares. A makes a sea of your own."
    ships = len(Fleet(value).ships())
    return f"{ships} ship{'s' * (ships > 1)} each. A lets you choose, or add your own."


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """The sea, and beside it as much of the fleet as there is room for."""
    rows, columns = read_size(options["sea"], 5, 12, "the sea")
    cell = 3 if max(rows, columns) < 11 else 2
    top = y + (32 - rows * cell) // 2
    screen.fill(x + 1, top, columns * cell + 1, rows * cell + 1, SEA)
    for row in range(rows + 1):
        screen.fill(x + 1, top + row * cell, columns * cell + 1, 1, RULE)
    for column in range(columns + 1):
        screen.fill(x + 1 + column * cell, top, 1, rows * cell + 1, RULE)
    screen.box(x + 1, top, columns * cell + 1, rows * cell + 1, INK)
    fleet = Fleet(options["fleet"])
    left = start = x + 4 + columns * cell
    top = y + 1
    for kind in fleet.ships():
        width = 2 * fleet.lengths[kind]
        if left + width > x + 46:
            left, top = start, top + 3
        if top < y + 30:
            screen.fill(left, top, width, 2, INK)
        left += width + 1
