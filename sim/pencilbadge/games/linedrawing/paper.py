"""Line Drawing on paper: twelve sets of points."""

from pencil.core.grid import Grid
from pencilbadge.paper import Page

RULES = (
    "The first player joins any two neighbouring points: across, down or diagonal.",
    "Take turns to draw on, from the end just reached to a neighbouring point. Use two colours.",
    "No point may be used twice, and a diagonal may not cross another.",
    "Whoever cannot draw loses.",
)
_POINTS = Grid(4, 4)
_PITCH = 10


def draw(page: Page, players: int) -> None:
    for match in range(12):
        x, y = 10 + match % 3 * 61, 6 + match // 3 * 49
        page.boxes(x, y, 1, 1, _POINTS.columns * _PITCH)
        page.coordinates(x, y, _POINTS, _PITCH)
        for point in range(_POINTS.size):
            row, column = divmod(point, _POINTS.columns)
            page.circle(x + (column + 0.5) * _PITCH, y + (row + 0.5) * _PITCH, 0.8, filled=True)
