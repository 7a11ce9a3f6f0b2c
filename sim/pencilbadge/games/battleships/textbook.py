"""The plain placement counter, which is the hard bot's baseline for strength and for speed.

It is written as anyone would write it, with the same deductions as the bots, and it runs on
MicroPython as well as on the desktop.
"""

from __future__ import annotations

from games.battleships import HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng

_WOUNDED = 50  # how many times more a placement counts for each hit that it explains


def deduce(game: Rules, seat: int) -> tuple[bytearray, list[Ship]]:
    """The plain twin of `deduction.deduce`."""
    sea, marks = game.sea, game.marks[seat - 1]
    water, seen, sunk = bytearray(sea.size), bytearray(sea.size), []
    for bow, mark in enumerate(marks):
        if mark < HIT or seen[bow]:
            continue
        ship, shore = [bow], []
        for square in ship:
            seen[square] = 1
            for near in sea.around(square):
                if marks[near] == mark and near > square and not seen[near]:
                    ship.append(near)
                elif not marks[near]:
                    shore.append(near)
                    if abs(near - square) not in (1, sea.columns):
                        water[near] = 1
        if len(ship) == game.lengths[mark - HIT]:
            sunk.append((mark - HIT, bytes(ship)))
            for near in shore:
                water[near] = 1
    return water, sunk


def count_placements(game: Rules, seat: int) -> list[int]:
    """For each square of `seat`'s sea, the ways in which a ship afloat could lie on it."""
    sea, marks = game.sea, game.marks[seat - 1]
    blocked, sunk = deduce(game, seat)
    afloat = list(game.counts)
    for kind, squares in sunk:
        afloat[kind] -= 1
        for square in squares:
            blocked[square] = 1
    counts = [0] * sea.size
    for kind, ships in enumerate(afloat):
        length, own = game.lengths[kind], HIT + kind
        ways = ((1, sea.rows, sea.columns - length + 1), (sea.columns, sea.rows - length + 1, 0))
        for step, rows, columns in ways[: 1 if length == 1 else 2] if ships else ():
            for row in range(rows):
                first = row * sea.columns
                for bow in range(first, first + (columns or sea.columns)):
                    place, weight = range(bow, bow + length * step, step), ships
                    for square in place:
                        mark = marks[square]
                        if blocked[square] or (mark and mark != own):
                            break
                        if mark:
                            weight *= _WOUNDED
                    else:
                        for square in place:
                            if not marks[square]:
                                counts[square] += weight
    return counts


def move(game: Rules, seat: int, secret: list[Ship], rng: Rng) -> str:
    counts = count_placements(game, 3 - seat)
    most = max(counts)
    return game.sea.name(rng.choice([square for square, n in enumerate(counts) if n == most]))
