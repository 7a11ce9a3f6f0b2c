"""The badge as the app sees it."""

from __future__ import annotations

import os

import board
import supervisor

from pencil.badge.buttons import Buttons
from pencil.badge.disk import Disk
from pencil.badge.outputs import Pixels, Speaker

_TICKS = (1 << 29) - 1  # where ticks_ms wraps


class Hardware:
    def __init__(self) -> None:
        self.name: str = board.board_id
        self.display = board.DISPLAY
        self.buttons = Buttons()
        self.speaker = Speaker()
        self.pixels = Pixels()
        self.disk = Disk()
        self._ticks = supervisor.ticks_ms()
        self._now = 0

    def now(self) -> int:
        """Milliseconds since the start. `time.monotonic` would go coarse within hours."""
        ticks = supervisor.ticks_ms()
        self._now += (ticks - self._ticks) & _TICKS
        self._ticks = ticks
        return self._now

    def restart(self) -> None:
        """Run code.py afresh, with an empty heap."""
        supervisor.reload()

    def random(self, size: int) -> int:
        """A number of `size` bytes from the chip's true random generator."""
        return int.from_bytes(os.urandom(size), "big")
