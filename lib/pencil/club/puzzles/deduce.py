"""The deductions that solve a puzzle, simplest first. A hint can put each in a sentence.

They see only a `Sea`, never the solution. Knowing more never loses one, so a puzzle can be finished
from any marks that are right. What they can deduce decides which puzzle a number gives, and that
must not change.
"""

from __future__ import annotations

from pencil.club.puzzles.sea import EASY, NORMAL, both_ways, ship_at, squares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.puzzles.sea import Sea
    from pencil.core.table import Slices

    # Its rule; the squares that it settles; the squares that it argues from; a line or a length.
    Step = tuple[int, int, int, int]

# Odd rules find ship, and even ones water.
FULL, NEEDED, ROUND, END, CORNER, MIDDLE, LONGEST = 0, 1, 2, 3, 4, 5, 6  # easy
GOES_ON, NO_FIT, ONLY_PLACE = 7, 8, 9  # normal
CROWDS, ONLY_ROOM, TOUCHED = 10, 11, 12  # hard
FIRST_RULES = (FULL, GOES_ON, CROWDS)  # by level

# By length: how many more places than ships a solver is expected to keep in mind, and how many
# more than that to try out one by one.
_SPARE, _TRIED = (0, 1, 2, 4, 5), (0, 0, 2, 4, 5)


def _lines(sea: Sea) -> Step | None:
    """All the lines that are full, or failing that all that need every square."""
    needs, room, lines = sea.needs, sea.room, sea.waters.lines
    rule, settled, first = NEEDED, 0, 0
    for line in range(len(room)):  # `enumerate` would make a tuple for each
        if room[line] and not needs[line] and rule == NEEDED:
            rule, settled, first = FULL, lines[line], line
        elif room[line] and needs[line] == room[line] * rule:
            first, settled = first if settled else line, settled | lines[line]
    return (rule, settled & sea.unknown, 0, first) if settled else None


def _pieces(sea: Sea) -> Step | None:
    waters, unknown = sea.waters, sea.unknown
    if sea.rounded:
        if ship := sea.joined & unknown:
            return END, ship, sea.ends, 0
        if water := sea.rounded & unknown:
            return ROUND, water, sea.ends, 0
        sea.rounded = 0
    if sea.cornered != sea.ships:
        if water := waters.corners(sea.ships) & unknown:
            return CORNER, water, sea.ships, 0
        sea.cornered = sea.ships
    return None


def _middles(sea: Sea) -> Step | None:
    afloat, down = sea.unknown | sea.ships, sea.waters.down
    for step, other in ((1, down), (down, 1)) if sea.middles else ():
        blocked = sea.middles & ~(afloat << other & afloat >> other)
        if ship := both_ways(blocked, step) & sea.unknown:
            return MIDDLE, ship, blocked, 0
    return None


def _longest(sea: Sea) -> Step | None:
    length = sea.left[0]
    for step in (1, sea.waters.down):
        bows = loose = sea.ships ^ sea.found
        for i in range(1, length):
            bows &= loose >> i * step
        if water := (bows >> step | bows << length * step) & sea.unknown:
            return LONGEST, water, bows * ship_at(0, length, step), length
    return None


def _places(sea: Sea) -> list[tuple[int, int, int]]:
    """Where the ships that are left could lie: each length and direction, with its bows."""
    waters, ships, unknown, longest = sea.waters, sea.ships, sea.unknown, sea.left[0]
    size, free = waters.size, unknown | ships ^ sea.found
    clear = free & ~sea.middles
    places = [(1, 1, clear & ~waters.sides(ships))] if sea.left[-1] == 1 else []
    for first, step in ((0, 1), (size, waters.down)) if longest > 1 else ():
        lacking = [0] * longest  # the lines that lack 0, 1... ship squares
        for line in range(first, first + size):
            if sea.needs[line] < longest:
                lacking[sea.needs[line]] |= waters.lines[line]
        bows, sterns = clear & ~(ships << step), clear & ~(ships >> step)
        takes = [unknown]  # the bows from which a ship takes more than 0, 1... unknown squares
        for length in range(2, longest + 1):
            reach = (length - 1) * step
            bows &= free >> reach
            fresh = unknown >> reach
            takes.append(0)
            for i in range(length - 1, 0, -1):
                takes[i] |= takes[i - 1] & fresh
            takes[0] |= fresh
            if length in sea.left:
                greedy = 0
                for i in range(length):
                    greedy |= takes[i] & lacking[i]
                places.append((length, step, bows & sterns >> reach & ~greedy))
    return places


def _cover(sea: Sea, places: list[tuple[int, int, int]]) -> Step | None:
    """Squares that no place covers, and pieces that every place carries on the same way."""
    down = sea.waters.down
    covers, firsts, lasts = [0, 0], [0, 0], [0, 0]  # across, and down
    for length, step, bows in places:
        way, cover = int(step > 1), bows
        for i in range(1, length):
            cover |= bows << i * step
        covers[way] |= cover
        firsts[way] |= bows
        lasts[way] |= bows << (length - 1) * step
    for way, step in enumerate((1, down)):
        pieces = (sea.ships ^ sea.found) & ~covers[1 - way]
        onward, back = pieces & ~lasts[way], pieces & ~firsts[way]
        if ship := (onward << step | back >> step) & sea.unknown:
            return GOES_ON, ship, both_ways(ship, step) & pieces, 0
    water = sea.unknown & ~(covers[0] | covers[1])
    return (NO_FIT, water, 0, 0) if water else None


def _listed(places: list[tuple[int, int, int]], length: int, most: int) -> list[int]:
    """The places of one length, or none if there are more than `most`."""
    bows = []
    for each, step, mask in places:
        if each == length and mask:
            bows.append((squares(mask), step))
            most -= len(bows[-1][0])
            if most < 0:
                return []
    return [ship_at(bow, length, step) for some, step in bows for bow in some]


def _ways(sea: Sea, ships: list[int], count: int) -> list[int]:
    """Every way to take `count` of these places so that none touches another."""
    ways = [(0, 0)]  # the squares taken, and the first place that may still be added
    near = [sea.waters.around(ship) for ship in ships] if count > 1 else ships
    for later in range(count - 1, -1, -1):
        ways = [
            (way | ships[i], i + 1)
            for way, first in ways
            for i in range(first, len(ships) - later)
            if not way & near[i]
        ]
    return [way for way, _ in ways]


def _shared(sea: Sea, rule: int, ways: list[int], length: int) -> Step | None:
    settled, seen = sea.unknown if ways else 0, 0
    for way in ways:
        settled &= way if rule & 1 else sea.waters.around(way) ^ way
        seen |= way
    return (rule, settled, seen, length) if settled else None


def _crowds(sea: Sea) -> Step | None:
    """A line can spare one square, and a ship beside it would cost it two.

    Those are its corners, or one corner and the square between, if it fills the line that crosses.
    """
    waters, needs = sea.waters, sea.needs
    size, lines = waters.size, waters.lines
    for first, along, off in ((0, 1, waters.down), (size, waters.down, 1)):
        tight = [line for line in range(first, first + size) if sea.room[line] == needs[line] + 1]
        crossing = range(size - first, 2 * size - first) if tight else ()
        last = sum([lines[line] for line in crossing if needs[line] == 1])
        for line in tight:
            spare = lines[line] & sea.unknown
            before, after = spare << along, spare >> along
            costly = before & after | (before | after) & spare & last
            if water := both_ways(costly, off) & sea.unknown:
                return CROWDS, water, 0, line
    return None


def _leaves_room(sea: Sea, ship: int) -> bool:
    """Whether every line can reach its count, with water round this ship and in those it fills."""
    waters, needs, room = sea.waters, sea.needs, sea.room
    water, taken = waters.around(ship), waters.count(ship & sea.unknown)
    for line in range(len(room)):
        if taken[line] and taken[line] == needs[line]:
            water |= waters.lines[line]
    lost = waters.count((water ^ ship) & sea.unknown)
    for line in range(len(room)):
        if room[line] - lost[line] < needs[line]:
            return False
    return True


def _plain(sea: Sea) -> Step | None:
    return _pieces(sea) or _lines(sea) or _middles(sea)


def _from_the_fleet(sea: Sea, level: int) -> Slices[Step | None]:
    yield
    sea.take_stock()
    if (step := _longest(sea)) or level == EASY:
        return step
    places = _places(sea)
    yield
    length = sea.left[0]
    count = sea.left.count(length)
    ships = _listed(places, length, count + (_SPARE[length] if count == 1 else 0))
    if step := _shared(sea, ONLY_PLACE, _ways(sea, ships, count), length) or _cover(sea, places):
        return step
    if level == NORMAL or (step := _crowds(sea)):
        return step
    for length in sorted(set(sea.left) - {1}, reverse=True):
        count, ships = sea.left.count(length), []
        for ship in _listed(places, length, count + _SPARE[length] + _TRIED[length]):
            yield
            if _leaves_room(sea, ship):
                ships.append(ship)
        if len(ships) <= count + _SPARE[length]:
            ways = _ways(sea, ships, count)
            if step := _shared(sea, ONLY_ROOM, ways, length) or _shared(sea, TOUCHED, ways, length):
                return step
    return None


def next_step(sea: Sea, level: int) -> Slices[Step | None]:
    """The simplest deduction that `level` allows, in a sea that has unknown squares."""
    return _plain(sea) or (yield from _from_the_fleet(sea, level))


def solve(sea: Sea, level: int) -> Slices[int]:
    """Deduce all that `level` can. Returns the squares that the level below would leave unknown."""
    beyond = 0
    while sea.unknown and (step := _plain(sea) or (yield from _from_the_fleet(sea, level))):
        if not beyond and step[0] >= FIRST_RULES[level]:
            beyond = sea.unknown
        sea.mark(step[1], bool(step[0] & 1))
    return beyond or sea.unknown
