"""A plain breadth-first solver that reads a track as text, and shares no code with the planner."""

import itertools
import math

from games.racing.rules import Rules
from pencilbadge.games.racing.check import as_rows

_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

State = tuple[int, int, int, int]  # x, y, and the heading and length of the last move
Road = dict[tuple[int, int], str]


def _road(rows: list[str]) -> Road:
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}


def _on_the_grid(road: Road) -> State:
    return next((x, y, 0, 0) for (x, y), mark in road.items() if mark == "S")


def fewest_moves(
    rows: list[str], tight: bool, start: State | None = None, made: int = 0
) -> int | None:
    """How many more moves a lone car needs, having `made` some. None if it cannot finish."""
    road = _road(rows)
    layer = {start or _on_the_grid(road)}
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


def follow(road: Road, x: int, y: int, across: int, down: int) -> str:
    """The mark on which a move of vector steering ends: `#` for a crash, and `F` for a finish."""
    steps, (a, b) = max(abs(across), abs(down)), (x, y)
    for step in range(1, steps + 1):
        corners = a, b
        a, b = (
            start + int(part * step / steps + math.copysign(0.5, part))
            for start, part in ((x, across), (y, down))
        )
        if (a, b) not in road or not ((corners[0], b) in road or (a, corners[1]) in road):
            return "#"
        if road[a, b] == "F":
            break
    return road[a, b]


def fewest_vector_moves(rows: list[str], start: State | None = None) -> int | None:
    """The same with vector steering, where a state has the speed across and down."""
    road = _road(rows)
    seen = {start or _on_the_grid(road)}
    layer = list(seen)
    for move in range(1, 201):
        following = []
        for x, y, *speed in layer:
            for across, down in itertools.product(*((n - 1, n, n + 1) for n in speed)):
                state = x + across, y + down, across, down
                if (across or down) and state not in seen:
                    seen.add(state)
                    mark = follow(road, x, y, across, down)
                    if mark == "F":
                        return move
                    following += [state] * (mark != "#")
        layer = following
    return None


def fewest_from_the_grid(game: Rules) -> int | None:
    rows = as_rows(game.track)
    return fewest_vector_moves(rows) if game.vector else fewest_moves(rows, game.tight)
