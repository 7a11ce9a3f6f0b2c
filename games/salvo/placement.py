"""Where the computer hides its fleet. It is unloaded before the first salvo."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, random_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def _exposure(ship: bytes, taken: bytes) -> int:
    """How easily a ship is found.

    Players shoot at the middle first, and the shots that follow up a hit find the ships beside it.
    """
    exposure = 0
    for square in ship:
        x, y = square % 10, square // 10
        exposure += min(x, 9 - x, 2) + min(y, 9 - y, 2)
        for at in taken:
            if abs(at % 10 - x) < 2 and abs(at // 10 - y) < 2:
                exposure += 2
    return exposure


def hide(game: Rules, level: str, rng: Rng) -> Slices[str]:
    """Hard takes the less exposed of two random places. More tries would make it predictable.

    With many seats, the winner is whoever's smallest ships are found last. So the two smallest
    get two tries for each rival.
    """
    fleet: Fleet = []
    for length in reversed(LENGTHS):
        taken = b"".join(fleet)
        least = 99
        tries = 2 if length > 2 else 2 * (game.players - 1)
        for _ in range(tries if level == "hard" else 1):
            ship = random_place(length, taken, rng)
            if (exposure := _exposure(ship, taken)) < least:
                least, best = exposure, ship
        fleet.insert(0, best)
        yield
    return game.write_secret(fleet)
