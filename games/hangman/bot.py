"""The computer's Hangman: it thinks of a word, or guesses one."""

from __future__ import annotations

from pencil.words import ALPHABET, COMMONEST, SHORTEST, context, rarity
from pencil.words.dictionary import OTHER, Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.hangman.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_EASY_CHOICES = 12  # easy tries one of so many of the commonest letters left
# With the ends hidden, the letter in the most words of each length, which is slow to count.
OPENINGS = "AESEEEEEIIIIII"
_NAMED = 4  # words that hard spells out, of those that fit


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    from pencil.words.picking import pick  # of no use once the match has begun

    # Odd letters are the last that anybody tries.
    return (yield from pick(game.options["list"], level, 0, game.fault, rarity, rng))


def advice(game: Rules) -> Slices[tuple[str, Survey]]:
    """Hard's letter, and the words that still fit."""
    if not game.memo or game.memo[0] != game.tried:  # a hint asks twice
        game.memo = game.tried, (yield from Survey(game.pattern, game.tried, _NAMED).take())
        yield
    fitting: Survey = game.memo[1]
    # The letter in the most words wins. Ties go to the words that people are apt to think of, and
    # then to the letters around the blanks, which alone decide once no word is left.
    familiar = [word for word, grade in zip(fitting.words, fitting.grades) if grade < OTHER]
    scores = [(_NAMED + 1) * fitting.holding(letter) for letter in ALPHABET]
    yield
    for word in familiar:
        for letter in set(word).difference(game.tried):
            scores[ord(letter) - 65] += 1
    top = max(scores)
    best = "".join([letter for letter, score in zip(ALPHABET, scores) if score == top])
    return (best if len(best) == 1 else (yield from _likeliest(game, best))), fitting


def explain(game: Rules, letter: str) -> Slices[tuple[list[str], list[str]]]:
    """Why hard would try `letter`, in short lines, and a few of the words that fit."""
    if not game.tried:
        return [f"{letter} is in the most", "words of this length"], []
    _, fitting = yield from advice(game)
    if not fitting.count:
        return [
            "No word that I",
            "know fits, but",
            f"{letter} suits the letters",
            "around the gaps",
        ], []
    reason = [f"{letter} is in {fitting.holding(letter)} of {fitting.count}", "words that fit:"]
    words = [word.lower() for word in fitting.words[:3]]
    return reason if fitting.count > 1 else ["Just one word fits:"], words


def _likeliest(game: Rules, letters: str) -> Slices[str]:
    chances = yield from context.chances(game.pattern, game.tried)
    return max([c for c in letters if c not in game.tried], key=lambda c: chances[ord(c) - 65])


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    if level == "hard":
        return (
            (yield from advice(game))[0] if game.tried else OPENINGS[len(game.pattern) - SHORTEST]
        )
    if level == "normal":
        return (yield from _likeliest(game, ALPHABET))
    return rng.choice([c for c in COMMONEST if c not in game.tried][:_EASY_CHOICES])
