"""How to play Line Drawing, in pictures."""

from __future__ import annotations

from games.linedrawing.rules import Rules
from games.linedrawing.screen import END, FREE, OPEN, STUCK, USED, Points
from pencil.core.grid import Grid
from pencil.ui.theme import BLUE, CROSS, GREY, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _sheet(screen: Screen, *line: int) -> Points:
    """The top three rows of a match in which `line` has been drawn."""
    game, points = Rules(2, {}), Points(screen, Grid(3, 4), 12, 21, 16)
    points.draw()
    for i in range(len(line) - 1):
        game.apply(game.name((line[i], line[i + 1])), [])
        points.stroke(game.strokes[-1], 1 + i % 2)
    reachable = game.reachable(line[-1])
    for point in range(12):
        points.point(point, USED if point in line else OPEN if point in reachable else FREE)
    points.point(line[-1], END if reachable else STUCK)
    return points


def _draw(screen: Screen) -> None:
    _sheet(screen, 0, 1, 6)
    screen.text(84, 26, "Blue, then", BLUE)
    screen.text(84, 36, "red, then...", RED)
    screen.text(84, 56, "a yellow point", GREY)


def _keep_off(screen: Screen) -> None:
    points = _sheet(screen, 0, 1, 6, 5)
    points.thread((5, 2), RED)
    x, y = points.centre(2)
    screen.text(x + 5, y - 4, CROSS, RED)
    screen.text(84, 31, "B2 to A3", RED)
    screen.text(84, 41, "would cross", RED)
    screen.text(84, 51, "the line", RED)


def _trap(screen: Screen) -> None:
    _sheet(screen, 8, 5, 2, 6, 7, 3)
    screen.text(84, 31, "Red is stuck.", RED)
    screen.text(84, 51, "Blue wins!", BLUE)


PAGES = (
    (
        "Share one line",
        "Take turns to make the line longer. Go from its end to a point next door, "
        "straight or slanting.",
        _draw,
    ),
    (
        "Keep off the line",
        "No point is used twice, and the line may not cross itself. The set-up can allow crossing.",
        _keep_off,
    ),
    ("Don't get stuck", "If it is your turn and you cannot draw, you lose. Set a trap!", _trap),
)
