"""Line Drawing on paper: twelve sets of points."""

from games.linedrawing.rules import Rules
from pencilbadge.paper import Page

_SIDE = 40


def rules(game: Rules) -> tuple[str, ...]:
    end = "either end of the line" if game.both_ends else "the end just reached"
    crossing = (
        "but diagonals may cross" if game.crossing else "and a diagonal may not cross another"
    )
    return (
        "The first player joins any two neighbouring points: across, down or diagonal.",
        f"Take turns to draw on, from {end} to a neighbouring point. Use two colours.",
        f"No point may be used twice, {crossing}.",
        "Whoever cannot draw loses.",
    )


def draw(page: Page, players: int) -> None:
    points = page.game.grid
    pitch = _SIDE / points.columns
    for match in range(12):
        x, y = 10 + match % 3 * 61, 6 + match // 3 * 49
        page.boxes(x, y, 1, 1, _SIDE)
        page.coordinates(x, y, points, pitch)
        for point in range(points.size):
            row, column = divmod(point, points.columns)
            page.circle(x + (column + 0.5) * pitch, y + (row + 0.5) * pitch, 0.8, filled=True)
