"""Writes the format that `pencil.words.dictionary` reads."""

import itertools
import struct
from collections.abc import Container, Iterable, Mapping

from pencil.core.table import LEVELS
from pencil.words import LONGEST, SHORTEST, dictionary


def pack(words: Iterable[str], everyday: Mapping[str, str], common: Container[str]) -> bytes:
    """The contents of `dictionary.bin`. `everyday` gives the levels of the everyday words."""
    shelves: dict[int, list[list[str]]] = {
        length: [[] for _ in range(dictionary.RUNS)] for length in range(SHORTEST, LONGEST + 1)
    }
    for word in sorted(words):
        grade = dictionary.COMMON if word in common else dictionary.RARE
        if word in everyday:
            grade = LEVELS.index(everyday[word])
        shelves[len(word)][26 * grade + ord(word[0]) - 65].append(word)
    heads = body = b""
    for runs in shelves.values():
        start = len(shelves) * struct.calcsize(dictionary.HEAD) + len(body)
        heads += struct.pack(dictionary.HEAD, start, 0, *itertools.accumulate(map(len, runs)))
        units = [unit for run in runs for word in run for unit in dictionary.pack(word)]
        body += struct.pack(f"<{len(units)}H", *units)
    return heads + body
