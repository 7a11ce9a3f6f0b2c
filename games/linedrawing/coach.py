"""The coach of Line Drawing. Sheets of up to 16 points are solved outright."""

from __future__ import annotations

from games.linedrawing.bot import BUDGET, Search, pairs
from pencil.coach import BEST, DECISIVE, EVEN, MISTAKE, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.ui.theme import GREEN, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.linedrawing.rules import Rules, Stroke
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

_SOLVED = 16  # points
_NO_LIMIT = 1 << 29


def _wins(search: Search, stroke: Stroke, effort: int) -> Slices[bool | None]:
    """Whether `stroke` wins against any play, or None if trying so many strokes does not tell."""
    position, free = search.after(stroke), search.game.used.count(b"\0")
    yield
    if pairs(search, position):
        return True
    for reply in search.replies(position) if effort else ():
        yield
        if pairs(search, reply):
            return False
    search.tried = 0
    # Shallow searches come first, since a deep one may spend all its effort on one branch.
    for depth in (1, 2, 5, 6, free) if free > _SOLVED else (free,):
        won = yield from search.wins(position, depth, effort)
        if won is None or depth == free or won == depth % 2:
            break
    return won


def judge(game: Rules, seat: int, secret: None, move: str) -> Slices[Verdict]:
    if game.memo is None:
        search = Search(game)
        yield from search.prepare()
        game.memo = search
    search, played = game.memo, game.read(move)
    others = bytearray()  # two points to a stroke; as tuples, a first move's would take 4 KB
    for start in game.starts():
        for point in game.reachable(start):
            if (start, point) != played:
                others += bytes((start, point))
        yield
    if not others:
        return Verdict(EVEN, "This was the only line left to draw.")
    solved = game.grid.size <= _SOLVED
    won = yield from _wins(search, played, _NO_LIMIT if solved else BUDGET)
    if won:
        return _winning(search, played, Verdict(BEST, "This line wins! "))
    # The quickest proofs come first, and they are also the easiest to explain.
    for effort in (0, BUDGET // 8, _NO_LIMIT if solved else BUDGET // 2)[: 1 if won is None else 3]:
        unsettled = bytearray()
        for at in range(0, len(others), 2):
            stroke = others[at], others[at + 1]
            wins = yield from _wins(search, stroke, effort)
            if wins:
                better = game.name(stroke)
                if won is None:
                    verdict = Verdict(UNKNOWN, f"I only know that {better} wins. ", better)
                else:
                    why = f"This lets them win. {better} wins. "
                    verdict = Verdict(MISTAKE, why, better, DECISIVE)
                return _winning(search, stroke, verdict)
            if wins is None:
                unsettled += bytes(stroke)
        others = unsettled
    if won is None:
        return Verdict(UNKNOWN, "Too many points are left for me to see who wins.")
    if others:
        return Verdict(UNKNOWN, "They can win after this, but I cannot find a line that is safe.")
    return Verdict(EVEN, "Every line loses here, unless they make a mistake.")


def _winning(search: Search, stroke: Stroke, verdict: Verdict) -> Verdict:
    """Add to `verdict` how `stroke` wins."""
    position = search.after(stroke)
    if not any(search.replies(position)):
        verdict.why += "It leaves them stuck."
    elif paired := pairs(search, position):
        verdict.why += "See the green pairs? When they take one, take the other."
        verdict.notes = paired
    else:
        verdict.why += "Whatever they draw next, there is an answer."
    return verdict


def draw(screen: Screen, game: Rules, secret: None, move: str, verdict: Verdict) -> None:
    from games.linedrawing.screen import END, FREE, USED, Points

    points = Points(screen, game.grid, 8, 21, 80 // game.size & ~3)
    points.draw()
    for i, stroke in enumerate(game.strokes):
        points.stroke(stroke, 1 + i % 2)
    for pair in verdict.notes or ():
        points.thread(pair, GREEN)
    for point, used in enumerate(game.used):
        points.point(point, END if point in game.ends else USED if used else FREE)
    for text, better in ((move, False), (verdict.better, True)):
        if text:
            (x, y), (to_x, to_y) = map(points.centre, game.read(text))
            for dot in range(5):
                left, top = x + (to_x - x) * dot // 5, y + (to_y - y) * dot // 5
                screen.fill(left - 1, top - 1, 2, 2, GREEN if better else RED)
            pin(screen, to_x, to_y, better)
