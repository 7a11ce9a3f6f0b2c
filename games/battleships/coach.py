"""The coach of Battleships. A mistake is a shot that the answers had already ruled out."""

from __future__ import annotations

from games.battleships import HIT, WATER
from games.battleships.bot import leads, weigh
from games.battleships.deduction import knowledge_of
from games.battleships.marks import hit, water
from pencil.coach import BEST, EVEN, GOOD, MISTAKE, SLIP, Verdict
from pencil.coach.marks import pin
from pencil.ui.board import Board
from pencil.ui.theme import RULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.deduction import Knowledge
    from games.battleships.rules import Rules, Ship
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

_LIKELY = 50  # the % chance of a hit from which a better square is pointed out
_FAR_FEWER = 4  # a shot is a slip if ships can lie on the best square in so many times more ways


def came_off(seat: int, answer: str) -> bool:
    return answer != "water"


def ways(known: Knowledge, square: int) -> int:
    """In how many ways a ship that is still afloat could cover `square`.

    It may count too many, but never too few, so 0 proves that the square is water.
    """
    columns, marks, found = known.sea.columns, known.marks, 0
    for kind, count in enumerate(known.afloat):
        length, hits = (
            known.lengths[kind],
            b"".join([at for each, at in known.wounded if each == kind]),
        )
        for step in (1, columns)[:length] if count else ():
            low = square - square % columns if step == 1 else 0
            high = low + columns if step == 1 else len(marks)
            for bow in range(square - step * (length - 1), square + 1, step):
                if bow >= low and bow + step * (length - 1) < high:
                    room = fresh = struck = 0
                    for at in range(bow, bow + step * length, step):
                        room += known.room[at]
                        fresh += known.open[at]
                        struck += bytes((at,)) in hits if marks[at] else 0
                    if struck:
                        found += room + struck == length
                    else:
                        found += fresh == length and count > bool(hits)
    return found


def judge(game: Rules, seat: int, secret: list[Ship], move: str) -> Slices[Verdict]:
    known = yield from knowledge_of(game, 3 - seat)
    worth = yield from weigh(known)
    yield
    chances: dict[int, tuple[int, int]] = {}  # by square near a hit: its % chance, and ship class
    unfound = sum(game.unhit[2 - seat])
    for kind, struck in known.wounded:
        unfound -= known.lengths[kind] - len(struck)
        for square, chance in leads(known, struck, known.lengths[kind] - len(struck)):
            chances[square] = max((chance, kind), chances.get(square, (0, 0)))
    played, best = game.sea.square(move), worth.find(bytes((max(worth),)))
    yield
    fits = ways(known, played)
    yield
    verdict = _compare(known, played, best, fits, chances, worth[played] == worth[best])
    blind = 100 * max(unfound, 0) // max(known.open.count(b"\1"), 1)

    def hit_chance(square: int) -> int:
        return min(max(chances.get(square, (0, 0))[0], blind * known.open[square]), 100)

    if fits:
        verdict.chance = hit_chance(played)
    if verdict.loss:  # a bad shot costs more, the likelier the hit that it passed up
        verdict.loss += max(hit_chance(best) - max(verdict.chance, 0), 0) // 2
    verdict.notes = known.water
    return verdict


def _compare(
    known: Knowledge,
    played: int,
    best: int,
    fits: int,
    chances: dict[int, tuple[int, int]],
    top: bool,
) -> Verdict:
    move, better = known.sea.name(played), known.sea.name(best)
    (chance, kind), (most, other) = chances.get(played, (0, 0)), chances.get(best, (0, 0))
    if known.water[played]:
        return Verdict(MISTAKE, f"Ships never touch, so {move} had to be water.", better, 40)
    if not fits:
        return Verdict(MISTAKE, f"No ship that is left could fit on {move}.", better, 40)
    if known.room.count(b"\1") == 1:
        return Verdict(EVEN, "No other square could hold a ship.")
    if chance == 100:
        return Verdict(BEST, f"The {known.names[kind]} had to be here.")
    if most == 100:
        why = (
            f"{better} was a sure hit on the {known.names[other]}. Sink it to clear the sea around."
        )
        return Verdict(SLIP, why, better, 20, False)
    if chance and (top or chance >= most):
        why = f"This {'often hits' if chance >= _LIKELY else 'may hit'} the {known.names[kind]}."
        return Verdict(BEST if top else GOOD, why, sure=False)
    if top:
        return Verdict(BEST, "I can find no better square to search.", sure=False)
    if most >= _LIKELY:
        why = f"Fine, but {better} was likelier: the {known.names[other]} may go on that way."
        return Verdict(GOOD, why, better, sure=False)
    more = ways(known, best)
    if more <= fits:
        why = f"Fine. I like {better}, because fewer open squares are next to it."
        return Verdict(GOOD, why, better, sure=False)
    why = f"A ship can lie on {better} in {more} ways, but on {move} in only {fits}."
    slip = not chance and more >= _FAR_FEWER * fits
    return Verdict(SLIP if slip else GOOD, why, better, 10 * slip, False)


def draw(screen: Screen, game: Rules, secret: list[Ship], move: str, verdict: Verdict) -> None:
    sea = game.sea
    board = Board(screen, sea, 8, 20, min(13, 81 // sea.columns, 85 // sea.rows))
    board.draw()
    for square, mark in enumerate(game.marks[2 - game.turn]):
        if mark == WATER:
            water(board, square)
        elif mark:
            hit(board, square, game.names[mark - HIT])
        elif verdict.notes and verdict.notes[square]:
            screen.fill(*board.centre(square), 2, 2, RULE)
    pin(screen, *board.centre(sea.square(move)), False)
    if verdict.better:
        pin(screen, *board.centre(sea.square(verdict.better)), True)
