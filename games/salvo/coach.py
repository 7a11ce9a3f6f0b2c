"""The coach of Salvo. It counts the hits that a salvo could expect, going by the tallies."""

from __future__ import annotations

from games.salvo.bot import SURE, advise, heat
from games.salvo.rules import LENGTHS, MISSED, SHOTS, squares_of, write_salvo
from games.salvo.rules import SEA as GRID
from pencil.coach import BEST, EVEN, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.core.rng import Rng
from pencil.ui.board import Board
from pencil.ui.theme import GREY, ORANGE, PENCIL, PINK, SEA, SILVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Fleet, Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

# A salvo is good, a slip or a mistake if it expects so many tenths of a hit fewer than the best.
_GOOD, _SLIP, _MISTAKE = 1, 6, 14


def came_off(seat: int, answer: str) -> bool:
    return any(said[2:] != MISSED for said in answer.split() if int(said[0]) != seat)


def _outlook(tenths: int) -> str:
    """In words, for so many tenths of a hit."""
    if tenths < 8:
        return (
            "hardly ever hit"
            if tenths < 2
            else "hit now and then"
            if tenths < 5
            else "hit quite often"
        )
    return "get about one hit" if tenths < 15 else f"get about {(tenths + 5) // 10} hits"


def judge(game: Rules, seat: int, secret: Fleet | None, move: str) -> Slices[Verdict]:
    if game.free() <= SHOTS:
        return Verdict(EVEN, "No other squares were left.")
    if secret is None:  # a linked match was broken off before the fleets were revealed
        return Verdict(UNKNOWN, "I never saw this player's ships, so I cannot tell.")
    rivals = game.afloat(seat)[:-1]
    warmth = yield from heat(game, rivals)
    own, played = list(b"".join(secret)), list(squares_of(move))

    def hits(squares: list[int]) -> int:
        return 10 * sum([warmth[square] for square in squares]) // SURE

    def harm(squares: list[int]) -> int:
        return len([square for square in squares if square in own])

    yield
    spared = [square for square in game.squares(0) if square not in own]
    best = sorted(spared, key=lambda square: square - 128 * warmth[square])[:SHOTS]
    yield
    if harm(played) or len(best) < SHOTS or hits(best) - hits(played) >= _SLIP:
        # The hard bot weighs more than hits, so its salvo is the one to find fault by.
        best = list(squares_of((yield from advise(game, seat, secret, Rng(0)))[0]))
    better, mine, most = write_salvo(best), hits(played), hits(best)
    if harm(played) == game.unhit(seat) > harm(best):
        verdict = Verdict(MISTAKE, "This sinks your own last ship!", better, 100, False)
    elif harm(played) > harm(best) and mine < most + _SLIP:
        verdict = Verdict(SLIP, "This hits your own ship. I see no need to.", better, 30, False)
    elif most - mine < _GOOD:
        why = f"This should {_outlook(mine)}. I see nothing better."
        verdict = Verdict(BEST, why, sure=False)
    else:
        more = _outlook(most) if _outlook(most) != _outlook(mine) else "hit a little more"
        why = f"This should {_outlook(mine)}. The stars should {more}."
        # With more rivals there are more hits to be had, and each matters less.
        short = (most - mine) * 3 // (2 + len(rivals))
        mark = MISTAKE if short >= _MISTAKE else SLIP if short >= _SLIP else GOOD
        loss = min(3 * short, 90) * (mark != GOOD)
        verdict = Verdict(mark, why, better, loss, False)
    missing = 100
    for square in played:
        missing = missing * max(SURE - warmth[square], 0) // SURE
    verdict.chance, verdict.notes = 100 - missing, warmth
    return verdict


def draw(screen: Screen, game: Rules, secret: Fleet | None, move: str, verdict: Verdict) -> None:
    """A salvo's number is drawn only if it hit a rival's ship that is still afloat."""
    from games.salvo.drawing import number

    board, warmth, wounding = Board(screen, GRID, 8, 21, 8), verdict.notes, b""
    for rival in game.afloat(game.turn)[:-1]:
        for length in LENGTHS:
            hits = game.hits(rival, length)
            wounding += hits * (len(hits) < length)
    board.draw()
    hottest = max(warmth) + 1 if warmth else 0
    for square, salvo in enumerate(game.sheet):
        x, y = board.corner(square)
        if salvo and bytes((salvo,)) in wounding:
            board.paint(square, PINK)
            number(screen, x, y + 1, salvo, PENCIL)
        elif salvo:
            board.paint(square, SEA)
            screen.fill(x + 3, y + 3, 1, 1, GREY)
        elif bytes((square,)) in b"".join(secret or ()):
            screen.box(x, y + 1, 7, 5, GREY, SILVER)
        elif hottest and (size := 4 * warmth[square] // hottest):
            screen.fill(x + 4 - size, y + 4 - size, 2 * size - 1, 2 * size - 1, ORANGE)
    for text, better in ((verdict.better, True), (move, False)):
        for square in squares_of(text):
            pin(screen, *board.centre(square), better)
