"""Battleships on the home menu."""

from __future__ import annotations

from pencil.ui.theme import BLUE, GREY, INK, ORANGE, RED, SEA, SILVER, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Hide a fleet.\nSink theirs\nfirst!"
ICON = b"....D........DR......DDD....DDDDD...DDDDDDDDD.DLDLDLD...DDDDD..UU.UUU.UU.UUU.UUU."


def preview(screen: Screen, x: int, y: int) -> None:
    screen.fill(x, y + 38, 64, 18, SEA)
    for row in range(8):
        screen.fill(x + 5 + row // 2, y + 33 + row, 48 - row * 3 // 2, 1, INK)
    screen.box(x + 17, y + 26, 20, 8, INK, SILVER)
    screen.box(x + 21, y + 19, 9, 8, INK, SILVER)
    screen.fill(x + 25, y + 9, 1, 10, INK)
    screen.fill(x + 19, y + 9, 6, 4, RED)
    screen.fill(x + 39, y + 29, 6, 4, GREY)
    screen.line(x + 43, y + 29, x + 49, y + 23, GREY, 2)
    screen.disc(x + 54, y + 18, 5, ORANGE)
    screen.disc(x + 53, y + 19, 3, YELLOW)
    for i in range(5):
        screen.fill(x + 13 + 7 * i, y + 36, 2, 2, WHITE)
        screen.stamp(x + 2 + 12 * i, y + 44 + i % 2 * 5, 9, b".##...##.#..#.#..#....#....", BLUE)
