"""The chip's time, and the real-time counter through which the firmware knows it."""

import math

from pencilbadge.chip.bus import Bits, Bus

RTC = 0x4000_2400
INTENCLR, INTENSET, INTFLAG, SYNCBUSY, COUNT, COMP0 = (
    RTC + offset for offset in (0x08, 0x0A, 0x0C, 0x10, 0x18, 0x20)
)
TICK, ALARM = 1 << 2, 1 << 8
TICK_MS, COUNTS_PER_MS = 1000 / 1024, 16.384
_BUSY_WAIT_READS = 30


class Clock:
    def __init__(self, bus: Bus) -> None:
        self.now = 0.0  # ms since power-on; a part that makes the CPU wait adds to it
        self.slept = 0.0  # ms of that
        self.reads = 0  # of the counter, since the board last set this to 0
        self.due = TICK_MS  # the next tick or alarm
        self._ticks = self._flags = 0
        self._alarm_at = math.inf
        self._enabled = Bits(bus, INTENCLR, INTENSET)
        bus.fix(SYNCBUSY, 0)
        bus.readers |= {COUNT: self._count, INTFLAG: lambda: self._flags}
        bus.writers |= {COMP0: self._set_alarm, INTFLAG: self._acknowledge}

    def sleep(self) -> None:
        if self.due > self.now:
            self.slept += self.due - self.now
            self.now = self.due

    def interrupting(self) -> bool:
        if self.now >= self.due:
            if self.now >= (self._ticks + 1) * TICK_MS:
                self._ticks = max(self._ticks + 1, int(self.now / TICK_MS))
                self._flags |= TICK
            if self.now >= self._alarm_at:
                self._alarm_at = math.inf
                self._flags |= ALARM
            self._plan()
        return bool(self._flags & self._enabled.value)

    def _plan(self) -> None:
        self.due = min(self._alarm_at, (self._ticks + 1) * TICK_MS)

    def _count(self) -> int:
        self.reads += 1
        if self.reads > _BUSY_WAIT_READS:
            self.now += 1 / COUNTS_PER_MS  # native code is waiting on the clock, so hurry it
        return int(self.now * COUNTS_PER_MS + 1e-6)

    def _set_alarm(self, count: int) -> None:
        self._alarm_at = count / COUNTS_PER_MS
        self._plan()

    def _acknowledge(self, flags: int) -> None:
        self._flags &= ~flags
