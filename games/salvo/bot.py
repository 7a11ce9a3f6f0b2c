"""The computer's Salvo.

Every level spares its own ships while it can. That is more than caution: a rival with a ship on
the same square cannot sink this fleet without shooting at itself.
"""

from __future__ import annotations

from array import array

from games.salvo.rules import LENGTHS, SEA, SHOTS, WAYS, berth, write_salvo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


# Where a fleet may lie, worked out from the sheet and its tally alone.
#
# Nothing is kept between turns, so seven rivals need no more heap than one.

SURE = 4096  # chances are whole numbers out of this


def places(game: Rules, length: int, hits: bytes) -> list[bytes]:
    """Every place for a ship that was hit by these salvos and by no other.

    With no hits this walks the whole open sea, which is slow until the last few squares.
    """
    sheet, first = game.sheet, hits[0] if hits else 0
    wanted = [0] * (length - len(hits)) + list(hits)
    found = []
    for square in game.squares(first):
        for across, down in WAYS if length > 1 else WAYS[:1]:
            line = [square]
            for sign in (-1, 1):
                x, y = square % 10, square // 10
                line.reverse()
                for _ in range(length - 1):
                    x, y = x + sign * across, y + sign * down
                    salvo = sheet[y * 10 + x] if 0 <= x < 10 and 0 <= y < 10 else -1
                    # A place with two squares of the first salvo is found from the earlier one.
                    if salvo not in wanted or (salvo == first and sign < 0):
                        break
                    line.append(y * 10 + x)
            for start in range(len(line) - length + 1):
                place = line[start : start + length]
                if sorted([sheet[at] for at in place]) == wanted:
                    found.append(bytes(place))
    return found


def open_places(sheet: bytearray) -> Slices[list[bytes]]:
    """For each length, how many places that no salvo has touched run through each square.

    The badge adds big integers far faster than it loops, so the sea is one integer with a byte
    for each square, and an empty column that keeps a ship from wrapping round the edge.
    """
    free = bytearray(110)
    for square, salvo in enumerate(sheet):
        free[square + square // 10] = not salvo
    sea = int.from_bytes(free, "little")
    counts = []
    for length in LENGTHS:
        through = 0
        for across, down in WAYS if length > 1 else WAYS[:1]:
            yield
            step, bows = 8 * (across + 11 * down), sea
            for i in range(1, length):
                bows &= sea >> i * step
            for i in range(length):
                through += bows << i * step
        rows = through.to_bytes(110, "little")
        counts.append(b"".join(rows[at : at + 10] for at in range(0, 110, 11)))
    return counts


def _spread(options: list[bytes], others: list[dict[int, int]]) -> dict[int, int]:
    """A ship's chance on each square. A place counts for less where other ships may lie."""
    weights = []
    for place in options:
        weight = SURE
        for other in others:
            for square in place:
                if square in other:
                    weight -= weight * other[square] // SURE
        weights.append(weight)
    spread: dict[int, int] = {}
    for place, weight in zip(options, weights):
        for square in place:
            spread[square] = spread.get(square, 0) + weight
    total = sum(weights) or 1  # only a lie leaves a ship no place
    return {square: weight * SURE // total for square, weight in spread.items()}


def chances(game: Rules, seat: int, untouched: list[bytes]) -> Slices[array[int]]:
    """For each free square, the chance that `seat` has a ship on it. The others get 0."""
    found, hidden = [], []
    for length in LENGTHS:
        if hits := game.hits(seat, length):
            found.append(places(game, length, hits))
            yield
        else:
            hidden.append(length)
    spreads: list[dict[int, int]] = [{}] * len(found)
    for _ in range(2):
        for i, options in enumerate(found):
            spreads[i] = _spread(options, spreads[:i] + spreads[i + 1 :])
            yield
    chance = array("H", bytes(2 * SEA.size))  # worked on in place: the heap has few large gaps
    for spread in spreads:
        yield
        for square, share in spread.items():
            if not game.sheet[square]:
                chance[square] = min(SURE, chance[square] + share)
    for length in reversed(hidden):
        yield
        counts = untouched[length - 1]
        total = sum(count * (SURE - taken) for count, taken in zip(counts, chance)) // length or 1
        yield
        for square in range(SEA.size):
            if count := counts[square]:
                taken = chance[square]
                chance[square] = min(SURE, taken + count * (SURE - taken) * SURE // total)
    return chance


def heat(game: Rules, rivals: list[int]) -> Slices[list[int]]:
    """For each square, how many of these seats a shot there can expect to hit, out of SURE."""
    untouched = yield from open_places(game.sheet)
    total = [0] * SEA.size
    for rival in rivals:
        chance = yield from chances(game, rival, untouched)
        yield
        for square in range(SEA.size):
            total[square] += chance[square]
    return total


_SPARED = 8 * SURE  # taken off a bot's own squares: more than hitting all seven rivals
_TAKEN = -2 * _SPARED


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
                for square in b"".join(places(game, length, hits)):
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
    if level == "hard":
        return (yield from advise(game, seat, secret, rng))[0]
    worth = yield from _leads(game, game.afloat(seat)[:-1] if level == "normal" else [])
    return (yield from _salvo(game, secret, worth, 0, rng))


def advise(game: Rules, seat: int, secret: Fleet, rng: Rng) -> Slices[tuple[str, list[int]]]:
    """Hard's salvo, and the heat of each square."""
    rivals = game.afloat(seat)[:-1]
    worth = yield from heat(game, rivals)
    duel = rivals[0] if len(rivals) == 1 else 0
    return (yield from _salvo(game, secret, list(worth), duel, rng)), worth


def _salvo(game: Rules, secret: Fleet, worth: list[int], duel: int, rng: Rng) -> Slices[str]:
    """The best squares by `worth`. Against the last rival, `duel`, the ending is searched."""
    own = [square for square in b"".join(secret) if not game.sheet[square]]
    own.sort(key=lambda square: (-worth[square], square))
    for square in own:
        worth[square] -= _SPARED
    for square in range(SEA.size):
        if game.sheet[square]:
            worth[square] = _TAKEN
    salvo = yield from _take_best(worth, game.shots(), rng)
    if duel and in_sight(game, duel):
        # The shortlist: that salvo, the likeliest of its own squares, then the runners-up.
        salvo += [square for square in own if square not in salvo][:SHOTS]
        for square in salvo:
            worth[square] = _TAKEN
        room = min(SHORTLIST, game.free()) - len(salvo)
        salvo += yield from _take_best(worth, room, rng)
        salvo = yield from best_salvo(game, duel, own, salvo)
    return write_salvo(salvo)


# The last salvos against one rival, where shooting one's own ship can turn a tie into a win.
#
# Two fleets that share a square and both spare it go down together. So each salvo from a shortlist
# is tried against every way that the rival's last squares could lie. A set of squares is a small
# integer, with a bit for each square of the shortlist.

SHORTLIST = 7
_THEIRS_ELSEWHERE = 1 << SHORTLIST
_MINE_ELSEWHERE = 2 << SHORTLIST
_FEW_SQUARES = 13  # so few that even a ship that was never hit has few places
# What a salvo can leave, as points expected from the match: 100 for a win and 50 for a tie.
_WON, _SHIELDED, _TIED, _OPEN, _LOST = 100, 70, 50, 35, 0
_PROGRESS = 6  # added for each hit, while the match is still to be won


def in_sight(game: Rules, rival: int) -> bool:
    """Whether one well-aimed salvo could settle the match, and there is a choice of salvos."""
    free = game.free()
    if free <= SHORTLIST:
        return free > SHOTS
    located = free <= _FEW_SQUARES or all(game.hits(rival, length) for length in LENGTHS)
    return located and game.unhit(rival) <= SHOTS


def _bits(squares: list[int], shortlist: list[int], elsewhere: int) -> int:
    bits = 0
    for square in squares:
        bits |= 1 << shortlist.index(square) if square in shortlist else elsewhere
    return bits


def remains(game: Rules, rival: int, shortlist: list[int]) -> Slices[dict[int, int]]:
    """Each set of squares that the rival may have left, and in how many ways."""
    fleets = {0: 1}
    for length in LENGTHS:
        hits = game.hits(rival, length)
        if len(hits) < length:
            yield
            grown: dict[int, int] = {}
            for place in places(game, length, hits):
                yield
                ship = _bits(
                    [at for at in place if not game.sheet[at]], shortlist, _THEIRS_ELSEWHERE
                )
                for others, ways in fleets.items():
                    if not ship & others & ~_THEIRS_ELSEWHERE:
                        grown[ship | others] = grown.get(ship | others, 0) + ways
            fleets = grown
    return fleets


def _points(mine: int, theirs: int, salvo: int, last_chance: bool) -> int:
    hits = bin(theirs & salvo).count("1")
    mine, theirs = mine & ~salvo, theirs & ~salvo
    if not theirs:
        return _WON
    if not mine & ~theirs:  # whatever sinks the rival now sinks this fleet too
        return _TIED
    if last_chance:  # the rival's reply leaves a single square, one of its own
        return _TIED if mine & theirs else _LOST
    return (_SHIELDED if mine & theirs else _OPEN) + _PROGRESS * hits


def best_salvo(game: Rules, rival: int, own: list[int], shortlist: list[int]) -> Slices[list[int]]:
    """The best three squares of `shortlist` that leave one of `own`; of equals, the earliest."""
    fleets = yield from remains(game, rival, shortlist)
    mine = _bits(own, shortlist, _MINE_ELSEWHERE)
    last_chance = game.free() <= 2 * SHOTS + 1
    best, most = 0, -1
    for salvo in range(1 << len(shortlist)):
        if bin(salvo).count("1") == SHOTS and mine & ~salvo:
            yield
            points = 0
            for theirs, ways in fleets.items():
                points += ways * _points(mine, theirs, salvo, last_chance)
            if points > most:
                best, most = salvo, points
    return [square for i, square in enumerate(shortlist) if best >> i & 1]
