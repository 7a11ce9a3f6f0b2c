"""The badge as the app sees it. Nothing outside this package touches the hardware."""

from __future__ import annotations

import os

import board
import supervisor

from pencil.badge.disk import Disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from analogio import AnalogIn
    from keypad import Event
    from microcontroller import Pin

    class Events(Protocol):
        """What `Buttons` uses of keypad's queue."""

        @property
        def overflowed(self) -> bool: ...
        def __bool__(self) -> bool: ...
        def clear(self) -> None: ...
        def get(self) -> Event | None: ...

    class Speaker(Protocol):
        def set_level(self, level: int) -> None:
            """From 0, which is off, to 3."""

        def tone(self, hertz: int, ms: int) -> bool:
            """Start a note, or a rest if `hertz` is 0.

            Returns True if the note cannot end by itself, and so sounds until the next call.
            """

        def hush(self) -> None:
            """Switch the amplifier off, after a rest."""

    class Pixels(Protocol):
        def set_level(self, level: int) -> None: ...
        def show(self, colour: int, which: int = 0b11111) -> None:
            """Light those of every five whose bits are set."""


NONE = -1
_RIGHT = 4  # the first of the directions
_FIRST_REPEAT, _REPEAT = 350, 110  # ms


class Buttons:
    """A queue of presses, in which a held direction repeats."""

    def __init__(self, keys: object, events: Events, meanings: bytes) -> None:
        self._keys = keys  # it scans in the background, so a tap is kept while the loop is away
        self._events, self._meanings = events, meanings  # the button for each key number
        self.held = NONE
        self._due = 0

    def waiting(self) -> bool:
        return bool(self._events)

    def read(self, now: int) -> int:
        """The next press, or NONE."""
        events = self._events
        if events.overflowed:
            events.clear()  # a release may be among the lost, and would repeat for ever
            self.held = NONE
        while event := events.get():
            button = self._meanings[event.key_number]
            if event.pressed and button < 8:
                if button >= _RIGHT:
                    self.held, self._due = button, now + _FIRST_REPEAT
                return button
            if button == self.held:
                self.held = NONE
        if self.held != NONE and now >= self._due:
            self._due = now + _REPEAT
            return self.held
        return NONE


_TICKS = (1 << 29) - 1  # where ticks_ms wraps
# A lithium cell's volts under a light load at each tenth of its charge, in hundredths above 3.
_TENTHS = b"\x37\x41\x46\x4a\x4e\x52\x57\x5d\x64\x6c"


class Hardware:
    """`pencil.badge.wiring` sets what is not set here, from the board's description."""

    buttons: Buttons
    speaker: Speaker
    pixels: Pixels
    backlight: Any  # what has a `brightness`
    lacks: tuple[str, ...]  # the settings that have nothing to set
    labels: str  # what A, B, SELECT and START are called, if not all so; see `ui.signs`
    scale: int  # of the picture; 0 for the largest that fits
    serial: tuple[Pin, Pin] | None
    cell: tuple[AnalogIn, int, int] | None  # with mV at full scale, and mV lost on the way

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
        """Look at the battery. One odd reading changes little. An impossible one is not shown."""
        if self.cell:
            pin, full, lost = self.cell
            found = ((pin.value >> 4) * full >> 12) + lost
            self.millivolts = found = (3 * (self.millivolts or found) + found) >> 2
            self.charge = 0 if 2900 < found < 5600 else -1
            for step in _TENTHS:
                self.charge += 10 * (3000 + 10 * step <= found < 5600)

    def restart(self) -> None:
        """Run code.py afresh, with an empty heap."""
        self.disk.before_exit()
        supervisor.reload()

    def random(self, size: int) -> int:
        """A number of `size` bytes from the chip's true random generator."""
        return int.from_bytes(os.urandom(size), "big")
