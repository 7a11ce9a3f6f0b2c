"""A plain breadth-first solver that reads a track as text, and shares no code with the planner."""

from games.racing.track import Track

_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

State = tuple[int, int, int, int]  # x, y, and the heading and length of the last move


def as_rows(track: Track) -> list[str]:
    def mark(x: int, y: int) -> str:
        if y * track.stride + x in track.starts:
            return "S"
        if y * track.stride + x in track.finishes:
            return "F"
        return "." if track.is_road(x, y) else "#"

    return ["".join(mark(x, y) for x in range(track.columns)) for y in range(track.rows)]


def fewest_moves(
    rows: list[str], tight: bool, start: State | None = None, made: int = 0
) -> int | None:
    """How many more moves a lone car needs, having `made` some. None if it cannot finish."""
    road = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}
    layer = {start or next((x, y, 0, 0) for (x, y), mark in road.items() if mark == "S")}
    seen: set[State] = set()
    for move in range(made + 1, 201):
        following = set()
        for x, y, last, speed in layer:
            lengths = (move,) if move < 3 else (speed - 1, speed, speed + 1)
            for heading in (last - 1, last, last + 1) if tight and move > 1 else range(8):
                dx, dy = _STEPS[heading % 8]
                for length in range(1, lengths[-1] + 1):
                    a, b = x + dx * length, y + dy * length
                    if (a, b) not in road or not ((a - dx, b) in road or (a, b - dy) in road):
                        break
                    if road[a, b] == "F":
                        return move - made
                    if length in lengths:
                        following.add((a, b, heading % 8 if tight else 0, length))
        layer = following - seen
        if move > 1:  # after the first move a car has less choice than it will have later
            seen |= layer
    return None
