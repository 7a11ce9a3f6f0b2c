"""The computer's Battleships."""

from __future__ import annotations

from games.battleships.aim import weigh
from games.battleships.chart import pick
from games.battleships.deduction import survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.deduction import Survey
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    """Every level hides at random, so there is no habit to learn."""
    from games.battleships.placing import complete  # here, so that it is not kept for the battle

    fleet = yield from complete(game, [], rng)
    assert fleet
    yield
    return game.write_secret(fleet)


def heat(game: Rules, seat: int) -> Slices[bytearray]:
    """How much hard, in `seat`, wants to shoot at each square: 255 most, and 0 not at all."""
    known = yield from survey(game, 3 - seat)
    worth = yield from weigh(known)
    yield
    low, top = min((value for value in worth if value), default=0) - 1, max(worth)
    return bytearray(value and max(1, (value - low) * 255 // (top - low)) for value in worth)


def move(game: Rules, seat: int, secret: list[Ship], level: str, rng: Rng) -> Slices[str]:
    known = yield from survey(game, 3 - seat)
    if level == "hard":
        worth = yield from weigh(known)
        square = pick(worth, max(worth) or 1, rng)
    elif level == "normal":
        square = _hunt(known, known.room, rng)
    else:  # easy forgets that ships never touch
        square = _hunt(known, bytearray(not mark for mark in known.marks), rng)
    if square < 0:  # only false answers leave no room
        square = pick(known.marks, 0, rng)
    return game.sea.name(square)


def _hunt(known: Survey, room: bytearray, rng: Rng) -> int:
    """Any square of `room` that is next to a wounded ship, or else any at all."""
    leads = [
        near
        for _, hit in known.wounded
        for square in hit
        for near in known.sea.around(square, False)
        if room[near]
    ]
    return rng.choice(leads) if leads else pick(room, 1, rng)
