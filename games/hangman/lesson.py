"""How to play Hangman, in pictures."""

from __future__ import annotations

from games.hangman.screen import draw_gallows, draw_tiles, tile
from pencil.ui.theme import AT_CENTRE, BIG, GREEN, GREY, INK, RED, SIGN_DOWN, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _secret(screen: Screen) -> None:
    screen.text(80, 19, "BALLOON", GREY, AT_CENTRE, BIG)
    screen.text(80, 41, SIGN_DOWN, GREY, AT_CENTRE)
    draw_tiles(screen, 55, "B_____N")


def _right(screen: Screen) -> None:
    screen.text(80, 19, "L?", GREEN, AT_CENTRE, BIG)
    screen.text(80, 41, "Yes, two of them!", GREEN, AT_CENTRE)
    draw_tiles(screen, 55, "B_LL__N")
    for place in (2, 3):
        tile(screen, 55, "B_LL__N", place, INK, YELLOW)


def _wrong(screen: Screen) -> None:
    draw_gallows(screen, 18, 20, 13)
    screen.text(115, 26, "E?", RED, AT_CENTRE, BIG)
    screen.text(115, 48, "No! One line", RED, AT_CENTRE)


PAGES = (
    (
        "A secret word",
        "One of you thinks of a word. The other sees its length, and its first and last letters.",
        _secret,
    ),
    (
        "Try a letter",
        "A right letter is filled in wherever it belongs. Fill in the whole word and you win.",
        _right,
    ),
    (
        "Mind the gallows",
        "Each wrong letter adds a line. If all 13 are drawn, the one who thought of the word wins.",
        _wrong,
    ),
)
