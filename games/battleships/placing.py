"""Puts ships on the sea at random."""

from __future__ import annotations

from games.battleships.chart import ACROSS, Chart, layer, pick
from games.battleships.fleet import LENGTHS
from games.battleships.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_TRIES = 12


def complete(game: Rules, placed: list[Ship], rng: Rng) -> Slices[list[Ship] | None]:
    """The whole fleet: `placed`, then the missing ships. None if no room for them was found.

    Longest first, each ship takes one of the places still open to it, all equally likely. If one
    finds no place, they all start again; a fleet too tight for that is packed, and then shaken.
    """
    chart, missing = Chart(game.sea), list(game.counts)
    for kind, _ in placed:
        missing[kind] -= 1
    kinds = [kind for kind, count in enumerate(missing) for _ in range(count)]
    for _ in range(_TRIES):
        fleet = list(placed)
        for kind in kinds:
            yield
            squares = _berth(chart, fleet, kind, rng)
            if not squares:
                break
            fleet.append((kind, squares))
        else:
            return fleet
        if len(fleet) == len(placed):
            return None
    # The second search is the one that let this fleet be chosen.
    packed = (yield from pack(game.sea, game.counts, placed, rng)) or (
        yield from pack(game.sea, game.counts, placed)
    )
    if packed:
        yield from _shake(chart, packed, len(placed), rng)
    return packed


def _shake(chart: Chart, fleet: list[Ship], fixed: int, rng: Rng) -> Slices[None]:
    """Packing leans to the top left, so turn the sea about and move what can be moved."""
    if not fixed and rng.below(2):
        for i, (kind, squares) in enumerate(fleet):
            fleet[i] = kind, bytes(sorted(chart.size - 1 - square for square in squares))
    for _ in range(2 * (len(fleet) - fixed)):
        yield
        kind, _squares = fleet.pop(fixed + rng.below(len(fleet) - fixed))
        fleet.append((kind, _berth(chart, fleet, kind, rng)))


def _berth(chart: Chart, fleet: list[Ship], kind: int, rng: Rng) -> bytes:
    """The squares of a random place for a ship, clear of `fleet`; none if there is no place."""
    taken, length = bytearray(chart.size), LENGTHS[kind]
    for _, squares in fleet:
        for square in squares:
            taken[square] = 1
    room = chart.nothing(chart.around(layer(taken)))
    bows = chart.squares(chart.bows(room, ACROSS, length)[-1])
    bows += chart.squares(chart.bows(room, chart.down, length)[-1])
    down, bow = divmod(pick(bows, 1, rng), chart.size)
    if down < 0:
        return b""
    step = chart.down // ACROSS if down else 1
    return bytes(range(bow, bow + length * step, step))
