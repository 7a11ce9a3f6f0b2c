"""The parts of the board together, with its clock, its battery and its random generator."""

from __future__ import annotations

import os

import board
import supervisor

from pencil.badge.disk import Disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from analogio import AnalogIn
    from microcontroller import Pin

    from pencil.badge import Pixels, Speaker
    from pencil.badge.buttons import Buttons

_TICKS = (1 << 29) - 1  # where ticks_ms wraps
# A lithium cell's volts under a light load at each tenth of its charge, in hundredths above 3.
_TENTHS = b"\x37\x41\x46\x4a\x4e\x52\x57\x5d\x64\x6c"


class Hardware:
    """`pencil.badge.wiring` sets what is not set here, from the board's description."""

    buttons: Buttons
    speaker: Speaker
    pixels: Pixels
    backlight: Any  # any object with a `brightness`
    lacks: tuple[str, ...]  # the settings that this board has no hardware for
    # The board's own letters for A, B, SELECT and START, if it has any. See `ui.signs`.
    labels: str
    scale: int  # of the picture; 0 for the largest that fits
    serial: tuple[Pin, Pin] | None
    # The battery's pin, the millivolts at its full scale, and the millivolts that are lost before
    # it.
    cell: tuple[AnalogIn, int, int] | None

    def __init__(self) -> None:
        from pencil.badge.wiring import wire

        self.name: str = board.board_id
        wire(self)
        self.display = board.DISPLAY
        supervisor.runtime.autoreload = False  # any write by a computer would end the match
        self.disk = Disk()
        self._ticks = supervisor.ticks_ms()
        self._now = self.millivolts = 0
        self.charge = -1  # in percent, by tens; -1 if it is not known
        self.gauge()

    def now(self) -> int:
        """Milliseconds since the start. `time.monotonic` would go coarse within hours."""
        ticks = supervisor.ticks_ms()
        self._now += (ticks - self._ticks) & _TICKS
        self._ticks = ticks
        return self._now

    def gauge(self) -> None:
        """Measure the battery. Readings are smoothed, and an impossible one is not shown."""
        if self.cell:
            pin, full, lost = self.cell
            found = ((pin.value >> 4) * full >> 12) + lost
            self.millivolts = found = (3 * (self.millivolts or found) + found) >> 2
            self.charge = 0 if 2900 < found < 5600 else -1
            for step in _TENTHS:
                self.charge += 10 * (3000 + 10 * step <= found < 5600)

    def random(self, size: int) -> int:
        """A number of `size` bytes from the chip's true random generator."""
        return int.from_bytes(os.urandom(size), "big")
