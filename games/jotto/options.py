"""How the set-up explains the options of Jotto."""

from __future__ import annotations

from pencil.ui.theme import INK, RULE, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

LABELS = {"length": "Length of word"}
_SAID = {
    "6x4": "24 squares, with every letter but X and Y.",
    "5x5": "25 squares, with every letter but X.",
    "6x5": "30 squares: every letter, and four blanks.",
    "everyday": "The robot thinks of an everyday word.",
}


def explain(key: str, value: str) -> str:
    if key == "length":
        return f"Each of you hides a word of {value} letters."
    return _SAID.get(value, "The robot takes its word from your list.")


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """The grid, with a yellow square for each letter of the word."""
    rows, columns = int(options["grid"][0]), int(options["grid"][2])
    x, y = x + 23 - 3 * columns, y + 16 - 5 * rows // 2
    for square in range(rows * columns):
        inside = YELLOW if square * 7 % 23 < int(options["length"]) and square < 23 else WHITE
        screen.box(x + square % columns * 6, y + square // columns * 5, 7, 6, RULE, inside)
    screen.box(x, y, 6 * columns + 1, 5 * rows + 1, INK)
