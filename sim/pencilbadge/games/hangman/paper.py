"""Hangman on paper: four rounds, and the order of the gallows' lines."""

from string import ascii_uppercase

from games.hangman.screen import HEAD, STROKES
from pencilbadge.paper import RULE, Page

RULES = (
    "One player thinks of a word of 3 to 16 letters, and marks off a box for each. Write in its "
    "first and last letters, and those two letters wherever else they occur. For a harder game, "
    "show none.",
    "The other tries one letter at a time, and crosses it off. A right letter is filled in "
    "everywhere that it occurs.",
    f"For a wrong letter, pencil over one line of the gallows. There are {len(STROKES)}.",
    "The guesser wins by completing the word, and loses if the drawing is finished first.",
)
_SCALE = 0.85  # millimetres to a pixel of the badge's gallows


def draw(page: Page, players: int) -> None:
    for top in range(2, 196, 49):
        for line, stroke in enumerate(STROKES):
            x1, y1, x2, y2 = (pixels * _SCALE for pixels in stroke)
            if line == HEAD:
                page.circle(x1, top + y1, 6 * _SCALE, colour=RULE)
            else:
                page.line(x1, top + y1, x2, top + y2, RULE)
        page.blank(52, top + 5, "Word by", 60)
        page.blank(120, top + 5, "Guesser", 60)
        page.boxes(52, top + 12, 1, 16, 8)
        page.letters(52, top + 30, ascii_uppercase[:13], 128 / 13)
        page.letters(52, top + 38, ascii_uppercase[13:], 128 / 13)
