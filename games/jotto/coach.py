"""The coach of Jotto. One square is as good as another: the skill is in when and what to guess."""

from __future__ import annotations

from games.jotto import bot
from games.jotto.rules import GUESS, JOTTO, RIGHT, UNCALLED
from games.jotto.squares import draw_grid
from pencil.coach import BEST, EVEN, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.core.rng import Rng
from pencil.ui.board import Board
from pencil.ui.theme import BLUE
from pencil.words import EVERYDAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.jotto.rules import Rules, Secret
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

_NAMED = 3  # how many of the words that fit are shown
# With at most _FEW words that fit it is time to guess, and with _MANY a guess is a slip.
_FEW, _MANY = 3, 30


def came_off(seat: int, answer: str) -> bool:
    return answer == RIGHT


def _impossible(game: Rules, rival: int, word: str) -> str:
    """Why the answers rule `word` out, or ""."""
    possible, jottos = game.possible(rival), game.sheets[rival - 1].count(JOTTO)
    for letter in word:
        if letter not in possible:
            return f"{letter} was ruled out, so it cannot be {word}."
    if len(set(word)) < jottos:
        return f"With {jottos} Jottos, it has more different letters than {word}."
    return ""


def judge(game: Rules, seat: int, secret: Secret, move: str) -> Slices[Verdict]:
    best = yield from bot.move(game, seat, secret, "hard", Rng(0))
    guessed, guessing = move.startswith(GUESS), best.startswith(GUESS)
    if not (guessed or guessing):
        why = "I would call a square too, and one seems as good as another."
        return Verdict(EVEN, why, sure=False)
    left = yield from bot.prospects(game, 3 - seat, _NAMED)
    count, word = left.count, move[len(GUESS) :]
    fit = f"I know {count} words that fit." if count > 1 else "Just one word that I know fits."
    if not (guessed or count):
        verdict = Verdict(UNKNOWN, "No word that I know fits.")
    elif not guessed:
        few = count <= _FEW
        why = fit + (" Time to guess!" if few else " A guess may be a little quicker.")
        verdict = Verdict(SLIP if few else GOOD, why, best, few * 60 // count, False)
    elif why := _impossible(game, 3 - seat, word):
        verdict = Verdict(MISTAKE, why, best if count or not guessing else "", 50)
    elif not count:
        verdict = Verdict(UNKNOWN, "No word that I know fits.")
    elif game.entry_fault(word):
        why = "This badge does not know that word, so it would not let anybody hide it."
        verdict = Verdict(MISTAKE, why, best, 40, False)
    else:
        if guessing or UNCALLED not in game.sheets[2 - seat]:
            why = fit + " It is a good time to guess."
            verdict = Verdict(BEST if move == best or count == 1 else GOOD, why, sure=False)
        else:
            # A player who knows the word list may have fewer words in mind than the coach.
            wild = count >= _MANY and game.options["list"] == EVERYDAY
            why = fit + " Calling a square should rule out more of them."
            verdict = Verdict(SLIP if wild else GOOD, why, best, 30 * wild, False)
        verdict.chance = 100 // count
    verdict.notes = left.words
    return verdict


def draw(screen: Screen, game: Rules, secret: Secret, move: str, verdict: Verdict) -> None:
    board = Board(screen, game.grid, 48 - 6 * game.grid.columns, 21, 12)
    draw_grid(board, game.sheets[2 - game.turn])
    for text, better in ((move, False), (verdict.better, True)):
        if text and not text.startswith(GUESS):
            pin(screen, *board.centre(game.grid.square(text)), better)
    words = (verdict.notes or [])[: 12 // game.length]
    screen.text(3, 97, "  ".join(words).lower(), BLUE)
