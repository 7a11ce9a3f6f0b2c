"""The last salvos against one rival, where shooting one's own ship can turn a tie into a win.

Two fleets that share a square and both spare it go down together. So each salvo from a shortlist
is tried against every way that the rival's last squares could lie. A set of squares is a small
integer, with a bit for each square of the shortlist.
"""

from __future__ import annotations

from games.salvo.rules import LENGTHS, SHOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Rules
    from pencil.core.table import Slices

SHORTLIST = 7
_THEIRS_ELSEWHERE = 1 << SHORTLIST
_MINE_ELSEWHERE = 2 << SHORTLIST
# With this few squares free, even an unhit ship has few enough places to try them all.
_FEW_SQUARES = 13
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


def remains(game: Rules, ships: list[list[bytes]], shortlist: list[int]) -> Slices[dict[int, int]]:
    """Each set of squares that the rival may have left, and in how many ways.

    `ships` has the possible places of each of the rival's ships that is still afloat.
    """
    fleets = {0: 1}
    for places in ships:
        grown: dict[int, int] = {}
        for place in places:
            yield
            ship = _bits([at for at in place if not game.sheet[at]], shortlist, _THEIRS_ELSEWHERE)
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


def best_salvo(
    game: Rules, ships: list[list[bytes]], own: list[int], shortlist: list[int]
) -> Slices[list[int]]:
    """The best three squares of `shortlist` that leave one of `own`; of equals, the earliest."""
    fleets = yield from remains(game, ships, shortlist)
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
