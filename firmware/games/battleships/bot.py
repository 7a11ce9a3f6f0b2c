"""The computer's Battleships."""

from __future__ import annotations

from games.battleships.aim import weigh
from games.battleships.chart import layer, pick
from games.battleships.deduction import survey
from games.battleships.placing import complete

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.deduction import Survey
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    """Every level hides at random, so there is no habit to learn."""
    fleet = yield from complete(game, [], rng)
    assert fleet
    return game.write_secret(fleet)


def heat(game: Rules, seat: int) -> Slices[bytearray]:
    """How much hard, in `seat`, wants to shoot at each square: 255 most, and 0 not at all."""
    worth = weigh(survey(game, 3 - seat))
    yield
    low, top = min((value for value in worth if value), default=0) - 1, max(worth)
    return bytearray(value and max(1, (value - low) * 255 // (top - low)) for value in worth)


def move(game: Rules, seat: int, secret: list[Ship], level: str, rng: Rng) -> Slices[str]:
    known = survey(game, 3 - seat)
    yield
    if level == "hard":
        worth = weigh(known)
        square = pick(worth, max(worth) or 1, rng)
    else:
        # Easy forgets that ships never touch.
        room = known.room if level == "normal" else known.chart.ones ^ known.shot
        square = _hunt(known, room, rng)
    if square < 0:  # only false answers leave no room
        square = pick(bytes(known.marks), 0, rng)
    return game.sea.name(square)


def _hunt(known: Survey, room: int, rng: Rng) -> int:
    """Any square of `room` in line with a wounded ship, or else any at all."""
    chart, wounds = known.chart, bytearray(known.chart.size)
    for _, squares in known.wounded:
        for square in squares:
            wounds[square] = 1
    hits = layer(wounds)
    far = chart.nothing(chart.beside(hits) + chart.over_and_under(hits))
    return pick(chart.squares(room ^ room & far or room), 1, rng)
