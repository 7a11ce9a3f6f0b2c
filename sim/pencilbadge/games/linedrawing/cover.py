"""Line Drawing on the home menu."""

from __future__ import annotations

from pencil.ui.theme import BLUE, GREY, PENCIL, RED, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "One line for\ntwo. Don't\nget stuck!"
ICON = b"KK..KK.MMKKUUKK.MM.....R.........R..MM.....KKMM.....KK......U..KK..KKU..KKRRKK..."


def preview(screen: Screen, x: int, y: int) -> None:
    line = (12, 8, 5, 1, 2, 7, 10, 14)
    places = [(x + 9 + point % 4 * 15, y + 7 + point // 4 * 14) for point in range(16)]
    for i in range(len(line) - 1):
        (x1, y1), (x2, y2) = places[line[i]], places[line[i + 1]]
        screen.line(x1, y1, x2, y2, RED if i % 2 else BLUE, 3)
        if i % 2:
            screen.line(x1, y1, x2, y2, WHITE)
    for point, (left, top) in enumerate(places):
        half = 2 if point in line else 1
        screen.fill(
            left - half, top - half, 2 * half + 1, 2 * half + 1, PENCIL if half > 1 else GREY
        )
