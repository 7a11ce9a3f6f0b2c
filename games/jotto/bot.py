"""The computer's Jotto."""

from __future__ import annotations

from games.jotto.rules import EMPTY, GUESS, JOTTO, UNCALLED
from pencil.words import ALPHABET, BLANK, rarity
from pencil.words.dictionary import WordSearch, knows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.jotto.rules import Rules, Secret
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

    Likeliest = tuple[int, list[tuple[int, str]]]

PLAYS_BEGINNER = True
_FEW = 20  # with more words than this still possible, a call is worth more than a guess
# With more uncalled squares than this, the bot calls without searching the dictionary.
_EARLY = 12
_LOOKED_UP = (
    6  # words of the owner's list that still fit, and are added if the dictionary lacks them
)
_GRADE_WEIGHTS = (6, 6, 6, 4, 2)  # how readily people pick a word of each grade


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    # This is imported late so that it need not stay in memory during the match.
    from pencil.words.picking import pick

    squares = list(game.letters)
    rng.shuffle(squares)
    # A word of common letters hides among many that are like it.
    level = "easy" if level == "beginner" else level
    word = yield from pick(game, level, game.length, game.spell, lambda word: -rarity(word), rng)
    return game.write_secret(("".join(squares), word))


def prospects(game: Rules, seat: int, named: int = 0) -> Slices[WordSearch]:
    """The words that `seat` may be hiding, as far as the table knows."""
    possible = game.possible(seat)
    banned = "".join([c for c in ALPHABET if c not in possible])
    jottos = game.sheets[seat - 1].count(JOTTO)
    search = WordSearch(BLANK * game.length, banned, named, jottos, game.guessed[seat - 1])
    letters = possible.encode()
    looked_up: list[str] = []
    for page in game.extra_words():
        yield
        for listed in page.split():
            if len(looked_up) < _LOOKED_UP and not listed.strip(letters):
                word = listed.decode()
                if word not in looked_up and word not in game.guessed[seat - 1]:
                    looked_up.append(word)
                    search.add("" if knows(word) else word)
                    yield
    return (yield from search.scan())


def likeliest(game: Rules, seat: int) -> Slices[Likeliest]:
    """How many words `seat` may be hiding, and the likeliest few with their odds."""
    left = yield from prospects(game, seat, _FEW)
    return left.count, (yield from ranked(left, game.sheets[seat - 1].count(JOTTO)))


def _hard_guess(game: Rules, seat: int, left: Likeliest | None) -> Slices[str]:
    """The word to guess now, or "" if a call is better or no word fits."""
    sheet, letters = game.sheets[2 - seat], game.possible(3 - seat)
    if sheet.count(UNCALLED) > _EARLY:
        return ""
    count, odds = left or (yield from likeliest(game, 3 - seat))
    if UNCALLED not in sheet:
        return odds[0][1] if odds else ""
    if not 0 < count <= _FEW:
        return ""
    yield
    # The rival needs at most a turn for each word left, or else for each square and a few more.
    theirs = yield from prospects(game, seat)
    time = min(theirs.count or _FEW, game.sheets[seat - 1].count(UNCALLED) + 4)
    blanks = game.letters.count(EMPTY) - sheet.count(EMPTY)
    now = yield from guess_now(odds, letters, sheet.count(JOTTO), blanks, time)
    return odds[0][1] if now else ""


def advise(game: Rules, seat: int, secret: Secret, rng: Rng) -> Slices[tuple[str, Likeliest]]:
    left = yield from likeliest(game, 3 - seat)
    return (yield from move(game, seat, secret, "hard", rng, left)), left


def move(
    game: Rules, seat: int, secret: Secret, level: str, rng: Rng, known: Likeliest | None = None
) -> Slices[str]:
    uncalled = [square for square, mark in enumerate(game.sheets[2 - seat]) if mark == UNCALLED]
    if level == "hard":
        if word := (yield from _hard_guess(game, seat, known)):
            return GUESS + word
    elif level == "beginner":  # it never works the word out
        uncalled = uncalled if rng.below(4) else []
    elif not uncalled or (level == "normal" and len(uncalled) <= _EARLY):
        left = yield from prospects(game, 3 - seat, 1)
        if left.count == 1 or (left.count and not uncalled):
            return GUESS + left.words[0]
    elif level == "easy" and not rng.below(4):
        uncalled = []  # easy cannot resist a wild guess
    if uncalled:
        return game.grid.name(rng.choice(uncalled))
    return GUESS + (yield from _wild_guess(game, seat, rng))


def _wild_guess(game: Rules, seat: int, rng: Rng) -> Slices[str]:
    """A random everyday word that has not been guessed.

    It also serves when no known word fits, since a jumble of the letters left might spell something
    rude.
    """
    from pencil.words.picking import everyday

    while True:
        word = yield from everyday(rng.below(3), game.length, rng)
        if word not in game.guessed[2 - seat] and not game.fault(word):
            return word


def ranked(left: WordSearch, jottos: int) -> Slices[list[tuple[int, str]]]:
    """The named words with their odds, the likeliest first."""
    odds: list[tuple[int, str]] = []
    for word, grade in zip(left.words, left.grades):
        if len(odds) % 8 == 0:
            yield
        weight, different = _GRADE_WEIGHTS[grade], len(set(word))
        for heard in range(jottos):  # the ways in which its letters can lie in the Jotto squares
            weight *= different - heard
        odds.append((-weight, word))
    yield
    odds.sort()
    return [(-weight, word) for weight, word in odds]


def _worth(weights: list[int], time: int) -> int:
    """A number in proportion to the chance of winning by guessing the likeliest words in turn.

    The rival is taken to finish on any one of the next `time` turns.
    """
    weights.sort(reverse=True)
    return sum([weight * (time - turn) for turn, weight in enumerate(weights[:time])])


def guess_now(
    odds: list[tuple[int, str]], letters: str, jottos: int, blanks: int, time: int
) -> Slices[bool]:
    """Whether guessing from now on wins more often than one more call and guessing after it.

    The uncalled squares hold `blanks`, and all the `letters` but for so many `jottos`.
    """
    yield
    weights = [weight for weight, _ in odds]
    # Each thing that the call may bring, weighted by the number of squares that would bring it.
    later = blanks * _worth(weights, time - 1)
    later += _worth([weight * (len(set(word)) - jottos) for weight, word in odds], time - 1)
    for letter in letters:
        yield
        later += _worth([weight for weight, word in odds if letter not in word], time - 1)
    return (len(letters) - jottos + blanks) * _worth(weights, time) >= later
