"""Easy plays at random, normal takes a win, and hard blocks one too."""

from __future__ import annotations

from games.noughts.rules import GRID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.noughts.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    for watched in {"easy": (), "normal": (seat,), "hard": (seat, 3 - seat)}[level]:
        for square in game.free():
            if game.would_win(watched, square):
                return GRID.name(square)
            yield  # lets the buttons and the link have a turn
    return GRID.name(rng.choice(game.free()))
