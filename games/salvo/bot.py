"""The computer's Salvo.

Every level spares its own ships while it can. That is more than caution: a rival with a ship on
the same square cannot sink this fleet without shooting at itself.
"""

from __future__ import annotations

from games.salvo import ending, odds
from games.salvo.rules import LENGTHS, SEA, SHOTS, WAYS, write_salvo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_SPARED = 8 * odds.SURE  # taken off a bot's own squares: more than hitting all seven rivals
_TAKEN = -2 * _SPARED


def berth(length: int, taken: bytes, rng: Rng) -> bytes:
    """An evenly drawn place for a ship. Three others leave most places open, so this soon ends."""
    while True:
        across, down = rng.choice(WAYS)
        bow = rng.below(SEA.size)
        ship = [bow + i * (across + 10 * down) for i in range(length)]
        on_sea = 0 <= bow % 10 + across * (length - 1) < 10 and ship[-1] < SEA.size
        if on_sea and not any(square in ship for square in taken):
            return bytes(ship)


def _exposure(ship: bytes, taken: bytes) -> int:
    """Searches begin in the middle, and the shots that follow up a hit find its neighbours."""
    exposure = 0
    for square in ship:
        x, y = square % 10, square // 10
        exposure += min(x, 9 - x, 2) + min(y, 9 - y, 2)
        exposure += 2 * sum(abs(at % 10 - x) < 2 and abs(at // 10 - y) < 2 for at in taken)
    return exposure


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    """Hard takes the better of two places for each ship: more would make it easy to guess."""
    fleet: Fleet = []
    for length in reversed(LENGTHS):
        taken = b"".join(fleet)
        ship = berth(length, taken, rng)
        if level == "hard":
            other = berth(length, taken, rng)
            if _exposure(other, taken) < _exposure(ship, taken):
                ship = other
        fleet.insert(0, ship)
        yield
    return game.write_secret(fleet)


def _leads(game: Rules, rivals: list[int]) -> Slices[list[int]]:
    """Normal's view: 1 wherever a ship that has been hit might lie, however unlikely."""
    leads = [0] * SEA.size
    for rival in rivals:
        for length in LENGTHS:
            hits = game.hits(rival, length)
            if 0 < len(hits) < length:
                for square in b"".join(odds.places(game, length, hits)):
                    leads[square] = 1
                yield
    return leads


def _take_best(worth: list[int], count: int, rng: Rng) -> Slices[list[int]]:
    """Strike the best squares off `worth` and return them, drawing lots among equals."""
    best = []
    for _ in range(count):
        yield
        top = max(worth)
        best.append(rng.choice(bytes(at for at in range(SEA.size) if worth[at] == top)))
        worth[best[-1]] = _TAKEN
    return best


def move(game: Rules, seat: int, secret: Fleet, level: str, rng: Rng) -> Slices[str]:
    rivals = game.afloat(seat)[:-1]
    if level == "hard":
        worth = yield from odds.heat(game, rivals)
    else:
        worth = yield from _leads(game, rivals if level == "normal" else [])
    own = [square for square in b"".join(secret) if not game.sheet[square]]
    own.sort(key=lambda square: (-worth[square], square))
    for square in own:
        worth[square] -= _SPARED
    for square in range(SEA.size):
        if game.sheet[square]:
            worth[square] = _TAKEN
    salvo = yield from _take_best(worth, game.shots(), rng)
    if level == "hard" and len(rivals) == 1 and ending.in_sight(game, rivals[0]):
        # The shortlist: that salvo, the likeliest of its own squares, then the runners-up.
        salvo += [square for square in own if square not in salvo][:SHOTS]
        for square in salvo:
            worth[square] = _TAKEN
        room = min(ending.SHORTLIST, game.free()) - len(salvo)
        salvo += yield from _take_best(worth, room, rng)
        salvo = yield from ending.best_salvo(game, rivals[0], own, salvo)
    return write_salvo(salvo)
