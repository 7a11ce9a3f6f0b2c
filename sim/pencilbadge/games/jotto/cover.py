"""Jotto on the home menu."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, INK, PENCIL, RED, SILVER, STAR, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Hunt down\ntheir secret\nword first!"
ICON = b"DDDDDDDDDDYYYDHHHDDYRYDHKHDDYYYDHHHDDDDDDDDDDDHHHDYYYDDHKHDYRYDDHHHDYYYDDDDDDDDDD"


def preview(screen: Screen, x: int, y: int) -> None:
    for i, mark in enumerate("K *E S   *A "):
        left, top = x + 6 + i % 4 * 13, y + 2 + i // 4 * 13
        ground = YELLOW if mark == "*" else WHITE if mark == " " else SILVER
        screen.box(left, top, 14, 14, INK, ground)
        if mark == "*":
            screen.text(left + 7, top + 3, STAR, RED, AT_CENTRE)
        elif mark != " ":
            screen.text(left + 7, top + 3, mark, PENCIL, AT_CENTRE)
    screen.text(x + 32, y + 46, "Jotto!", RED, AT_CENTRE)
