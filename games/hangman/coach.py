"""The coach of Hangman. It goes by the words that it knows, so it is never quite sure."""

from __future__ import annotations

from games.hangman.bot import advice
from games.hangman.rules import WRONG
from pencil.coach import BEST, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.ui.theme import AT_CENTRE, BLUE, GREEN, GREY, INK, RED, SMALL, WHITE
from pencil.words import BLANK, EVERYDAY, SHORTEST
from pencil.words.dictionary import WordSearch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.hangman.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

# A letter is good, a slip or a mistake if its % chance is so much below the best letter's.
_GOOD, _SLIP, _MISTAKE = 3, 35, 70


def came_off(seat: int, answer: str) -> bool:
    return answer != WRONG


def _of_a_phrase(game: Rules, parts: list[str], letters: str) -> Slices[list[int]]:
    """Each letter's % chance to be in any of these words; none if one of them is not known."""
    misses = [100] * len(letters)
    for part in parts:
        if len(part) < SHORTEST:
            return []
        fitting = yield from WordSearch(part, game.tried).scan()
        if not (count := fitting.count):
            return []
        misses = [
            miss * (count - fitting.count_with(c)) // count for miss, c in zip(misses, letters)
        ]
    return [100 - miss for miss in misses]


def judge(game: Rules, seat: int, secret: None, move: str) -> Slices[Verdict]:
    best, fitting = yield from advice(game)
    parts, count, chances = [part for part in game.parts if BLANK in part], fitting.count, []
    held, most = fitting.count_with(move), fitting.count_with(best)
    if len(parts) > 1:
        chances = yield from _of_a_phrase(game, parts, move + best)
    elif count:
        chances = [100 * held // count, 100 * most // count]
    if not chances:
        why = f"There is a word here that I do not know. I would try {best}."
        return Verdict(UNKNOWN, why, "" if best == move else best)
    short = chances[1] - chances[0]
    if len(parts) > 1:
        why = f"Of 100 phrases that fit, {move} is in {chances[0] or 'none'}"
        most = chances[1]
    else:
        why = f"I know {count} words that fit. {move} is in {held or 'none'}"
    why += f", and {best} is in {most} of them." if short >= _GOOD else ". I see no better letter."
    if count == len(parts) == 1:
        why = f"Just one word that I know fits, and {move} is {'' if held else 'not '}in it."
    mark = MISTAKE if short >= _MISTAKE else SLIP if short >= _SLIP else GOOD
    # Whoever has a clue, or knows the list, may see what the dictionary does not show.
    knowing = game.clue or game.options["list"] != EVERYDAY
    if short < _GOOD:
        verdict = Verdict(BEST, why, sure=False)
    elif knowing and mark != GOOD:
        why = f"I would try {best}, but the {'clue' if game.clue else 'list'} may tell you more."
        verdict = Verdict(UNKNOWN, why, best)
    else:
        verdict = Verdict(mark, why, best, short * (mark != GOOD), False)
    verdict.chance = -1 if knowing else chances[0]
    verdict.notes = chances[0], chances[1], fitting.words[:3]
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
