"""Boxing on the home menu."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, BLUE, INK, ORANGE, RED, SILVER, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Punch with\nnumbers. The\nhigher wins!"
ICON = b"...RRRR....RRRRHR...RRRRRHRRR.RRRRRRRRRRRRRRR.RRRRRRR...RRRRR....KHHHK....KKKKK.."


def preview(screen: Screen, x: int, y: int) -> None:
    screen.fill(x, y + 50, 64, 6, SILVER)
    for rope in range(3):
        screen.fill(x + 3, y + 36 + 5 * rope, 58, 1, RED if rope % 2 else BLUE)
    screen.disc(x + 32, y + 13, 9, ORANGE)
    screen.disc(x + 32, y + 13, 6, YELLOW)
    for way, colour, number in ((-1, BLUE, "15"), (1, RED, "9")):
        middle = x + 32 + 12 * way
        screen.fill(x + 31 + 29 * way, y + 32, 3, 20, INK)
        screen.box(middle - 4 + 13 * way, y + 16, 9, 13, INK, WHITE)
        screen.disc(middle, y + 22, 10, colour)
        screen.disc(middle + 4 * way, y + 12, 4, colour)
        screen.text(middle, y + 19, number, WHITE, AT_CENTRE)
