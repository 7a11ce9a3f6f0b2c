"""The deductions that solve a puzzle, simplest first. A hint can put each in a sentence.

They see only a solver's `Knowledge`, never the solution. Knowing more never takes a deduction
away, so a puzzle can be finished from any marks that are right. The deductions decide which puzzle
a number gives, so what they can find must not change between releases.
"""

from __future__ import annotations

from pencil.club.puzzles.puzzle import EASY, NORMAL, both_ways, ship_at, squares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.puzzles.puzzle import Knowledge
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


def _lines(known: Knowledge) -> Step | None:
    """All the lines that are full, or failing that all that need every square."""
    needs, room, lines = known.needs, known.room, known.geometry.lines
    rule, settled, first = NEEDED, 0, 0
    for line in range(len(room)):  # `enumerate` would make a tuple for each
        if room[line] and not needs[line] and rule == NEEDED:
            rule, settled, first = FULL, lines[line], line
        elif room[line] and needs[line] == room[line] * rule:
            first, settled = first if settled else line, settled | lines[line]
    return (rule, settled & known.unknown, 0, first) if settled else None


def _pieces(known: Knowledge) -> Step | None:
    geometry, unknown = known.geometry, known.unknown
    if known.rounded:
        if ship := known.joined & unknown:
            return END, ship, known.ends, 0
        if water := known.rounded & unknown:
            return ROUND, water, known.ends, 0
        known.rounded = 0
    if known.cornered != known.ships:
        if water := geometry.corners(known.ships) & unknown:
            return CORNER, water, known.ships, 0
        known.cornered = known.ships
    return None


def _middles(known: Knowledge) -> Step | None:
    afloat, down = known.unknown | known.ships, known.geometry.down
    for step, other in ((1, down), (down, 1)) if known.middles else ():
        blocked = known.middles & ~(afloat << other & afloat >> other)
        if ship := both_ways(blocked, step) & known.unknown:
            return MIDDLE, ship, blocked, 0
    return None


def _longest(known: Knowledge) -> Step | None:
    length = known.left[0]
    for step in (1, known.geometry.down):
        bows = loose = known.ships ^ known.found
        for i in range(1, length):
            bows &= loose >> i * step
        if water := (bows >> step | bows << length * step) & known.unknown:
            return LONGEST, water, bows * ship_at(0, length, step), length
    return None


def _places(known: Knowledge) -> list[tuple[int, int, int]]:
    """Where the ships that are left could lie: each length and direction, with its bows."""
    geometry, ships, unknown, longest = known.geometry, known.ships, known.unknown, known.left[0]
    size, free = geometry.size, unknown | ships ^ known.found
    clear = free & ~known.middles
    places = [(1, 1, clear & ~geometry.sides(ships))] if known.left[-1] == 1 else []
    for first, step in ((0, 1), (size, geometry.down)) if longest > 1 else ():
        lacking = [0] * longest  # the lines that lack 0, 1... ship squares
        for line in range(first, first + size):
            if known.needs[line] < longest:
                lacking[known.needs[line]] |= geometry.lines[line]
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
            if length in known.left:
                greedy = 0
                for i in range(length):
                    greedy |= takes[i] & lacking[i]
                places.append((length, step, bows & sterns >> reach & ~greedy))
    return places


def _cover(known: Knowledge, places: list[tuple[int, int, int]]) -> Step | None:
    """Squares that no place covers, and pieces that every place carries on the same way."""
    down = known.geometry.down
    covers, firsts, lasts = [0, 0], [0, 0], [0, 0]  # across, and down
    for length, step, bows in places:
        way, cover = int(step > 1), bows
        for i in range(1, length):
            cover |= bows << i * step
        covers[way] |= cover
        firsts[way] |= bows
        lasts[way] |= bows << (length - 1) * step
    for way, step in enumerate((1, down)):
        pieces = (known.ships ^ known.found) & ~covers[1 - way]
        onward, back = pieces & ~lasts[way], pieces & ~firsts[way]
        if ship := (onward << step | back >> step) & known.unknown:
            return GOES_ON, ship, both_ways(ship, step) & pieces, 0
    water = known.unknown & ~(covers[0] | covers[1])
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


def _ways(known: Knowledge, ships: list[int], count: int) -> list[int]:
    """Every way to take `count` of these places so that none touches another."""
    ways = [(0, 0)]  # the squares taken, and the first place that may still be added
    near = [known.geometry.around(ship) for ship in ships] if count > 1 else ships
    for later in range(count - 1, -1, -1):
        ways = [
            (way | ships[i], i + 1)
            for way, first in ways
            for i in range(first, len(ships) - later)
            if not way & near[i]
        ]
    return [way for way, _ in ways]


def _shared(known: Knowledge, rule: int, ways: list[int], length: int) -> Step | None:
    settled, seen = known.unknown if ways else 0, 0
    for way in ways:
        settled &= way if rule & 1 else known.geometry.around(way) ^ way
        seen |= way
    return (rule, settled, seen, length) if settled else None


def _crowds(known: Knowledge) -> Step | None:
    """A line can spare one square, and a ship beside it would cost it two.

    Those are its corners, or one corner and the square between, if it fills the line that crosses.
    """
    geometry, needs = known.geometry, known.needs
    size, lines = geometry.size, geometry.lines
    for first, along, off in ((0, 1, geometry.down), (size, geometry.down, 1)):
        tight = [line for line in range(first, first + size) if known.room[line] == needs[line] + 1]
        crossing = range(size - first, 2 * size - first) if tight else ()
        last = sum([lines[line] for line in crossing if needs[line] == 1])
        for line in tight:
            spare = lines[line] & known.unknown
            before, after = spare << along, spare >> along
            costly = before & after | (before | after) & spare & last
            if water := both_ways(costly, off) & known.unknown:
                return CROWDS, water, 0, line
    return None


def _leaves_room(known: Knowledge, ship: int) -> bool:
    """Whether every line can reach its count, with water round this ship and in those it fills."""
    geometry, needs, room = known.geometry, known.needs, known.room
    water, taken = geometry.around(ship), geometry.count(ship & known.unknown)
    for line in range(len(room)):
        if taken[line] and taken[line] == needs[line]:
            water |= geometry.lines[line]
    lost = geometry.count((water ^ ship) & known.unknown)
    for line in range(len(room)):
        if room[line] - lost[line] < needs[line]:
            return False
    return True


def _plain(known: Knowledge) -> Step | None:
    return _pieces(known) or _lines(known) or _middles(known)


def _from_the_fleet(known: Knowledge, level: int) -> Slices[Step | None]:
    yield
    known.take_stock()
    if (step := _longest(known)) or level == EASY:
        return step
    places = _places(known)
    yield
    length = known.left[0]
    count = known.left.count(length)
    ships = _listed(places, length, count + (_SPARE[length] if count == 1 else 0))
    if step := _shared(known, ONLY_PLACE, _ways(known, ships, count), length) or _cover(
        known, places
    ):
        return step
    if level == NORMAL or (step := _crowds(known)):
        return step
    for length in sorted(set(known.left) - {1}, reverse=True):
        count, ships = known.left.count(length), []
        for ship in _listed(places, length, count + _SPARE[length] + _TRIED[length]):
            yield
            if _leaves_room(known, ship):
                ships.append(ship)
        if len(ships) <= count + _SPARE[length]:
            ways = _ways(known, ships, count)
            if step := _shared(known, ONLY_ROOM, ways, length) or _shared(
                known, TOUCHED, ways, length
            ):
                return step
    return None


def next_step(known: Knowledge, level: int) -> Slices[Step | None]:
    """The simplest deduction that `level` allows, in a sea that has unknown squares."""
    return _plain(known) or (yield from _from_the_fleet(known, level))


def solve(known: Knowledge, level: int) -> Slices[int]:
    """Deduce all that `level` can. Returns the squares that the level below would leave unknown."""
    beyond = 0
    while known.unknown and (step := _plain(known) or (yield from _from_the_fleet(known, level))):
        if not beyond and step[0] >= FIRST_RULES[level]:
            beyond = known.unknown
        known.mark(step[1], bool(step[0] & 1))
    return beyond or known.unknown
