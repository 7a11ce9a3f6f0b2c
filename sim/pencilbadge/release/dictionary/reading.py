"""The word data as plain lists, for the arena and the tests. It needs no SCOWL."""

import functools
import sys

from pencil.core.table import run
from pencil.words import BLANK
from pencil.words.dictionary import WordSearch
from pencilbadge.release.dictionary import scowl
from pencilbadge.release.dictionary.make import UNLISTED


@functools.cache
def listed(length: int) -> list[str]:
    """Every word of the dictionary that has so many letters, in order."""
    return sorted(run(WordSearch(BLANK * length, "", named=sys.maxsize).scan()).words)


@functools.cache
def unlisted() -> list[str]:
    """Real words of 5 to 12 letters that the badge neither knows nor was trained on."""
    return scowl.entries(UNLISTED)
