"""Guesses the letter in a blank from the letters around it, for words that the badge does not know.

Each of a blank's surroundings, such as `TI_`, is hashed to a row of `context.bin`, which holds a
score for every letter. The scores are added, and eight points more make a letter twice as likely:
a log-linear model. The desktop's `training.py` learns the scores.
"""

from __future__ import annotations

from binascii import crc32

from pencil.words import ALPHABET, BLANK, data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices

PATH = data_path(__file__, "context.bin")
ROWS = 3600
CERTAIN = 1 << 14  # a chance of one; any more, and products would leave the small integers

_REACH = 3
# The letters before and after a blank that each of its surroundings takes in.
_SPANS = ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (_REACH, 0), (0, _REACH))
_EIGHTHS = (2048, 1878, 1722, 1579, 1448, 1328, 1218, 1117)  # 2048 halved in eight steps


def rows(pattern: str, place: int, tried: str) -> list[int]:
    """The rows that speak for the blank at `place`."""
    # Every word needs vowels, so it matters which are still to be had.
    found = [crc32(bytes([vowel in tried for vowel in "AEIOU"])) % ROWS]
    padded, place = (" " * _REACH + pattern + " " * _REACH).encode(), place + _REACH
    for salt, (before, after) in enumerate(_SPANS):
        around = padded[place - before : place + after + 1]
        if before + after < _REACH or around.count(b"_") == 1:
            found.append(crc32(around, salt) % ROWS)
    return found


def weights(scores: list[int]) -> list[int]:
    """Numbers in proportion to the chances that the scores stand for."""
    top = max(scores)
    return [_EIGHTHS[(top - s) & 7] >> min((top - s) >> 3, 12) for s in scores]


def letter_chances(pattern: str, tried: str) -> Slices[list[int]]:
    """For each letter A-Z, its chance out of CERTAIN of filling a blank. A tried one has none."""
    free = [i for i, letter in enumerate(ALPHABET) if letter not in tried]
    misses = [CERTAIN] * len(free)
    with open(PATH, "rb") as file:
        for place, letter in enumerate(pattern):
            if letter == BLANK:
                read = []
                for row in rows(pattern, place, tried):
                    file.seek(row * len(ALPHABET))
                    read.append(file.read(len(ALPHABET)))
                scores = [sum(column) for column in zip(*read)]
                odds = weights([scores[i] for i in free])
                total = sum(odds)
                misses = [miss * (total - odd) // total for miss, odd in zip(misses, odds)]
                yield
    found = [0] * len(ALPHABET)
    for i, miss in zip(free, misses):
        found[i] = CERTAIN - miss
    return found
