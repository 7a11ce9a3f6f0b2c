"""The computer's Battleships.

Every ship that is found clears the squares around it for nothing. So in a crowded sea hard shoots
at squares with few open neighbours, and may leave a wounded ship until nearby shots show which way
it lies. In a roomy sea it shoots where most ships could lie.
"""

from __future__ import annotations

from games.battleships.deduction import ACROSS, knowledge_of, layer, pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.deduction import Knowledge, Layers
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

PLAYS_BEGINNER = True


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    """Every level hides at random, so there is no habit to learn."""
    # The packer is imported late so that it need not stay in memory during the match.
    from games.battleships.packing import complete

    fleet = yield from complete(game, [], rng)
    assert fleet
    yield
    return game.write_secret(fleet)


def advise(game: Rules, seat: int, secret: list[Ship], rng: Rng) -> Slices[tuple[str, bytearray]]:
    """Hard's shot, and how much it wants each square: 255 most, and 0 not at all."""
    known = yield from knowledge_of(game, 3 - seat)
    worth = yield from weigh(known)
    yield
    low, top = min((value for value in worth if value), default=0) - 1, max(worth)
    heat = bytearray(value and max(1, (value - low) * 255 // (top - low)) for value in worth)
    return _shot(known, pick(worth, top or 1, rng), rng), heat


def move(game: Rules, seat: int, secret: list[Ship], level: str, rng: Rng) -> Slices[str]:
    known = yield from knowledge_of(game, 3 - seat)
    if level == "hard":
        worth = yield from weigh(known)
        square = pick(worth, max(worth) or 1, rng)
    elif level == "normal":
        square = _hunt(known, known.room, rng)
    elif level == "beginner":  # it does not follow up a hit
        square = -1
    else:  # easy forgets that ships never touch
        square = _hunt(known, bytearray(not mark for mark in known.marks), rng)
    return _shot(known, square, rng)


def _shot(known: Knowledge, square: int, rng: Rng) -> str:
    """The name of `square`. With -1, as when false answers leave none worth a shot, any will do."""
    return known.sea.name(pick(known.marks, 0, rng) if square < 0 else square)


def _hunt(known: Knowledge, room: bytearray, rng: Rng) -> int:
    """Any square of `room` that is next to a wounded ship, or else any at all."""
    beside = [
        near
        for _, hit in known.wounded
        for square in hit
        for near in known.sea.around(square, False)
        if room[near]
    ]
    return rng.choice(beside) if beside else pick(room, 1, rng)


# What a shot at each square is worth to the hard bot.
#
# The textbook shoots where the most ships could lie. But every ship that is found clears the
# squares around it for nothing, and in a crowded sea that is most of the water. A miss is wasted if
# its square was going to be cleared anyway, so the best square is one with few open neighbours. For
# the same reason a wounded ship can wait: shots further off may yet show which way it lies.
#
# In a roomy sea little is cleared for nothing, and the textbook is right. So worth is counted in
# its unit, placements: the ways in which a ship not yet found could lie on a square.

CERTAIN = 255

# Found by trial, on other seeds than the arena's.
_CROWDED = 80  # neighbours matter once the unfound ships, with margins, fill this % of the open sea
_LONELY = 7  # each open neighbour fewer is then worth 1 for every so many open squares
_EAGER = 40  # a 1% chance to hit a wounded ship is worth 1 for every so many open squares
_FAIR = 30  # beside a hit, where a miss is surely wasted, only the % above this counts
_GAP = 90  # the % chance that two hits of a class, close and in line, are one ship


def weigh(known: Knowledge) -> Slices[bytearray]:
    """A worth for each square, up to CERTAIN. A certain hit leaves all other squares at 0."""
    layers, unfound, likely = known.layers, list(known.afloat), []
    for kind, hit in known.wounded:
        unfound[kind] -= 1
        for lead in leads(known, hit, known.lengths[kind] - len(hit)):
            if lead[1] == 100:
                worth = bytearray(layers.size)
                worth[lead[0]] = CERTAIN
                return worth
            likely.append(lead)

    open_sea, size = layer(known.open), known.open.count(b"\1")
    shelter = layers.ones * 10 - layers.around(open_sea)
    specks = any(count for count, length in zip(unfound, known.lengths) if length == 1)
    if specks and _area(unfound, known.lengths) * 100 > size * _CROWDED:
        shelter *= 1 + size // _LONELY
        values = shelter & open_sea * 255
    else:
        yield
        values = _cover(layers, open_sea, unfound, known.lengths)
        yield
        possible = open_sea if specks else layers.ones ^ layers.nothing(values)
        values += shelter & possible * 255
    worth = bytearray(layers.squares(values))
    sheltered = layers.squares(shelter) if likely else b""
    for square, chance in likely:
        value = worth[square]
        if not value:
            value = sheltered[square]
            chance -= 0 if known.open[square] else _FAIR
        worth[square] = max(1, min(value + chance * size // _EAGER, CERTAIN - 1))
    return worth


def _area(ships: list[int], lengths: list[int]) -> int:
    """How many squares so many ships of each class take up, with their margins."""
    area = 0
    for kind, count in enumerate(ships):
        area += count * 2 * (lengths[kind] + 1)
    return area


def _cover(layers: Layers, open_sea: int, unfound: list[int], lengths: list[int]) -> int:
    """A layer of the placements of the `unfound`, leaving out submarines, which fit anywhere."""
    ships, longest, total = [0] * (lengths[0] + 1), 0, 0  # by length
    for kind, count in enumerate(unfound):
        if count > 0:
            length = lengths[kind]
            # Counting more than three could overflow a square's byte.
            ships[length] = min(ships[length] + count, 3)
            longest = max(longest, length)
    for shift in (ACROSS, layers.down) if longest > 1 else ():
        bows = layers.bows(open_sea, shift, longest)
        # From the stern forwards: `reaching` is the bows of all the ships at least so long.
        cover = reaching = bows[-1] * ships[longest]
        for length in range(longest - 1, 0, -1):
            if length > 1 and ships[length]:
                reaching += bows[length - 1] * ships[length]
            cover = (cover << shift) + reaching
        total += cover
    return total


def leads(known: Knowledge, hit: bytes, missing: int) -> list[tuple[int, int]]:
    """The squares where the rest of a wounded ship may lie, each with its % chance."""
    marks, room, columns = known.marks, known.room, known.sea.columns
    bow, stern = hit[0], hit[-1]
    rays: list[tuple[int, int, int, int]] = []
    total = 0
    for step in (1, columns) if bow == stern else (hit[1] - bow,):
        low = bow - bow % columns if step == 1 else 0
        high = low + columns if step == 1 else len(room)
        reach = []
        for end, way in ((bow, -step), (stern, step)):
            far, square = 0, end + way
            while far < missing and low <= square < high:
                if not room[square]:
                    if marks[square] == marks[bow]:
                        return [(end + way, _GAP)]
                    break
                far, square = far + 1, square + way
            reach.append(far)
        back, forth = reach
        places = back + forth - missing + 1
        if places > 0:
            total += places
            rays += ((bow, -step, back, places), (stern, step, forth, places))
    # The last square of a ray is reached by one placement, the one before it by two, and so on.
    return [
        (end + (far - i) * step, 100 * min(i + 1, places) // total)
        for end, step, far, places in rays
        for i in range(far)
    ]
