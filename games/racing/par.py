"""What a solo race is measured against."""

from __future__ import annotations

from games.racing.plan import NO_LIMIT, survey
from games.racing.rules import Car
from games.racing.track import ACROSS, DOWN, FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from pencil.core.table import Slices


def par(game: Rules) -> Slices[int]:
    """The fewest moves in which a lone car can finish, or 0 if that cannot be found."""
    car, moves = Car(game.track.starts[0]), []
    for heading in range(8):
        _, answer = game.track.drive(car.x, 0, heading, 1, [])
        if answer == FINISH:
            return 1
        if not answer:
            moves.append((heading, 1, car.x + ACROSS[heading], DOWN[heading]))
    try:
        gates = yield from survey(game, car, moves, NO_LIMIT)
    except MemoryError:  # the race can do without
        return 0
    return len(gates) // 4 + 1 if gates else 0
