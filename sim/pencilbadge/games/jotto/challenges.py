"""Words that the letters left give away, and then longer hunts."""

from games.jotto.bot import prospects
from games.jotto.rules import Rules
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.games.jotto.trials import uncalled
from pencilbadge.release.challenges import Plan
from pencilbadge.release.dictionary import scowl


def _call(game: Rules, seat: int, secret: object, rng: Rng) -> str:
    return rng.choice(uncalled(game) or ["resign"])


def _could_spell_a_withheld_word(game: Rules) -> bool:
    """Whether a jumble's letters invite a word that the badge withholds."""
    withheld = [word.upper().rstrip("*") for word in scowl.entries(scowl.HERE / "withheld.txt")]
    return any(set(word) <= set(game.possible(2)) for word in withheld)


def _plan(title: str, goal: str, letters: int, par: range, words: int = 0, **options: str) -> Plan:
    """From when so many `letters` are left, and if given, so many `words` fit."""

    def suits(game: Rules) -> bool:
        if len(game.possible(2)) != letters:
            return False
        return not words or (
            run(prospects(game, 2)).count == words and not _could_spell_a_withheld_word(game)
        )

    return Plan(title, goal, "person easy", options, suits, par=par, opener=_call)


_ONE = range(1, 2)
PLANS = [
    _plan("Jumble", "Four letters are left. Put them in order.", 4, _ONE, 1),
    _plan("Odd one out", "Five letters are left. One is not in the word.", 5, _ONE, 1),
    _plan("High five", "Unjumble a word of five letters.", 5, _ONE, 1, length="5"),
    _plan("Red herrings", "Seven letters are left, but just one word fits.", 7, _ONE, 1),
    _plan("Six pack", "Unjumble a word of six letters.", 6, _ONE, 1, length="6"),
    _plan("Twins", "Two words fit. Find the right one in {par}.", 6, range(2, 3), 2),
    _plan("Call or guess?", "Find the word in {par} turns.", 9, range(3, 5)),
    _plan("Closing in", "A word of five letters. Find it in {par}.", 12, range(5, 7), length="5"),
    _plan("Half way", "Find the word in {par} turns.", 14, range(8, 11)),
    _plan("Blanks", "Four squares are empty. Win in {par}.", 17, range(11, 15), grid="6x5"),
    Plan("The long word", "Six letters, from the start, in {par}.", "person easy", {"length": "6"}),
    Plan("Word sleuth", "A whole match. Find the word in {par}.", "person easy"),
]
