"""Puts ships on the sea at random."""

from __future__ import annotations

from games.battleships.chart import ACROSS, Chart, layer
from games.battleships.fleet import LENGTHS
from games.battleships.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_TRIES = 40


def complete(game: Rules, placed: list[Ship], rng: Rng) -> Slices[list[Ship] | None]:
    """The whole fleet: `placed`, then the missing ships. None if no room for them was found.

    Longest first, each ship takes one of the places still open to it, all equally likely. If one
    finds no place, they all start again.
    """
    missing = list(game.counts)
    for kind, _ in placed:
        missing[kind] -= 1
    kinds = [kind for kind, count in enumerate(missing) for _ in range(count)]
    for _ in range(_TRIES):
        fleet, taken = list(placed), _taken(game, placed)
        for kind in kinds:
            yield
            squares = _berth(game, taken, kind, rng)
            if not squares:
                break
            fleet.append((kind, squares))
            for square in squares:
                taken[square] = 1
        else:
            return fleet
    return None if placed else pack(game.sea, game.counts)


def _taken(game: Rules, fleet: list[Ship]) -> bytearray:
    taken = bytearray(game.sea.size)
    for _, squares in fleet:
        for square in squares:
            taken[square] = 1
    return taken


def _berth(game: Rules, taken: bytearray, kind: int, rng: Rng) -> bytes:
    """The squares of a random place for a ship, clear of those `taken`; none if there is none."""
    chart, length = Chart.of(game), LENGTHS[kind]
    room = chart.ones ^ chart.some(chart.around(layer(taken)))
    bows = chart.squares(chart.starts(room, length, ACROSS))
    bows += chart.squares(chart.starts(room, length, chart.down))
    count = bows.count(b"\1")
    if not count:
        return b""
    down, bow = divmod(bows.replace(b"\1", b"\0", rng.below(count)).find(b"\1"), chart.size)
    step = game.sea.columns if down else 1
    return bytes(range(bow, bow + length * step, step))
