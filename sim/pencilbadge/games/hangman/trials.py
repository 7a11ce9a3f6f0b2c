"""How the contract suite, `arena` and `bench` exercise Hangman."""

import functools
from collections.abc import Callable

from games.hangman import bot
from games.hangman.rules import GUESSER, SETTER, Rules
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, run
from pencil.words import ALPHABET, COMMONEST
from pencil.words.dictionary import WordSearch
from pencilbadge.release.dictionary import reading
from pencilbadge.trials import Case, Player, Trial, ladder, move_by

LARGEST = Case(2, {"ends": "hidden"})
CASES = (Case(2, {}), Case(2, {"errors": "6", "list": "missing"}), LARGEST)


def random_move(game: Rules, rng: Rng) -> str:
    return rng.choice([letter for letter in ALPHABET if letter not in game.tried])


def by_frequency(game: Rules, seat: int, secret: None, rng: Rng) -> str:
    return next(letter for letter in COMMONEST if letter not in game.tried)


def by_list_then_frequency(game: Rules, seat: int, secret: None, rng: Rng) -> str:
    fitting = run(WordSearch(game.pattern, game.tried).scan())
    return max((letter for letter in COMMONEST if letter not in game.tried), key=fitting.count_with)


def guessed(word: str, guesser: Player, ends: str = "shown", seed: int = 0) -> Rules | None:
    """The end of a match for `word`, or None if the rules refuse it."""
    match, rng = Match(Rules, 2, {"ends": ends}), Rng(seed)
    game = match.game
    assert isinstance(game, Rules)
    if game.fault(word):
        return None
    match.hide(SETTER, word)
    match.settle()
    while not match.over:
        match.play(GUESSER, move_by(guesser, "hangman", game, None, rng))
        match.settle()
    return game


@functools.cache
def _listed() -> list[str]:
    return [word for length in range(5, 13) for word in reading.listed(length)]


def _errors(guesser: Player, ends: str) -> Callable[[int], float | None]:
    def sample(seed: int) -> float | None:
        game = guessed(Rng(seed).choice(_listed()), guesser, ends, seed)
        return len(game.wrong) if game else None

    return sample


def _survival(guesser: Player) -> Callable[[int], float | None]:
    def sample(seed: int) -> float | None:
        words = reading.unlisted()
        game = guessed(words[seed % len(words)], guesser, seed=seed)
        return float(GUESSER in game.winners) if game else None

    return sample


def _errors_caused(level: str) -> Callable[[int], float | None]:
    def sample(seed: int) -> float | None:
        word = run(bot.hide(Rules(2, {}), SETTER, level, Rng(seed)))
        game = guessed(word, "normal")
        return len(game.wrong) if game else None

    return sample


_PLAIN = by_list_then_frequency
TRIALS: list[Trial] = [
    *ladder("hangman", samples=1000),
    Trial("hard, listed words", "errors", _errors("hard", "shown"), at_most=1, samples=2000),
    Trial("hard, listed words, ends hidden", "errors", _errors("hard", "hidden"), None, 2, 2000),
    Trial("normal, listed words", "errors", _errors("normal", "shown")),
    Trial("easy, listed words", "errors", _errors("easy", "shown")),
    Trial("letter frequency, listed words", "errors", _errors(by_frequency, "shown")),
    Trial("hard survives unlisted words", "%", _survival("hard"), at_least=95, samples=2000),
    Trial("list then frequency survives unlisted words", "%", _survival(_PLAIN), samples=2000),
    *[Trial(f"normal, on {level}'s words", "errors", _errors_caused(level)) for level in LEVELS],
]
