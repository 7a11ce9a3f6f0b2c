"""Finds the words of the dictionary that are still possible, a page at a time."""

from __future__ import annotations

from pencil.words import BLANK
from pencil.words.pages import PATH, count, members, pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pencil.core.table import Slices
    from pencil.words.pages import Page


class Survey:
    """The words that fit a pattern such as `O_____ON`, with no `banned` letter in a blank."""

    def __init__(self, pattern: str, banned: str) -> None:
        self._pattern = pattern
        self._banned = banned
        self.count = 0
        self.holding = [0] * 26  # how many have each letter in a blank, if tallied
        self.words: list[str] = []  # as many as were asked for, the most familiar first
        self.ranks = bytearray()  # of each of those: 0 is everyday, 1 common, 2 any other

    def take(
        self, named: int = 0, tally: bool = False, variety: int = 0, without: Sequence[str] = ()
    ) -> Slices[Survey]:
        """Count them, and name so many.

        A word needs `variety` different letters in its blanks, and must not be among `without`.
        """
        pattern, found = self._pattern, []
        with open(PATH, "rb") as file:
            for page in pages(file, len(pattern), pattern[0].strip(BLANK)):
                yield
                holders = [0] * 26
                words = yield from self._sift(page, holders)
                if variety > 1 and words:
                    words = yield from _in_so_many(words, holders, variety)
                for word in without if words else ():
                    yield
                    words ^= page.spelled(word, words)
                self.count += count(words)
                if named and words:
                    found.append((page, words))
                for i, holder in enumerate(holders) if tally and words else ():
                    if holder:
                        self.holding[i] += count(holder & words)
                    if i % 7 == 0:
                        yield
            holders = []  # the largest thing here, and done with
            yield from self._name(found, named)
        return self

    def _sift(self, page: Page, holders: list[int]) -> Slices[int]:
        """The words of a page that fit. `holders` gets those with each letter in a blank."""
        words, banned = page.spelled(self._pattern, page.all), self._banned
        for place, letter in enumerate(self._pattern):
            if words and letter == BLANK:
                yield
                for i, part in enumerate(page.split(place, words)):
                    if not part:
                        continue
                    if chr(65 + i) in banned:
                        words ^= part
                    else:
                        holders[i] |= part
        return words

    def _name(self, found: list[tuple[Page, int]], named: int) -> Slices[None]:
        for rank in range(3):
            for page, words in found:
                if len(self.words) == named:
                    return
                yield
                easy, normal, hard, common = page.marked()
                everyday = easy | normal | hard
                chosen = (everyday, common, page.all ^ everyday ^ common)[rank]
                for number in members(words & chosen):
                    if len(self.words) == named:
                        return
                    self.words.append(page.word(number))
                    self.ranks.append(rank)
                    yield


def _in_so_many(words: int, sets: list[int], least: int) -> Slices[int]:
    """Those of `words` that are in at least so many of the sets."""
    reached = [words] + [0] * least
    for i, one in enumerate(sets):
        if i % 7 == 0:
            yield
        for times in range(least, 0, -1) if one else ():
            reached[times] |= reached[times - 1] & one
    return reached[least]
