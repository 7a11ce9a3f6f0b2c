"""How the set-up explains the options of Line Drawing."""

from __future__ import annotations

from pencil.ui.theme import BLUE, GREEN, PENCIL, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

LABELS = {"crossing": "Crossing itself", "ends": "Ends that grow"}
_SAID = {
    "no": "The line may never cross over itself.",
    "yes": "The line may cross over itself.",
    "one": "Go on from where the last player stopped.",
    "both": "Go on from either end of the line.",
}


def explain(key: str, value: str) -> str:
    return _SAID.get(value) or f"{int(value) ** 2} points to join. More points, a longer game."


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """A line on the sheet, with a ring round each end that may grow."""
    size = int(options["size"])
    step = 26 // (size - 1)
    x, y = x + 23 - step * (size - 1) // 2, y + 16 - step * (size - 1) // 2
    path = ((0, 0), (1, 1), (0, 1), (1, 0) if options["crossing"] == "yes" else (1, 2), (2, 1))
    points = [(x + step * across, y + step * down) for across, down in path]
    for i in range(len(points) - 1):
        screen.line(*points[i] + points[i + 1] + (RED if i % 2 else BLUE,))
    for point in range(size * size):
        screen.fill(x + point % size * step, y + point // size * step, 1, 1, PENCIL)
    for across, down in points[-1:] + points[:1] * (options["ends"] == "both"):
        screen.circle(across, down, 2, GREEN)
