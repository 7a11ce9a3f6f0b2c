"""The computer's Salvo.

Every level spares its own ships while it can. That is more than caution: a rival with a ship on
the same square cannot sink this fleet without shooting at itself.

With many seats the winner is mostly whoever's submarine is found last. Shots follow a ship's
possible lines, and fewest of those reach the corners, so hard hides its small ships near the edge.
"""

from __future__ import annotations

from array import array

from games.salvo.rules import LENGTHS, SEA, SHOTS, WAYS, write_salvo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

PLAYS_BEGINNER = True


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


def _blank() -> array[int]:
    """A small number for each square. A list or a dict would need a larger gap in the heap."""
    return array("h", bytes(2 * SEA.size))


def _spread(options: list[bytes], others: list[array[int]]) -> array[int]:
    """A ship's chance on each square. A place counts for less where other ships may lie."""
    weights = []
    for place in options:
        weight = SURE
        for other in others:
            for square in place:
                weight -= weight * other[square] // SURE
        weights.append(weight)
    spread, total = _blank(), sum(weights) or 1  # the sum is 0 only if a rival has lied
    for place, weight in zip(options, weights):
        for square in place:
            spread[square] += weight * SURE // total
    return spread


def chances(game: Rules, seat: int, untouched: list[bytes]) -> Slices[array[int]]:
    """For each free square, the chance that `seat` has a ship on it. The others get 0."""
    found, hidden = [], []
    for length in LENGTHS:
        if hits := game.hits(seat, length):
            found.append(places(game, length, hits))
            yield
        else:
            hidden.append(length)
    spreads: list[array[int]] = []
    # Go round twice, so that each ship's chances allow for those of all the others.
    for options in found + found:
        if len(spreads) == len(found):
            spreads.pop(0)
        spreads.append(_spread(options, spreads))
        yield
    chance = _blank()
    for spread in spreads:
        yield
        for square, share in enumerate(spread):
            if share and not game.sheet[square]:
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


def heat(game: Rules, rivals: list[int]) -> Slices[array[int]]:
    """For each square, how many of these seats a shot there can expect to hit, out of SURE."""
    total = _blank()
    untouched = yield from open_places(game.sheet)
    for rival in rivals:
        chance = yield from chances(game, rival, untouched)
        yield
        for square in range(SEA.size):
            total[square] += chance[square]
    return total


# The penalty for shooting the bot's own ship. It outweighs a sure hit on all seven rivals.
_SPARED = 7 * SURE + 1
_TAKEN = -8 * SURE


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    from games.salvo import placement

    return placement.hide(game, level, rng)


def places_afloat(game: Rules, seat: int, unhit_too: bool) -> Slices[list[list[bytes]]]:
    """The possible places of each of `seat`'s damaged ships, and with `unhit_too` of the others."""
    ships = []
    for length in LENGTHS:
        hits = game.hits(seat, length)
        if len(hits) < length and (hits or unhit_too):
            yield
            ships.append(places(game, length, hits))
    return ships


def _leads(game: Rules, rivals: list[int]) -> Slices[array[int]]:
    """How the normal bot rates squares: 1 wherever a damaged ship might lie, however unlikely."""
    leads = _blank()
    for rival in rivals:
        for options in (yield from places_afloat(game, rival, False)):
            yield
            for square in b"".join(options):
                leads[square] = 1
    return leads


def _take_best(worth: array[int], count: int, rng: Rng) -> Slices[list[int]]:
    """Return the best squares and mark them as taken in `worth`. Ties are broken at random."""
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
    if level == "beginner":  # it forgets where its own ships are
        secret = []
    return (yield from _salvo(game, secret, worth, 0, rng))


def advise(game: Rules, seat: int, secret: Fleet, rng: Rng) -> Slices[tuple[str, array[int]]]:
    """Hard's salvo, and the heat of each square."""
    rivals = game.afloat(seat)[:-1]
    worth = yield from heat(game, rivals)
    duel = rivals[0] if len(rivals) == 1 else 0
    return (yield from _salvo(game, secret, worth[:], duel, rng)), worth


def _salvo(game: Rules, secret: Fleet, worth: array[int], duel: int, rng: Rng) -> Slices[str]:
    """The best squares by `worth`. Against the last rival, `duel`, the ending is searched."""
    own = [square for square in b"".join(secret) if not game.sheet[square]]
    own.sort(key=lambda square: (-worth[square], square))
    for square in own:
        worth[square] -= _SPARED
    for square in range(SEA.size):
        if game.sheet[square]:
            worth[square] = _TAKEN
    salvo = yield from _take_best(worth, game.shots(), rng)
    if not duel:
        return write_salvo(salvo)
    # The endgame is imported late, because a match of many seats has no memory to spare for it.
    from games.salvo.endgame import (
        SHORTLIST,
        best_salvo,
        in_sight,
    )

    if in_sight(game, duel):
        # The shortlist is the salvo just chosen, the bot's own squares that are likeliest to hit
        # the rival too, and then the next best squares.
        salvo += [square for square in own if square not in salvo][:SHOTS]
        for square in salvo:
            worth[square] = _TAKEN
        room = min(SHORTLIST, game.free()) - len(salvo)
        salvo += yield from _take_best(worth, room, rng)
        ships = yield from places_afloat(game, duel, True)
        salvo = yield from best_salvo(game, ships, own, salvo)
    return write_salvo(salvo)
