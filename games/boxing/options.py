"""How the set-up explains the options of Boxing."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, BLUE, INK, PENCIL, RED, SILVER, SMALL, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

LABELS = {"diagonals": "Diagonals allowed"}
_SAID = {
    "starter": "The first boxer punches first in every round.",
    "alternate": "Take turns to punch first. That is fairer.",
    "yes": "Your pencil may go corner to corner too.",
    "no": "Your pencil goes only across, up and down.",
    "any": "No limit. Box on until somebody is stuck.",
}


def explain(key: str, value: str) -> str:
    return _SAID.get(value) or f"The bout stops after {value} {key[:-1] if value == '1' else key}."


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """The squares that a pencil can reach; who leads each round; and any limit."""
    for square in range(16):
        row, column = square >> 2, square & 3
        away = abs(row - 1), abs(column - 1)
        near = max(away) == 1 and (options["diagonals"] == "yes" or sum(away) == 1)
        inside = BLUE if square == 5 else YELLOW if near else WHITE
        screen.box(x + 7 * column, y + 1 + 7 * row, 8, 8, SILVER, inside)
    screen.box(x, y + 1, 29, 29, INK)
    for turn in range(3):
        second = turn == 1 and options["lead"] == "alternate"
        screen.disc(x + 35 + 7 * second, y + 3 + 6 * turn, 2, RED if second else BLUE)
    for top, key in ((y + 20, "rounds"), (y + 26, "minutes")):
        if options[key] != "any":
            screen.text(x + 39, top, options[key] + key[0], PENCIL, AT_CENTRE, SMALL)
