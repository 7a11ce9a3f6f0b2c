"""Where the computer hides its fleet. It is unloaded before the first salvo."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, random_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def _exposure(ship: bytes, taken: bytes) -> int:
    """Searches begin in the middle, and the shots that follow up a hit find its neighbours."""
    exposure = 0
    for square in ship:
        x, y = square % 10, square // 10
        exposure += min(x, 9 - x, 2) + min(y, 9 - y, 2)
        for at in taken:
            if abs(at % 10 - x) < 2 and abs(at // 10 - y) < 2:
                exposure += 2
    return exposure


def hide(game: Rules, level: str, rng: Rng) -> Slices[str]:
    """Hard takes the better of two places for each ship: more would make it easy to guess.

    A crowded table goes to whoever's smallest ships are found last, so for each rival those two
    get two places to choose from.
    """
    fleet: Fleet = []
    for length in reversed(LENGTHS):
        taken = b"".join(fleet)
        least = 99
        for _ in range(1 if level != "hard" else 2 if length > 2 else 2 * game.players - 2):
            ship = random_place(length, taken, rng)
            if (exposure := _exposure(ship, taken)) < least:
                least, best = exposure, ship
        fleet.insert(0, best)
        yield
    return game.write_secret(fleet)
