"""The computer's Hangman: it thinks of a word, or guesses one."""

from __future__ import annotations

from pencil.words import ALPHABET, BLANK, COMMONEST, SHORTEST, rarity
from pencil.words.context import letter_chances
from pencil.words.dictionary import RARE, WordSearch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.hangman.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

PLAYS_BEGINNER = True
_BEGINNERS_LENGTH = 4  # of the shortest everyday words
_EASY_CHOICES = 12  # easy chooses among this many of the commonest untried letters
# For each length of word, the letter that is in the most words. Counting that on the badge would be
# slow, so this is the first guess when the ends are hidden.
OPENINGS = "AESEEEEEIIIIII"
_NAMED = 4  # how many of the fitting words a search lists


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    # This is imported late so that it need not stay in memory during the match.
    from pencil.words.picking import pick

    if level == "beginner":  # a word with few letters to find
        return pick(game, "easy", _BEGINNERS_LENGTH, game.spell, rarity, rng)
    # Hard prefers words with rare letters, because people try those last.
    return pick(game, level, 0, game.spell, rarity, rng)


def advice(game: Rules) -> Slices[tuple[str, WordSearch]]:
    """Hard's letter, and the words that still fit."""
    # In a phrase, search for the word with the fewest blanks. The dictionary has no very short
    # words.
    parts = [part for part in game.parts if BLANK in part and len(part) >= SHORTEST]
    fitting = WordSearch(
        min(parts, key=lambda part: part.count(BLANK), default=""), game.tried, _NAMED
    )
    if parts:
        yield from fitting.scan()
    yield
    # The letter in the most words wins. Ties go to the words that people are apt to think of, and
    # then to the letters around the blanks, which alone decide once no word is left.
    familiar = [word for word, grade in zip(fitting.words, fitting.grades) if grade < RARE]
    scores = [(_NAMED + 1) * fitting.count_with(letter) for letter in ALPHABET]
    yield
    for word in familiar:
        for letter in set(word).difference(game.tried):
            scores[ord(letter) - 65] += 1
    top = max(scores)
    best = "".join([letter for letter, score in zip(ALPHABET, scores) if score == top])
    return (best if len(best) == 1 else (yield from _likeliest(game, best))), fitting


def advise(game: Rules, seat: int, secret: None, rng: Rng) -> Slices[tuple[str, WordSearch | None]]:
    """Hard's letter, and the words that fit, unless nothing is known but the length."""
    if game.tried or game.pattern.strip(BLANK):
        return (yield from advice(game))
    return OPENINGS[max(len(game.pattern) - SHORTEST, 0)], None


def _likeliest(game: Rules, letters: str) -> Slices[str]:
    chances = yield from letter_chances(" ".join(game.parts), game.tried)
    return max([c for c in letters if c not in game.tried], key=lambda c: chances[ord(c) - 65])


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    if level == "hard":
        return (yield from advise(game, seat, secret, rng))[0]
    if level == "normal":
        return (yield from _likeliest(game, ALPHABET))
    untried = [c for c in COMMONEST if c not in game.tried]
    return rng.choice(untried[:_EASY_CHOICES] if level == "easy" else untried)
