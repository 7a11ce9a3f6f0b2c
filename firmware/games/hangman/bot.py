"""The computer's Hangman: it thinks of a word, or guesses one."""

from __future__ import annotations

from pencil.words import ALPHABET, COMMONEST, context, rarity
from pencil.words.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.hangman.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

_EASY_CHOICES = 12  # easy tries one of so many of the commonest letters left


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    from pencil.words.picking import pick  # of no use once the match has begun

    # Odd letters are the last that anybody tries.
    return (yield from pick(game.options["list"], level, 0, game.fault, rarity, rng))


def advice(game: Rules, named: int = 0) -> Slices[tuple[str, Survey]]:
    """Hard's letter, and the words that still fit, of which so many are `named`."""
    fitting = yield from Survey(game.pattern, game.tried).take(named, tally=True)
    most = max(fitting.holding)
    best = [c for c, count in zip(ALPHABET, fitting.holding) if count == most]
    # With no word left, every letter ties. The word may be an unknown one even while some fit.
    return (best[0] if len(best) == 1 else (yield from _likeliest(game, best))), fitting


def _likeliest(game: Rules, letters: list[str] | str) -> Slices[str]:
    chances = yield from context.chances(game.pattern, game.tried)
    return max([c for c in letters if c not in game.tried], key=lambda c: chances[ord(c) - 65])


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    if level == "hard":
        return (yield from advice(game))[0]
    if level == "normal":
        return (yield from _likeliest(game, ALPHABET))
    return rng.choice([c for c in COMMONEST if c not in game.tried][:_EASY_CHOICES])
