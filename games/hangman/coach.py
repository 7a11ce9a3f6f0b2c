"""The coach of Hangman. It goes by the words that it knows, so it is never quite sure."""

from __future__ import annotations

from games.hangman.bot import advice
from games.hangman.rules import WRONG
from pencil.coach import BEST, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.ui.theme import AT_CENTRE, BLUE, GREEN, GREY, INK, RED, SMALL, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.hangman.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

# The % chance given up that makes a letter good rather than best, a slip, and a mistake.
_GOOD, _SLIP, _MISTAKE = 3, 35, 70


def came_off(seat: int, answer: str) -> bool:
    return answer != WRONG


def judge(game: Rules, seat: int, secret: None, move: str) -> Slices[Verdict]:
    best, fitting = yield from advice(game)
    count = fitting.count
    if not count:
        why = f"No word that I know fits. {best} suits the letters around the gaps."
        return Verdict(UNKNOWN, why, "" if best == move else best)
    held, most = fitting.holding(move), fitting.holding(best)
    short = 100 * (most - held) // count
    if count > 1:
        why = f"I know {count} words that fit. {move} is in {held or 'none'}"
        why += (
            f", and {best} is in {most} of them."
            if short >= _GOOD
            else ". No letter is much likelier."
        )
    else:
        why = f"Just one word that I know fits, and {move} is {'' if held else 'not '}in it."
    mark = MISTAKE if short >= _MISTAKE else SLIP if short >= _SLIP else GOOD
    if short < _GOOD:
        verdict = Verdict(BEST, why, sure=False)
    else:
        verdict = Verdict(mark, why, best, short * (mark != GOOD), False)
    verdict.chance = 100 * held // count
    verdict.notes = verdict.chance, 100 * most // count, fitting.words[:3]
    return verdict


def draw(screen: Screen, game: Rules, secret: None, move: str, verdict: Verdict) -> None:
    """The word so far, each letter's chance as a bar, and some of the words that fit."""
    y, pattern = 15, game.pattern
    for start in range(0, len(pattern), 12):
        for place, letter in enumerate(pattern[start : start + 12]):
            screen.text(6 + 7 * place, y, letter, INK, AT_CENTRE)
        y += 10
    screen.text(3, y + 1, game.wrong and "Not " + game.wrong, GREY, size=SMALL)
    if not verdict.notes:
        return
    for row, letter in enumerate(move + verdict.better):
        y = 54 + 11 * row
        pin(screen, 6, y + 3, row == 1)
        screen.text(12, y, letter, INK)
        screen.box(20, y, 66, 7, GREY, WHITE)
        if width := 64 * verdict.notes[row] // 100:
            screen.fill(21, y + 1, width, 5, GREEN if row else RED)
    for row, word in enumerate(verdict.notes[2]):
        screen.text(3, 76 + 10 * row, screen.font.fit(word.lower(), 85), BLUE)
