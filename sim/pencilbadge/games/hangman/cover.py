"""Hangman on the home menu."""

from __future__ import annotations

from pencil.ui.theme import BLUE, BROWN, PENCIL, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Find the word\nbefore the last\nline is drawn"
ICON = b".ZZZZZZ...ZZ...K...Z...KKK..Z...KKK..Z....K...Z..KKKKK.Z....K...Z...K.K.ZZZZ....."


def preview(screen: Screen, x: int, y: int) -> None:
    for x1, y1, x2, y2 in ((4, 39, 36, 39), (12, 38, 12, 3), (11, 4, 34, 4), (12, 13, 21, 4)):
        screen.line(x + x1, y + y1, x + x2, y + y2, BROWN, 2)
    for x1, y1, x2, y2 in ((32, 5, 32, 9), (32, 19, 32, 29), (32, 21, 26, 26), (32, 21, 38, 26)):
        screen.line(x + x1, y + y1, x + x2, y + y2, PENCIL)
    screen.circle(x + 32, y + 14, 4, PENCIL)
    screen.text(x + 46, y + 8, "S T", RED)
    screen.text(x + 50, y + 20, "O", RED)
    for i, letter in enumerate("PE C L"):
        screen.text(x + 4 + 10 * i, y + 44, letter, BLUE)
        screen.fill(x + 3 + 10 * i, y + 53, 8, 1, PENCIL)
