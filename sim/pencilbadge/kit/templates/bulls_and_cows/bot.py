"""The computer. Both functions are generators, and `yield` lets the badge answer its buttons."""

from __future__ import annotations

from .rules import DIGITS, LENGTH, Rules, answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    yield
    digits = list(DIGITS)
    rng.shuffle(digits)
    return "".join(digits[:LENGTH])


def move(game: Rules, seat: int, secret: str, level: str, rng: Rng) -> Slices[str]:
    """The first guess that fits every answer so far. The weaker levels give up sooner."""
    for _ in range({"easy": 2, "normal": 20, "hard": 200}[level]):
        guess = yield from hide(game, seat, level, rng)
        if all(answer(guess, tried) == said for tried, said in game.tries[seat - 1]):
            break
    return guess
