"""The TX and RX pins, at the link's 115,200 baud."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from pencilbadge.chip.bus import Bits, Bus
from pencilbadge.chip.clock import Clock

UART = 0x4300_0400
CTRLA, INTENCLR, INTENSET, INTFLAG, STATUS, DATA = (
    UART + offset for offset in (0x00, 0x14, 0x16, 0x18, 0x1A, 0x28)
)
SENDING, RECEIVING = 3, 4  # room for a byte, or the last has gone; a byte has come
RESET, ENABLE = 1, 2
BYTE_MS = 10 / 115.2


class Serial:
    def __init__(self, bus: Bus, clock: Clock) -> None:
        self.peer: Serial | None = None  # whose RX this TX is wired to
        self._bus, self._clock, self._on = bus, clock, False
        self._coming: deque[tuple[float, int]] = deque()  # each byte, and when it arrives
        self._enabled = Bits(bus, INTENCLR, INTENSET)
        bus.fix(STATUS, 0)
        bus.readers |= {INTFLAG: lambda: SENDING | RECEIVING * self._arrived(), DATA: self._take}
        bus.writers |= {DATA: self._send, CTRLA: self._control}

    def interrupts(self) -> Iterator[int]:
        """SENDING or RECEIVING, for as long as the firmware leaves one to be handled."""
        while self._on and self._enabled.value & SENDING:
            yield SENDING
        while self._arrived():
            if self._on and self._enabled.value & RECEIVING:
                yield RECEIVING
            else:
                self._take()  # nobody is listening

    def _control(self, value: int) -> None:
        if value & RESET:
            self._enabled.value = self._bus.written[CTRLA] = value = 0
        self._on = bool(value & ENABLE)

    def _arrived(self) -> bool:
        return bool(self._coming) and self._coming[0][0] <= self._clock.now

    def _take(self) -> int:
        return self._coming.popleft()[1] if self._coming else 0

    def _send(self, value: int) -> None:
        self._clock.now += BYTE_MS
        if self.peer:
            self.peer._coming.append((self._clock.now, value & 255))
