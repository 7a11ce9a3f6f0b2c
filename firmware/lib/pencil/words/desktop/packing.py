"""Writes the format that `pencil.words.pages` reads."""

import itertools
import struct
from collections.abc import Container, Iterable, Mapping, Sequence

from pencil.core.table import LEVELS
from pencil.words.pages import ENTRY, PAGE


def _set(members: Sequence[object]) -> bytes:
    bits = sum(1 << i for i, member in enumerate(members) if member)
    return bits.to_bytes((len(members) + 7) // 8, "little")


def pack(words: Iterable[str], everyday: Mapping[str, str], common: Container[str]) -> bytes:
    """The contents of `dictionary.bin`. `everyday` gives the levels of the everyday words."""
    pages = []
    for _, group in itertools.groupby(sorted(words, key=lambda word: (len(word), word)), len):
        alike = list(group)
        pages += [alike[at : at + PAGE] for at in range(0, len(alike), PAGE)]
    index, body = bytes([len(pages)]), b""
    start = len(index) + len(pages) * struct.calcsize(ENTRY)
    for page in pages:
        length, initials = len(page[0]), (ord(page[0][0]), ord(page[-1][0]))
        graded = [[everyday.get(word) == level for word in page] for level in LEVELS]
        index += struct.pack(
            ENTRY, length, *initials, *map(sum, graded), len(page), start + len(body)
        )
        for place, bit in itertools.product(range(length), range(5)):
            body += _set([(ord(word[place]) - 65) >> bit & 1 for word in page])
        body += b"".join(map(_set, graded))
        body += _set([word in common and word not in everyday for word in page])
    return index + body
