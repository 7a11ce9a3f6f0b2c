"""What follows from the answers, although nobody says it."""

from __future__ import annotations

from games.battleships.chart import Chart, layer
from games.battleships.fleet import LENGTHS
from games.battleships.rules import HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship


class Survey:
    """What the table knows of one sea.

    Ships never touch, so hits side by side are one ship, the corners of a hit are empty, and so is
    all around a sunken ship.
    """

    def __init__(self, game: Rules, seat: int) -> None:
        self.chart = Chart(game.sea)
        self.marks = game.marks[seat - 1]
        self.columns = game.sea.columns
        self.sunk: list[Ship] = []
        self.wounded: list[Ship] = []  # each with just the squares that are hit
        self.afloat = list(game.counts)  # by class, the ships that are not sunk
        self.hits = self.shot = self.room = 0  # sets; `room` is where a shot may still hit
        self._wrecks = 0  # the set of the sunken ships' squares, which need no second look
        self._shores = 0  # a layer that is not 0 on and around them

    def update(self) -> None:
        chart, marks, columns = self.chart, self.marks, self.columns
        sheet = layer(marks)
        self.hits = hits = (sheet >> 1 | sheet >> 2) & chart.ones
        self.shot = sheet & chart.ones | hits
        self.wounded = []
        loose = bytearray(chart.squares(hits ^ self._wrecks))
        while (bow := loose.find(b"\1")) >= 0:
            mark = marks[bow]
            length, step, end = LENGTHS[mark - HIT], 1, bow - bow % columns + columns
            if bow + 1 == end or marks[bow + 1] != mark:
                step, end = columns, chart.size
            square, end = bow, min(end, bow + length * step)
            while square < end and loose[square] and marks[square] == mark:
                loose[square] = 0
                square += step
            ship = mark - HIT, bytes(range(bow, square, step))
            if len(ship[1]) < length:
                self.wounded.append(ship)
            else:
                self._sink(ship)
        corners = chart.over_and_under(chart.beside(hits))
        self.room = chart.nothing(sheet + corners + self._shores)

    def _sink(self, ship: Ship) -> None:
        self.sunk.append(ship)
        self.afloat[ship[0]] -= 1
        for square in ship[1]:
            self._wrecks |= 1 << 8 * square
        self._shores = self.chart.around(self._wrecks)


def survey(game: Rules, seat: int) -> Survey:
    """`seat`'s sea as it stands."""
    if game.memo is None:
        game.memo = Survey(game, 1), Survey(game, 2)
    found: Survey = game.memo[seat - 1]
    found.update()
    return found


def deduce(game: Rules, seat: int) -> tuple[bytearray, list[Ship]]:
    """For `seat`'s sea: a 1 for each unshot square that must be empty, and the sunken ships."""
    known = survey(game, seat)
    chart = known.chart
    return bytearray(chart.squares(chart.ones ^ known.room ^ known.shot)), list(known.sunk)
