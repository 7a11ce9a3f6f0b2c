"""How the home menu shows the link, in the form of a game's cover."""

from __future__ import annotations

from pencil.ui.theme import INK, ORANGE, RED, SEA, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Join badges\nwith a cable\nand play"
ICON = b"DDDD.....DSSD.....DSSDOO...DDDD.O.......OO......O.DDDD...OODSSD.....DSSD.....DDDD"


def preview(screen: Screen, x: int, y: int) -> None:
    wire = ((36, 14), (52, 14), (52, 24), (11, 31), (11, 41), (28, 41))
    for i in range(len(wire) - 1):
        screen.line(
            x + wire[i][0], y + wire[i][1], x + wire[i + 1][0], y + wire[i + 1][1], ORANGE, 2
        )
    for left, top in ((x + 3, y + 4), (x + 27, y + 33)):
        screen.fill(left, top, 34, 20, INK)
        screen.fill(left + 9, top + 3, 16, 13, SEA)
        screen.fill(left + 2, top + 9, 5, 1, WHITE)
        screen.fill(left + 4, top + 7, 1, 5, WHITE)
        screen.disc(left + 29, top + 9, 2, RED)
