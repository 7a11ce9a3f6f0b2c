"""A model of the badge's flash under the save file, for cutting the power at any instant.

It follows CircuitPython's `external_flash.c`. One 4 KB sector is cached in RAM. It is written back
when another sector is written to, on a sync, or a second later: erased, then programmed by pages.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator

from pencil.store.slots import BLOCK, SIZE

SECTOR, PAGE = 4096, 256
ALIGNMENTS = range(SECTOR // BLOCK)
# From the data sheet of the GD25Q16: typical times, and the least number of erases a sector bears.
ERASE_MS, PAGE_MS, ENDURANCE = 50, 0.7, 100_000
WRITE_BACK_MS = 1000

_ERASED = b"\xff" * SECTOR
_UNUSED = bytes(SECTOR)
_NOISE = random.Random(0).randbytes(SECTOR)


class Flash:
    """A medium for `Store`. The file begins `alignment` blocks into a sector."""

    def __init__(self, alignment: int = 0, content: bytes = b"") -> None:
        self.alignment = alignment
        self.size = len(content)
        self.sectors: dict[int, bytes] = {}  # what a power cut leaves
        self.erases: Counter[int] = Counter()
        self.now = 0.0  # milliseconds; writing back takes time
        self.on_step: Callable[[], None] | None = None  # called at each state that flash passes
        self.fault: Exception | None = None  # raised at any attempt to write
        self.worn: set[int] = set()  # sectors that no longer hold what is programmed
        self._cache: tuple[int, bytearray, float] | None = None  # sector, bytes, since when
        padded = bytes(alignment * BLOCK) + content
        for at in range(0, len(padded), SECTOR):
            self.sectors[at // SECTOR] = padded[at : at + SECTOR].ljust(SECTOR, b"\0")

    def cut(self) -> "Flash":
        """The flash as the next power-on would find it, if the power failed now."""
        twin = Flash(self.alignment)
        twin.size, twin.sectors = self.size, dict(self.sectors)
        return twin

    def locate(self, offset: int) -> tuple[int, int]:
        """The sector that holds a byte of the file, and the place in it."""
        return divmod(offset + self.alignment * BLOCK, SECTOR)

    def flip(self, offset: int, bit: int) -> None:
        sector, at = self.locate(offset)
        data = bytearray(self.sectors.get(sector, _UNUSED))
        data[at] ^= 1 << bit
        self.sectors[sector] = bytes(data)

    def wait(self, ms: float) -> None:
        self.now += ms
        if self._cache and self.now - self._cache[2] >= WRITE_BACK_MS:
            self.sync()

    def watch(self, now: int) -> None:
        """No computer is ever plugged in; `fault` stands for one."""

    def take(self, size: int) -> int:
        if self.fault:
            raise self.fault
        found, self.size = self.size, max(self.size, size)
        return found

    def renew(self, blocks: Iterator[tuple[int, bytes]]) -> None:
        """The model is of one file, so the old one is not kept."""
        rescued = list(blocks)
        self.take(SIZE)
        self.sectors, self.size = {}, SIZE
        for at, block in rescued:
            self.write(at, block)

    def read(self, offset: int, size: int) -> bytes:
        size = max(0, min(size, self.size - offset))
        sector, at = self.locate(offset)
        cache = self._cache
        held = (
            bytes(cache[1]) if cache and cache[0] == sector else self.sectors.get(sector, _UNUSED)
        )
        pieces = [held[at : at + size]]
        if at + size > SECTOR:
            rest = range(offset + SECTOR - at, offset + size, SECTOR)
            pieces += [self.read(start, min(SECTOR, offset + size - start)) for start in rest]
        return b"".join(pieces)

    def write(self, offset: int, block: bytes | bytearray) -> None:
        if self.fault:
            raise self.fault
        if offset % BLOCK or len(block) != BLOCK or offset + BLOCK > self.size:
            raise AssertionError("only whole blocks inside the file spare the FAT and directory")
        sector, at = self.locate(offset)
        if self._cache and self._cache[0] != sector:
            self.sync()
        if not self._cache:
            self._cache = sector, bytearray(self.sectors.get(sector, _UNUSED)), self.now
        self._cache[1][at : at + BLOCK] = block

    def sync(self) -> None:
        if not self._cache:
            return
        sector, new = self._cache[0], bytes(self._cache[1])
        self._cache = None
        self.erases[sector] += 1
        old = self.sectors.get(sector, _UNUSED)
        self._pass(sector, old, 0)
        self._pass(sector, _raised(old), ERASE_MS / 2)
        self._pass(sector, _ERASED, ERASE_MS / 2)
        for at in range(0, SECTOR, PAGE):
            end = at + PAGE
            self._pass(sector, new[:at] + _raised(new[at:end]) + _ERASED[end:], PAGE_MS / 2)
            self._pass(sector, new[:end] + _ERASED[end:], PAGE_MS / 2)
        if sector in self.worn:
            self.sectors[sector] = _raised(new)

    def _pass(self, sector: int, state: bytes, ms: float) -> None:
        self.sectors[sector] = state
        self.now += ms
        if self.on_step:
            self.on_step()


def _raised(data: bytes) -> bytes:
    """Half erased, or half programmed: some of the bits that should be 0 are 1."""
    size = len(data)
    return (int.from_bytes(data) | int.from_bytes(_NOISE[:size])).to_bytes(size)
