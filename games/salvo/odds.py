"""Where a fleet may lie, worked out from the sheet and its tally alone.

Nothing is kept between turns, so seven rivals need no more heap than one.
"""

from __future__ import annotations

from array import array

from games.salvo.rules import LENGTHS, SEA, WAYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Rules
    from pencil.core.table import Slices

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
