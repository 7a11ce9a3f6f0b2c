"""When to stop calling squares and start guessing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices
    from pencil.words.dictionary import Survey

_READINESS = (6, 6, 6, 4, 1)  # how readily people pick a word of each grade


def ranked(left: Survey, jottos: int) -> Slices[list[tuple[int, str]]]:
    """The named words with their odds, the likeliest first."""
    odds: list[tuple[int, str]] = []
    for word, grade in zip(left.words, left.grades):
        if len(odds) % 8 == 0:
            yield
        weight, different = _READINESS[grade], len(set(word))
        for heard in range(jottos):  # the ways in which its letters can lie in the Jotto squares
            weight *= different - heard
        odds.append((-weight, word))
    yield
    odds.sort()
    return [(-weight, word) for weight, word in odds]


def _worth(weights: list[int], time: int) -> int:
    """The chance, unscaled, of being first by guessing down a list.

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
