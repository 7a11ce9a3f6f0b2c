"""Salvo on the home menu."""

from __future__ import annotations

from pencil.ui.theme import INK, RED, RULE, SEA, SILVER, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Three shots\nhit everyone,\neven you!"
ICON = b"...RRR......RYR......RRR.......D.......DDD.....D...D..RRR...RRRRYR...RYRRRR...RRR"


def preview(screen: Screen, x: int, y: int) -> None:
    screen.fill(x + 2, y + 4, 61, 49, SEA)
    for i in range(6):
        screen.fill(x + 2 + 12 * i, y + 4, 1, 49, RULE)
        screen.fill(x + 2, y + 4 + 12 * min(i, 4), 61, 1, RULE)
    screen.line(x + 7, y + 47, x + 33, y + 21, INK, 9)
    screen.line(x + 8, y + 46, x + 32, y + 22, SILVER, 5)
    screen.line(x + 33, y + 21, x + 36, y + 18, INK, 3)
    for across, down in ((20, 34), (44, 10), (56, 46)):
        screen.disc(x + across, y + down, 5, RED)
        screen.disc(x + across, y + down, 3, YELLOW if across == 20 else WHITE)
        screen.disc(x + across, y + down, 1, RED)
