"""Reads `dictionary.bin`, whose layout lets one operation test 512 words at once.

A page holds up to 512 words of one length, in alphabetical order. A set of them is an integer, in
which bit i stands for word i. Letters are numbered from A = 0, and the page stores, for each place
in the word, five such sets: the words whose letter there has bit 0 set, bit 1 set, and so on. So a
letter takes five bits, and the loop over the words runs in C. docs/words.md gives the format.
"""

from __future__ import annotations

import struct

from pencil.words import BLANK, beside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

PATH = beside(__file__, "dictionary.bin")
PAGE = 512  # words
# Word length, first and last initial, everyday words of each level, all words, and file offset.
ENTRY = "<BBBBBBHI"
_ENTRY_SIZE = 12
GRADED = 3  # where in an entry the counts of everyday words begin
_HALVES = [
    int.from_bytes(mask * (PAGE // 16), "little") for mask in (b"UU", b"33", b"\17\17", b"\377\0")
]


def count(words: int) -> int:
    """How many words a set holds. The badge has no `bit_count`, and its `bin` is slow."""
    if not words:
        return 0
    for step, mask in enumerate(_HALVES):
        words = (words & mask) + (words >> (1 << step) & mask)
    return words % 0xFFFF  # adds up the 16-bit sums


def members(words: int) -> Iterator[int]:
    """The numbers of the words in a set, in order."""
    rest = words.to_bytes(PAGE // 8, "little")
    while rest := rest.lstrip(b"\0"):
        for bit in range(8):
            if rest[0] >> bit & 1:
                yield PAGE - 8 * len(rest) + bit
        rest = rest[1:]


class Page:
    def __init__(self, file: BinaryIO, entry: bytes) -> None:
        self.length, _, _, _, _, _, size, self._start = struct.unpack(ENTRY, entry)
        self.all: int = (1 << size) - 1
        self._width: int = (size + 7) // 8
        self._file = file

    def _read(self, first: int, sets: int) -> bytes:
        self._file.seek(self._start + first * self._width)
        return self._file.read(sets * self._width)

    def _sets(self, first: int, sets: int) -> list[int]:
        raw, width = self._read(first, sets), self._width
        return [int.from_bytes(raw[i : i + width], "little") for i in range(0, len(raw), width)]

    def marked(self) -> list[int]:
        """The everyday words of each level, and then the other common ones."""
        return self._sets(5 * self.length, 4)

    def spelled(self, pattern: str, words: int) -> int:
        """Those of `words` that have the pattern's letters in their places."""
        for place, letter in enumerate(pattern):
            if words and letter != BLANK:
                for bit, ones in enumerate(self._sets(5 * place, 5)):
                    words &= ones if (ord(letter) - 65) >> bit & 1 else words ^ ones
        return words

    def split(self, place: int, words: int) -> list[int]:
        """`words`, parted by their letter at `place`: the A's first."""
        parts = [words] + [0] * 25
        for bit, ones in enumerate(self._sets(5 * place, 5)):
            step = 1 << bit
            for i in range(min(step, 26 - step)):
                if part := parts[i]:
                    parts[i + step] = high = part & ones
                    parts[i] = part ^ high
        return parts

    def word(self, number: int) -> str:
        at, bit, letters = number >> 3, number & 7, ""
        for place in range(self.length):
            raw, code = self._read(5 * place, 5), 65
            for i in range(5):
                code += (raw[i * self._width + at] >> bit & 1) << i
            letters += chr(code)
        return letters


def entries(file: BinaryIO, length: int = 0) -> list[bytes]:
    """The index of the open dictionary, or its part for words of one length."""
    file.seek(0)
    index = file.read(_ENTRY_SIZE * file.read(1)[0])
    starts = range(0, len(index), _ENTRY_SIZE)
    return [index[at : at + _ENTRY_SIZE] for at in starts if not length or index[at] == length]


def pages(file: BinaryIO, length: int, initial: str = "") -> Iterator[Page]:
    """The pages that may hold a word of this length and initial."""
    for entry in entries(file, length):
        if not initial or entry[1] <= ord(initial) <= entry[2]:
            yield Page(file, entry)


def knows(word: str) -> bool:
    """Whether a word of capitals is in the dictionary."""
    if word:
        with open(PATH, "rb") as file:
            for page in pages(file, len(word), word[0]):
                if page.spelled(word, page.all):
                    return True
    return False
