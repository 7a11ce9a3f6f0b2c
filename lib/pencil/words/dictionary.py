"""Searches `dictionary.bin` where it lies on the drive. See docs/formats/dictionary.md.

The words of each length lie in runs, one for each grade and initial, the most familiar first. The
other letters are packed three to a 16-bit unit, last letter first, with A as 1 and nothing as 0.
"""

from __future__ import annotations

import struct
from array import array

from pencil.core import table
from pencil.words import BLANK, LONGEST, SHORTEST, data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from pencil.core.table import Slices

PATH = data_path(__file__, "dictionary.bin")
# Grades 0 to 2 are the everyday words of the three levels.
COMMON, RARE = 3, 4
RUNS = 5 * 26
HEAD = f"<I{RUNS + 1}H"  # of a length: where its words begin, and how many come before each run

_HEAD_SIZE = 4 + 2 * (RUNS + 1)
_CHUNK = 32  # words read at once
_SLICE = 160  # work between yields, where passing over a word is 1


def pack(word: str) -> list[int]:
    """The units of all but the initial of `word`. A BLANK gives 0, and a `?` sets all five bits."""
    units = [0] * ((len(word) + 1) // 3)
    for i in range(len(word) - 1):
        if word[-1 - i] != BLANK:
            units[i // 3] |= (ord(word[-1 - i]) & 31) << i % 3 * 5
    return units


def unpack(run: int, units: array[int], at: int, length: int) -> str:
    rest = [64 + (units[at + i // 3] >> i % 3 * 5 & 31) for i in range(length - 2, -1, -1)]
    return chr(65 + run % 26) + str(bytes(rest), "ascii")


def read_head(file: BinaryIO, length: int) -> tuple[int, ...]:
    file.seek((length - SHORTEST) * _HEAD_SIZE)
    return struct.unpack(HEAD, file.read(_HEAD_SIZE))


def words_before(file: BinaryIO, length: int, run: int) -> int:
    """One number of a head, which is much less to read."""
    file.seek((length - SHORTEST) * _HEAD_SIZE + 4 + 2 * run)
    return int.from_bytes(file.read(2), "little")


def read_units(file: BinaryIO, at: int, count: int) -> array[int]:
    file.seek(at)
    return array("H", file.read(2 * count))  # every machine that it runs on is little-endian


class WordSearch:
    """The words that fit a pattern such as `O_____ON`, with no `banned` letter in a blank.

    A word needs `variety` different letters in its blanks, and must not be in the text `without`.
    """

    def __init__(
        self, pattern: str, banned: str, named: int = 0, variety: int = 0, without: str = ""
    ) -> None:
        self._pattern, self._named, self._variety, self._without = pattern, named, variety, without
        self._banned = sum({1 << (ord(letter) & 31) for letter in banned})
        # Binary counters for all the letters at once: bit n of item i is bit i of letter n's.
        self._tally = [0] * 14
        self.count = 0
        self.words: list[str] = []  # the first `named`, the most familiar first
        self.grades = bytearray()  # of each of those

    def count_with(self, letter: str) -> int:
        """How many of the words have `letter` in a blank."""
        held, code = 0, ord(letter) & 31
        for i, bits in enumerate(self._tally):
            held |= (bits >> code & 1) << i
        return held

    def add(self, words: str) -> None:
        """Before `scan`, for a pattern that is all blanks: `words` that the dictionary lacks."""
        for word in words.split():
            letters = sum({1 << (code & 31) for code in word.encode()})
            if not letters & self._banned:
                self._note(letters, ord(word[0]) - 65, array("H", pack(word)), 0)

    def scan(self) -> Slices[WordSearch]:
        """Go through the dictionary, skipping the runs whose initial cannot be."""
        pattern, work = self._pattern, 0
        wanted, known = pack(pattern), pack("".join([c if c == BLANK else "?" for c in pattern]))
        size, blank, banned = len(wanted), pattern[0] == BLANK, self._banned
        with open(PATH, "rb") as file:
            yield
            head = read_head(file, len(pattern))
            for run in range(RUNS) if blank else range(ord(pattern[0]) - 65, RUNS, 26):
                initial, end = 2 << run % 26 if blank else 0, head[run + 2]
                for first in () if initial & banned else range(head[run + 1], end, _CHUNK):
                    count = min(end - first, _CHUNK)
                    units = read_units(file, head[0] + 2 * size * first, size * count)
                    work += 10 + count
                    # Sets of letters are small integers, so a word passed over allocates nothing.
                    for at in range(0, len(units), size):
                        letters = initial
                        for i in range(size):
                            unit = units[at + i] ^ wanted[i]  # a known letter that matches is now 0
                            if unit & known[i]:
                                break
                            letters |= 1 << (unit & 31) | 1 << (unit >> 5 & 31) | 1 << (unit >> 10)
                            if letters & banned:
                                break
                        else:
                            work += self._note(letters & ~1, run, units, at)
                            if work > _SLICE:
                                work = 0
                                yield
                    if work > _SLICE:
                        work = 0
                        yield
        return self

    def _note(self, letters: int, run: int, units: array[int], at: int) -> int:
        """Take in a word that fits the pattern. Returns the work that it was."""
        rest, work = letters, 5
        for _ in range(1, self._variety):
            rest &= rest - 1
        if self._variety and not rest:
            return work
        if self._without or self.count < self._named:
            word, work = unpack(run, units, at, len(self._pattern)), 20
            if word in self._without:
                return work
            if self.count < self._named:
                self.words.append(word)
                self.grades.append(run // 26)
        self.count += 1
        tally, i = self._tally, 0
        while letters:
            tally[i] ^= letters
            letters &= ~tally[i]  # the carries
            i += 1
        return work


def knows(word: str) -> bool:
    """Whether a word of capitals is in the dictionary."""
    return SHORTEST <= len(word) <= LONGEST and table.run(WordSearch(word, "").scan()).count > 0
