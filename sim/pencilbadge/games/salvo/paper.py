"""Salvo on paper: the grid, and a tally for each opponent."""

from games.salvo.rules import LETTERS, NAMES, SEA
from pencilbadge.paper import Page

RULES = (
    "Secretly outline a Battleship (4 squares), Destroyer (3), Cruiser (2) and Submarine (1): "
    "across, down or diagonal. They may touch, but not share a square. The youngest starts.",
    "On your turn call three new squares, such as A3, F8, C10. Number the salvos 1, 2, 3... "
    "through the whole match. Everybody writes the number in those three squares.",
    "A salvo strikes every player, the shooter too! Each says which ships were hit and how often, "
    "but never where: the next player first, the shooter last. Write the salvo's number in that "
    "player's tally for each hit.",
    "With no ship left you are out. The last afloat wins; if one salvo sinks all who are left, "
    "they tie.",
)
_BOX = 8
# Where the tallies go: down the side of the grid, and then below it.
_PLACES = ((140, 6), (140, 52), (140, 98), (2, 152), (48, 152), (94, 152), (140, 152))


def draw(page: Page, players: int) -> None:
    page.grid(6, 7, SEA, 12.5)
    for row, name in enumerate(NAMES):
        page.text(6 + 33 * row, 139, f"{LETTERS[row]}: {name} ({row + 1})")
    for x, y in _PLACES[: players - 1]:
        page.blank(x, y, "Opponent", 40)
        _tally(page, x, y + 3)
    if players <= 4:
        page.heading(6, 150, "Notes")
        page.boxes(6, 152, 8, 34, 5)


def _tally(page: Page, x: float, y: float) -> None:
    for row, letter in enumerate(LETTERS):
        page.text(x, y + (row + 0.65) * _BOX, letter, bold=True)
        page.boxes(x + 4, y + row * _BOX, 1, row + 1, _BOX)
