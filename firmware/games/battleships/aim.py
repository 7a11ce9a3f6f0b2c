"""What a shot at each square is worth to the hard bot.

The textbook shoots where the most ships could lie. But every ship that is found clears the squares
around it for nothing, and in a crowded sea that is most of the water. A miss is wasted just when
the square was going to be cleared anyway, so the best square is one with few open neighbours.
For the same reason a wounded ship can wait: its neighbours may yet show which way it lies.
"""

from __future__ import annotations

from games.battleships.chart import ACROSS
from games.battleships.fleet import LENGTHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.deduction import Survey

CERTAIN = 255

# Found by trial, on other seeds than the arena's.
_SPARSE = 60  # neighbours do not matter until unfound ships and margins fill this % of the sea
_LONELY = 14  # the most that one neighbour fewer is worth, in placements
_FAIR = 27  # the % chance at which a shot beside a hit is as good as hunting
_EAGER = 45  # each % more is worth a placement for every so many open squares


def weigh(known: Survey) -> bytes:
    """A worth for each square, up to CERTAIN; 0 where no ship can be.

    If there are certain hits, nothing else is worked out.
    """
    chart = known.chart
    room = chart.squares(known.room)
    worth = bytearray(chart.size)
    leads = _leads(known, room)
    for square, chance in leads:
        if chance == 100:
            worth[square] = CERTAIN
            return bytes(worth)

    unfound, crowd = list(known.afloat), 0
    for kind, _ in known.wounded:
        unfound[kind] -= 1
    ships = [0] * 6  # by length; more than three of a length could overflow a byte
    for kind, count in enumerate(unfound):
        if count > 0:
            length = LENGTHS[kind]
            ships[length] = min(ships[length] + count, 3)
            crowd += count * 2 * (length + 1)
    while len(ships) > 2 and not ships[-1]:
        ships.pop()
    open_sea = known.room & chart.nothing(chart.around(known.hits)) if leads else known.room
    size = chart.squares(open_sea).count(b"\1")
    cover = _cover(known, open_sea, ships)
    lonely = max(ships[1] > 0, min(crowd - size * _SPARSE // 100, _LONELY))
    closed = chart.ones * 9 - chart.around(open_sea)
    base = chart.squares(closed * lonely + chart.ones) if leads else b""
    possible = open_sea if ships[1] else chart.ones ^ chart.nothing(cover)
    values = chart.squares(cover + (closed * lonely + chart.ones & possible * 255))
    if not leads:
        return values
    worth = bytearray(values)
    for square, chance in leads:
        value = base[square] + (chance - _FAIR) * size // _EAGER
        worth[square] = max(1, min(max(value, worth[square]), CERTAIN - 1))
    return bytes(worth)


def _cover(known: Survey, open_sea: int, ships: list[int]) -> int:
    """A layer: in how many ways the unfound ships of two squares or more could lie on a square."""
    chart, longest, total = known.chart, len(ships) - 1, 0
    for shift in (ACROSS, chart.down) if longest > 1 else ():
        bows = chart.bows(open_sea, shift, longest)
        # From the stern forwards: `reaching` is the bows of all the ships at least so long.
        reaching = cover = 0
        for length in range(longest, 0, -1):
            if length > 1 and ships[length]:
                reaching += bows[length - 1] * ships[length]
            cover = (cover << shift) + reaching
        total += cover
    return total


def _leads(known: Survey, room: bytes) -> list[tuple[int, int]]:
    """The squares at the ends of wounded ships, each with its % chance of a hit."""
    marks, columns, leads = known.marks, known.columns, []
    for kind, hit in known.wounded:
        bow, stern, missing = hit[0], hit[-1], LENGTHS[kind] - len(hit)
        ends, total = [], 0
        for step in (1, columns) if bow == stern else (hit[1] - bow,):
            low = bow - bow % columns if step == 1 else 0
            high = low + columns if step == 1 else len(room)
            reach = []
            for end, way in ((bow, -step), (stern, step)):
                far, square = 0, end + way
                while far < missing and low <= square < high:
                    if not (room[square] or marks[square] == marks[bow]):
                        break
                    far, square = far + 1, square + way
                reach.append(far)
            places = reach[0] + reach[1] - missing + 1
            if places > 0:
                total += places
                # Only the place that lies wholly the other way leaves an end out.
                ends.append((bow - step, places - (reach[1] == missing)))
                ends.append((stern + step, places - (reach[0] == missing)))
        leads += [(square, 100 * places // total) for square, places in ends if places]
    return leads
