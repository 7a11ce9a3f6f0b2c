"""A seeded generator that gives the same numbers on the badge and on the desktop.

It is the SFC16 algorithm: four 16-bit words, so that no step leaves the badge's 31-bit small
integers and allocates.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence
    from typing import TypeVar

    T = TypeVar("T")


class Rng:
    """`Rng(seed, seat, turn)`: each list of non-negative numbers starts a stream of its own."""

    def __init__(self, *seeds: int) -> None:
        self._a, self._b, self._c, self._count = 0x9E37, 0x79B9, 0x7F4A, 1
        for seed in seeds:
            while True:
                self._a ^= seed & 0x7FFF | (0x8000 if seed > 0x7FFF else 0)
                self._next()
                self._next()
                seed >>= 15
                if seed <= 0:
                    break
        for _ in range(8):
            self._next()

    def _next(self) -> int:
        b, c = self._b, self._c
        out = (self._a + b + self._count) & 0xFFFF
        self._count = (self._count + 1) & 0xFFFF
        self._a = b ^ (b >> 5)
        self._b = (c + (c << 3)) & 0xFFFF
        self._c = ((c << 6 | c >> 10) + out) & 0xFFFF
        return out

    def below(self, limit: int) -> int:
        """An evenly drawn number from 0 to `limit` - 1, for a `limit` of up to 2**29."""
        if limit < 1:
            raise ValueError("nothing to choose from")
        span = 0x10000 if limit <= 0x10000 else 0x20000000
        while True:
            drawn = self._next()
            if span > 0x10000:
                drawn = drawn << 13 | self._next() >> 3
            if drawn < span - span % limit:
                return drawn % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
