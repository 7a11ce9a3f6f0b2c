"""How the set-up explains the options of Motor Racing."""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, NAMES, RANDOM, read_line
from games.racing.track.loader import BUILT_IN
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, GREEN, SILVER, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

_SAID = {
    "meadow": "Short and wide. A good one to begin with.",
    "snake": "It wriggles from side to side.",
    "hairpins": "Brake hard for every bend!",
    "harbour": "Narrow, and it turns back on itself.",
    "speedway": "Long straights, for going fast.",
    "mountain": "The longest and the narrowest.",
    "random": "A new track for every race.",
    "free": "Turn any way you like at every move.",
    "tight": "Turn only a little at each move.",
    "vector": "The car slides, as if on ice.",
}
# The squares that a car going right can reach, in rows of five, with the car on the thirteenth.
_REACH = {
    "free": (6, 7, 8, 11, 13, 16, 17, 18),
    "tight": (8, 13, 18),
    "vector": (8, 9, 13, 14, 18, 19),
}


def explain(key: str, value: str) -> str:
    return _SAID.get(value, "One of your own tracks. A shows it.")


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """The track, and beside it where the steering can take a car."""
    screen.fill(x, y, 26, 32, GREEN)
    if options["track"] in NAMES:
        _draw_road(screen, x + 2, y + 1, BUILT_IN[options["track"]][1])
    else:
        screen.text(
            x + 13, y + 9, "?" if options["track"] == RANDOM else "S", WHITE, AT_CENTRE, BIG
        )
    for square in _REACH[options["steering"]]:
        screen.box(x + 25 + square % 5 * 4, y + 6 + square // 5 * 4, 4, 4, SILVER, YELLOW)
    screen.fill(x + 33, y + 14, 4, 4, BLUE)


def _draw_road(screen: Screen, x: int, y: int, strokes: str) -> None:
    xs, ys = [0], [0]
    for heading, length in map(read_line, strokes.split()):
        xs.append(xs[-1] + ACROSS[heading] * length)
        ys.append(ys[-1] + DOWN[heading] * length)
    left, width, height = min(xs), max(xs) - min(xs), max(ys)
    points = [(x + 1 + 20 * (a - left) // width, y + 29 * b // height) for a, b in zip(xs, ys)]
    for i in range(len(points) - 1):
        screen.line(*points[i] + points[i + 1] + (WHITE, 2))
