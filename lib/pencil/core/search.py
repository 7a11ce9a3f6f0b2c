"""The bot of a game that has none of its own, and no secrets: it looks ahead as far as time allows.

The rules give `moves()`, and may give `score(seat)`, which is higher the better that seat stands.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.grid import Grid
from pencil.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_WON = 1 << 20
# How many moves each level looks ahead at most, and how many it may try in all.
_EFFORT = {"easy": (0, 0), "normal": (2, 60), "hard": (9, 120)}
_SHARED = (int, str, bool, tuple, bytes, float, Grid, type(None))


def moves(game: Any) -> list[str]:
    """The rules' own list; or, if they have a `GRID`, each square of it that they accept."""
    if hasattr(game, "moves"):
        return list(game.moves())
    found, grid = [], getattr(memory.load(type(game).__module__), "GRID", None)
    for square in range(grid.size if grid else 0):
        try:
            found.append(game.check(grid.name(square)))  # type: ignore[union-attr]
        except Refused:
            pass
    return found


def _copy(value: Any) -> Any:
    """The badge has no module `copy`."""
    kind = type(value)
    if kind is list:
        return [item if type(item) in _SHARED else _copy(item) for item in value]
    if kind is dict:
        return {key: item if type(item) in _SHARED else _copy(item) for key, item in value.items()}
    if kind is set or kind is bytearray:
        return kind(value)
    if not hasattr(value, "__dict__"):
        return value[:]  # an array
    twin = object.__new__(kind)
    for key, item in value.__dict__.items():
        setattr(twin, key, item if type(item) in _SHARED or key == "options" else _copy(item))
    return twin


def _worth(game: Any, seat: int, depth: int) -> int:
    """What a position is worth to `seat`. A sooner win is better, and so is a later loss."""
    if not game.turn:
        return 0 if len(game.winners) != 1 else (_WON - depth) * (1 if seat in game.winners else -1)
    if not hasattr(game, "score"):
        return 0
    rivals = [game.score(other) for other in range(1, game.players + 1) if other != seat]
    return int(game.score(seat) - max(rivals or [0]))


def _weigh(game: Any, first: str, depth: int, floor: int, budget: list[int]) -> Slices[int]:
    """What `first` is worth, or at most `floor`: alpha-beta, with every rival against the mover."""
    seat, move = game.turn, first
    stack: list[list[Any]] = [[game, [], floor, _WON]]  # a position, moves to try, and bounds
    while budget[0] > 0:
        budget[0] -= 1
        yield
        child = _copy(stack[-1][0])
        child.apply(move, [])
        if child.turn and len(stack) < depth:
            stack.append([child, moves(child), stack[-1][2], stack[-1][3]])
        else:
            worth = _worth(child, seat, len(stack))
            while True:
                position, untried, low, high = top = stack[-1]
                own = position.turn == seat
                top[2:] = (max(low, worth), high) if own else (low, min(high, worth))
                if untried and top[2] < top[3]:
                    break
                worth = int(stack.pop()[2 if own else 3])
                if not stack:
                    return worth
        move = stack[-1][1].pop()
    return floor


def move(game: Any, seat: int, secret: Any, level: str, rng: Rng) -> Slices[str]:
    choices = [] if game.keepers else moves(game)
    if not choices:
        raise NotImplementedError("it needs a bot.py, or moves() in rules.py")
    rng.shuffle(choices)
    deepest, tries = _EFFORT[level]
    budget = [tries]
    for depth in range(1, deepest + 1 if len(choices) > 1 else 0):
        best, floor = 0, -_WON
        for i, choice in enumerate(choices):
            worth = yield from _weigh(game, choice, depth, floor, budget)
            if worth > floor:
                best, floor = i, worth
        # The best so far is always tried first, so even half a round can only improve on it.
        choices.insert(0, choices.pop(best))
        if budget[0] <= 0 or abs(floor) > _WON // 2:
            break
    return choices[0]
