"""Jotto on paper: both grids and the notes, for two matches."""

from pencil.core.grid import Grid
from pencilbadge.paper import Page

RULES = (
    "Secretly fill your grid with the alphabet, less X and Y, in any order. Pick a four-letter "
    "word from those letters. It may repeat a letter.",
    "On your turn, either call one new square, such as B3, or make one new guess at the word.",
    'When a square is called, say its letter. But if that letter is in your word, say "Jotto" '
    "instead.",
    "Write what you hear in their grid, and cross off each letter that is named: it is not in the "
    "word.",
    "The first right guess wins. After 100 turns each, you tie.",
)
_GRID = Grid(6, 4)
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWZ"
_CELL = 11


def draw(page: Page, players: int) -> None:
    for top in (0, 99):
        for x, whose, own in ((5, "My", True), (62, "Their", False)):
            page.heading(x, top + 5, f"{whose} grid")
            page.grid(x, top + 12, _GRID, _CELL, tinted=own)
            page.text(x, top + 83, f"{whose} word")
            page.boxes(x, top + 84.5, 1, 4, 9, tinted=own)
        page.heading(118, top + 5, "Letters still possible")
        for row in range(3):
            page.letters(116, top + 16 + 9 * row, _LETTERS[8 * row : 8 * row + 8], 8)
        page.heading(118, top + 47, "My guesses")
        for guess in range(10):
            page.blank(116.5 + guess % 2 * 33, top + 57 + guess // 2 * 9, "", 30.5)
