"""The chip's registers. Each modelled part claims its own, and the rest act as plain memory."""

import random
from collections.abc import Callable

_POLLING = 40  # this many reads in a row of one register are taken for a wait on it


class Bus:
    """An unclaimed register keeps what was written to it.

    Firmware that waits on one, as for an oscillator to lock, reads random values until it goes on.
    """

    def __init__(self) -> None:
        self.readers: dict[int, Callable[[], int]] = {}
        self.writers: dict[int, Callable[[int], object]] = {}
        self.written: dict[int, int] = {}
        self._noise = random.Random(0)
        self._polled = self._polls = 0

    def fix(self, address: int, value: int) -> None:
        self.readers[address] = lambda: value

    def read(self, address: int, size: int = 4) -> int:
        if reader := self.readers.get(address):
            return reader()
        self._polls = self._polls + 1 if address == self._polled else 0
        self._polled = address
        if self._polls > _POLLING:
            return self._noise.getrandbits(8 * size)
        return self.written.get(address, 0)

    def write(self, address: int, value: int) -> None:
        self.written[address], self._polled = value, 0
        if writer := self.writers.get(address):
            writer(value)


class Bits:
    """A register that is changed through two others: one clears bits, and one sets them."""

    def __init__(self, bus: Bus, clear_at: int, set_at: int) -> None:
        self.value = 0
        self.on_rise: list[Callable[[int], object]] = []  # told which bits have just been set
        bus.writers |= {clear_at: self._clear, set_at: self._set}
        bus.readers |= dict.fromkeys((clear_at, set_at), lambda: self.value)

    def _clear(self, bits: int) -> None:
        self.value &= ~bits

    def _set(self, bits: int) -> None:
        risen, self.value = bits & ~self.value, self.value | bits
        for listener in self.on_rise:
            listener(risen)
