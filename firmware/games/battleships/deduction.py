"""What follows from the answers, although nobody says it."""

from __future__ import annotations

from games.battleships.chart import Chart, layer
from games.battleships.fleet import LENGTHS
from games.battleships.rules import HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship


def deduce(game: Rules, seat: int) -> tuple[bytearray, list[Ship]]:
    """For `seat`'s sea: a 1 for each unshot square that must be empty, and the sunken ships.

    Ships never touch, so the corners of a hit are empty, and so is all around a sunken ship.
    """
    chart, columns = Chart.of(game), game.sea.columns
    marks = bytes(game.marks[seat - 1])
    sunk: list[Ship] = []
    wrecks = bytearray(chart.size)
    for kind, length in enumerate(LENGTHS):
        mark = bytes((HIT + kind,))
        whole, bow = mark * length, -1
        while (bow := marks.find(mark, bow + 1)) >= 0:
            if wrecks[bow]:
                continue
            if marks.startswith(whole, bow) and bow % columns + length <= columns:
                squares = bytes(range(bow, bow + length))
            else:
                stern = bow + columns
                while stern < bow + length * columns and marks.startswith(mark, stern):
                    stern += columns
                if stern < bow + length * columns:
                    continue
                squares = bytes(range(bow, stern, columns))
            sunk.append((kind, squares))
            for square in squares:
                wrecks[square] = 1
    sheet = layer(marks)
    hits = (sheet >> 1 | sheet >> 2) & chart.ones
    empty = chart.some(chart.around(layer(wrecks)) + chart.over_and_under(chart.beside(hits)))
    return bytearray(chart.squares(empty ^ empty & (sheet | hits))), sunk
