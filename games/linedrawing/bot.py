"""The computer's Line Drawing. The levels differ only in how far they look."""

from __future__ import annotations

from games.linedrawing.pairing import pairs
from games.linedrawing.search import Sketch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.linedrawing.rules import Rules, Stroke
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

# Strokes that one move may try. Any position of the default game is solved in fewer.
BUDGET = 6000
_FEW_POINTS = 16  # so few can be searched straight to the end
_DEPTHS = {"easy": [1], "normal": [1, 2]}


class Plan:
    """A stroke, and why it was chosen."""

    LAST, PAIRED, WINS, SAFE, LOSES = range(5)

    def __init__(self, stroke: Stroke, reason: int, paired: list[Stroke] | None = None) -> None:
        self.stroke = stroke
        self.reason = reason
        self.pairs = paired or []


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    strokes = yield from candidates(game, rng)
    chosen = yield from plan(game, level, strokes)
    return game.name(chosen.stroke)


def plan(game: Rules, level: str, hopes: list[Stroke]) -> Slices[Plan]:
    """The best of `hopes`. Each deeper look may prove one a win, or strike out those that lose."""
    if game.memo is None:
        sketch = Sketch(game)
        yield from sketch.prepare()
        game.memo = sketch
    sketch, free = game.memo, game.used.count(b"\0")
    sketch.tried = 0
    between = range(5, free, 3) if free > _FEW_POINTS else ()  # odd and even by turns
    for depth in _DEPTHS.get(level) or [1, 2] + list(between) + [max(free, 3)]:
        to_the_end = depth >= free
        survivors: list[Stroke] = []
        for stroke in hopes:
            position = sketch.after(stroke)
            if depth == 2 and level == "hard" and (paired := pairs(sketch, position)):
                return Plan(stroke, Plan.PAIRED, paired)
            yield
            won = yield from sketch.wins(position, depth, BUDGET)
            if won is None:
                return Plan(survivors[0] if survivors else stroke, Plan.SAFE)
            if won and (depth % 2 or to_the_end):
                return Plan(stroke, Plan.LAST if depth == 1 else Plan.WINS)
            if won or (depth % 2 and not to_the_end):
                survivors.append(stroke)
        if not survivors:
            trap = yield from _best_trap(sketch, hopes, depth)
            return Plan(trap, Plan.LOSES)
        hopes = survivors
    return Plan(hopes[0], Plan.SAFE)


def _best_trap(sketch: Sketch, strokes: list[Stroke], depth: int) -> Slices[Stroke]:
    """Of strokes that all lose, the one with most replies that look safe but throw the win away."""
    best, most = strokes[0], 0
    for stroke in strokes:
        plausible = wrong = 0
        for reply in sketch.replies(sketch.after(stroke)):
            yield
            if (yield from sketch.wins(reply, 2, BUDGET)):
                won = yield from sketch.wins(reply, depth + depth % 2, BUDGET)
                if won is None:
                    return best
                plausible += 1
                wrong += not won
        if wrong and 100 * wrong // plausible > most:
            best, most = stroke, 100 * wrong // plausible
    return best


def candidates(game: Rules, rng: Rng) -> Slices[list[Stroke]]:
    """The legal strokes in random order; for the first move, those from one random point.

    On an even sheet every point starts a winning stroke, and on 3x3 none does.
    """
    strokes = []
    for start in game.ends or [rng.below(game.grid.size)]:
        strokes += [(start, point) for point in game.reachable(start)]
        yield
    rng.shuffle(strokes)
    return strokes
