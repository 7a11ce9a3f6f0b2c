"""Learns the scores of `pencil.words.context` by gradient descent on half-guessed words.

It works in integers and draws only on `random.random`, whose sequence Python keeps fixed, so the
table comes out the same everywhere.
"""

import random
import struct
from collections.abc import Callable, Iterable

from pencil.words import ALPHABET, BLANK, COMMONEST, context

_PASSES = 2
_FRACTION = 12  # bits kept below a whole point while learning
_FIRST_STEP = 4700  # in those fractions; it falls evenly to nothing
# A row is one long integer of 26 lanes, so that Python adds rows without a loop.
_LANES = struct.Struct("<26I")
_MIDDLE = 1 << 30
_LIFT = int.from_bytes(_LANES.pack(*[_MIDDLE] * 26), "little")  # keeps every lane positive


def _lanes(row: int) -> tuple[int, ...]:
    return _LANES.unpack((row + _LIFT).to_bytes(_LANES.size, "little"))


def _tried(word: str, draw: Callable[[], float]) -> str:
    """What a guesser might have tried some way into a match, with a letter still to find."""
    reached = 2 + 18 * draw()
    tried = {letter for rank, letter in enumerate(COMMONEST) if rank + 12 * draw() - 6 < reached}
    tried.discard(word[int(draw() * len(word))])
    if draw() < 2 / 3:  # the ends are shown
        tried |= {word[0], word[-1]}
    return "".join(tried)


def train(words: Iterable[str]) -> bytes:
    """The contents of `context.bin`."""
    draw = random.Random(1).random
    examples = sorted(sorted(words) * _PASSES, key=lambda _: draw())
    table = [0] * context.ROWS
    for done, word in enumerate(examples):
        step = _FIRST_STEP * (len(examples) - done) // len(examples)
        tried = _tried(word, draw)
        pattern = "".join([letter if letter in tried else BLANK for letter in word])
        free = [i for i, letter in enumerate(ALPHABET) if letter not in tried]
        for place, letter in enumerate(word):
            if letter not in tried:
                rows = context.rows(pattern, place, tried)
                scores = _lanes(sum([table[row] for row in rows]))
                odds = context.weights([scores[i] >> _FRACTION for i in free])
                total = sum(odds)
                change = step << 32 * ALPHABET.index(letter)
                for i, odd in zip(free, odds, strict=True):
                    change -= step * odd // total << 32 * i
                for row in rows:
                    table[row] += change
    points = ((lane - _MIDDLE) / (1 << _FRACTION) for row in table for lane in _lanes(row))
    return bytes(min(max(128 + round(score), 0), 255) for score in points)
