"""The computer's Battleships."""

from __future__ import annotations

from games.battleships.chart import ACROSS, Chart, layer
from games.battleships.deduction import deduce
from games.battleships.fleet import LENGTHS
from games.battleships.placing import complete

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    fleet = yield from complete(game, [], rng)
    assert fleet
    return game.write_secret(fleet)


def heat(game: Rules, seat: int) -> Slices[bytearray]:
    """How much hard wants to shoot at each square of the other sea, from 0 to 255."""
    chart, marks = Chart.of(game), game.marks[2 - seat]
    sheet = layer(marks)
    hits = (sheet >> 1 | sheet >> 2) & chart.ones
    room = chart.ones ^ chart.some(sheet + layer(deduce(game, 3 - seat)[0]))
    yield
    total = room + 40 * (room & chart.some(chart.around(hits)))
    for kind, length in enumerate(LENGTHS):
        for step in (ACROSS, chart.down) if game.unhit[2 - seat][kind] else ():
            bows = chart.starts(room, length, step)
            total += sum(bows << i * step for i in range(length))
    values = chart.squares(total)
    top = max(values) or 1
    return bytearray(value * 255 // top for value in values)


def move(game: Rules, seat: int, secret: list[Ship], level: str, rng: Rng) -> Slices[str]:
    values = yield from heat(game, seat)
    top, marks = max(values), game.marks[2 - seat]
    return game.sea.name(rng.choice([s for s, v in enumerate(values) if v == top and not marks[s]]))
