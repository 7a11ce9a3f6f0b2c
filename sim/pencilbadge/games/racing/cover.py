"""Motor Racing on the home menu."""

from __future__ import annotations

from pencil.ui.theme import BLUE, GREEN, PENCIL, RED, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Speed up, but\nbrake for the\nbends!"
ICON = b"ZKKHHKKHHZKKHHKKHHZHHKKHHKKZHHKKHHKKZKKHHKKHHZKKHHKKHHZ........Z........Z........"
_CAR = b"KK...KKKK###KK..###...#HHH#..#####.KK###KKKK###KK...#..."


def preview(screen: Screen, x: int, y: int) -> None:
    screen.fill(x, y, 64, 56, GREEN)
    screen.fill(x + 4, y, 22, 14, WHITE)
    for row in range(14):
        screen.fill(x + 4 + row, y + 8 + row, 24, 4, WHITE)
    screen.fill(x + 18, y + 16, 42, 16, WHITE)
    screen.fill(x + 36, y + 32, 24, 24, WHITE)
    for i in range(6):
        screen.fill(x + 36 + 4 * i, y + 48 + i % 2 * 4, 4, 4, PENCIL)
    for colour, stops in (
        (RED, (20, 1, 20, 8, 32, 20, 54, 20, 54, 28)),
        (BLUE, (10, 1, 10, 6, 32, 28, 43, 28, 43, 38)),
    ):
        for i in range(0, 8, 2):
            screen.line(x + stops[i], y + stops[i + 1], x + stops[i + 2], y + stops[i + 3], colour)
            screen.fill(x + stops[i] - 1, y + stops[i + 1] - 1, 3, 3, colour)
        screen.stamp(x + stops[8] - 3, y + stops[9] - 2, 7, _CAR, colour)
