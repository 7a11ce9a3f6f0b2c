"""How the contract suite, `arena` and `bench` exercise Jotto."""

import functools
import math
from collections.abc import Callable

from games.jotto import bot
from games.jotto.rules import GUESS, UNCALLED, Rules
from pencil.core.rng import Rng
from pencil.core.table import run
from pencil.words.dictionary import COMMON, RARE
from pencilbadge.release.dictionary import reading
from pencilbadge.trials import Case, Player, Trial, duel, ladder, move_by

_EVERYDAY = COMMON - 1
LARGEST = Case(2, {"grid": "6x5", "length": "6"})
CASES = (Case(2, {}), Case(2, {"grid": "5x5", "length": "5", "list": "missing"}), LARGEST)


def uncalled(game: Rules) -> list[str]:
    sheet = game.sheets[2 - game.turn]
    return [game.grid.name(square) for square, mark in enumerate(sheet) if mark == UNCALLED]


def random_move(game: Rules, rng: Rng) -> str:
    if rng.below(4) and uncalled(game):
        return rng.choice(uncalled(game))
    while (word := rng.choice(reading.listed(game.length))) in game.guessed[2 - game.turn]:
        pass
    return GUESS + word


def child_move(game: Rules, rng: Rng) -> str:
    """It guesses wildly. Once every square is called, it sees the word one time in ten."""
    if uncalled(game) or rng.below(10):
        return random_move(game, rng)
    return call_everything(game, game.turn, None, rng)


def call_everything(game: Rules, seat: int, secret: object, rng: Rng) -> str:
    """The plain way: call every square, then guess the words that fit."""
    if calls := uncalled(game):
        return rng.choice(calls)
    return GUESS + run(bot.prospects(game, 3 - seat, 1)).words[0]


@functools.cache
def _words(rarest: int) -> list[str]:
    every = run(bot.prospects(Rules(2, {}), 2, named=10_000))
    return [w for w, grade in zip(every.words, every.grades, strict=True) if grade <= rarest]


def _turns(player: Player, rarest: int) -> Callable[[int], float]:
    """Turns to find a word, the rival standing still so that the match is never cut short.

    The word is drawn evenly from the dictionary's grades up to `rarest`.
    """

    def sample(seed: int) -> float:
        game, rng = Rules(2, {}), Rng(seed)
        squares, _ = game.read_secret(2, run(bot.hide(game, 2, "normal", rng)))
        word = rng.choice(_words(rarest))
        while game.turn:
            game.turn = 1
            move = move_by(player, "jotto", game, None, rng)
            game.apply(game.check(move), [game.reply(2, (squares, word), move)])
        return game.turns

    return sample


_BLIND = 16  # calls; stopping before these would only cost turns


def fewest_turns(seed: int) -> float:
    """What a player can expect who stops calling, and guesses, at the best moment.

    That player knows that every listed word is as likely, and weighs every way that calls can go.
    """
    rng, letters = Rng(seed), list(Rules(2, {}).letters)
    word = rng.choice(_words(RARE))
    rng.shuffle(letters)
    heard = set(letters[:_BLIND]) & set(word)
    left = frozenset(letters[_BLIND:]) | heard
    words = [each for each in map(set, _words(RARE)) if each <= left]

    @functools.cache
    def outlook(left: frozenset[str], jottos: int) -> tuple[float, int]:
        """The turns to come, times the weight of the words that fit; and that weight."""
        weights = sorted((math.perm(len(w), jottos) for w in words if w <= left), reverse=True)
        turns: float = sum(turn * weight for turn, weight in enumerate(weights, 1))
        if len(left) > jottos and turns > 2 * sum(weights):
            later = [outlook(left, jottos + 1), *(outlook(left - {c}, jottos) for c in left)]
            turns = min(turns, sum(weights) + sum(t for t, _ in later) / (len(left) - jottos))
        return turns, sum(weights)

    turns, weight = outlook(left, len(heard))
    return _BLIND + turns / weight


TRIALS: list[Trial] = [
    *ladder("jotto"),
    Trial("hard beats easy", "%", duel("jotto", "hard", "easy"), at_least=80),
    Trial("hard beats calling every square", "%", duel("jotto", "hard", call_everything)),
    Trial("hard, everyday words", "turns", _turns("hard", _EVERYDAY), at_most=24),
    Trial("hard, common words", "turns", _turns("hard", COMMON), at_most=24),
    Trial("hard, any listed word", "turns", _turns("hard", RARE), at_most=24, samples=4000),
    Trial("the best moment to stop, any listed word", "turns", fewest_turns),
    Trial("normal, everyday words", "turns", _turns("normal", _EVERYDAY)),
    Trial("easy, everyday words", "turns", _turns("easy", _EVERYDAY)),
    Trial("calling every square, everyday words", "turns", _turns(call_everything, _EVERYDAY)),
]
