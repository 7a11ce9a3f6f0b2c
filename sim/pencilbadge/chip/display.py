"""The ST7735 display, and the SPI port and DMA channels that feed it."""

import struct
from collections.abc import Callable
from functools import partial

from PIL import Image

from pencilbadge.chip.bus import Bits, Bus
from pencilbadge.chip.clock import Clock

WIDTH, HEIGHT = 160, 128
SPI, DMAC = 0x4300_0000, 0x4100_A000
INTFLAG, STATUS, DATA = SPI + 0x18, SPI + 0x1A, SPI + 0x28
DESCRIPTORS, CHANNELS = DMAC + 0x34, DMAC + 0x40
DATA_PIN = 1 << 5  # of port B; low for a command
COLUMNS, ROWS, PIXELS = 0x2A, 0x2B, 0x2C
BYTE_MS = 8 / 24_000
_SOUND_CHANNELS, _ALL_CHANNELS = 3, 32  # version 9.0 feeds the display from channel 3
_ENABLE = _COMPLETE = 2
_READY, _RECEIVED = 3, 4


class Display:
    def __init__(
        self, bus: Bus, clock: Clock, pins: Bits, memory: Callable[[int, int], bytes]
    ) -> None:
        self.drawn_at: list[float] = []  # each time that a pixel changed
        self.swept_at: list[float] = []  # each time that the whole screen had been sent
        self._bus, self._clock, self._pins, self._memory = bus, clock, pins, memory
        self._glass = bytearray(2 * WIDTH * HEIGHT)
        self._command, self._given = 0, bytearray()
        self._window = {COLUMNS: (0, WIDTH - 1), ROWS: (0, HEIGHT - 1)}
        self._unread = False  # SPI takes in a byte for each that it sends
        bus.fix(STATUS, 0)
        bus.readers |= {INTFLAG: lambda: _READY | _RECEIVED * self._unread, DATA: self._take}
        bus.writers[DATA] = self._send
        for channel in range(_ALL_CHANNELS):
            # A transfer is complete at once, except that a sound never ends.
            bus.fix(CHANNELS + 16 * channel + 14, _COMPLETE * (channel >= _SOUND_CHANNELS))
            if channel >= _SOUND_CHANNELS:
                bus.writers[CHANNELS + 16 * channel] = partial(self._transfer, channel)

    def picture(self) -> Image.Image:
        swapped = bytearray(self._glass)
        swapped[::2], swapped[1::2] = self._glass[1::2], self._glass[::2]
        return Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(swapped), "raw", "BGR;16")

    def _take(self) -> int:
        self._unread = False
        return 0

    def _send(self, value: int) -> None:
        self._unread = True
        self._receive(bytes([value & 255]))

    def _transfer(self, channel: int, control: int) -> None:
        if control & _ENABLE:
            descriptor = self._memory(self._bus.written[DESCRIPTORS] + 16 * channel, 12)
            _, length, end, target = struct.unpack("<HHII", descriptor)
            if target == DATA:
                self._receive(self._memory(end - length, length))

    def _receive(self, data: bytes) -> None:
        self._clock.now += len(data) * BYTE_MS
        if not self._pins.value & DATA_PIN:
            self._command, self._given = data[-1], bytearray()
            return
        self._given += data
        if self._command in self._window and len(self._given) == 4:
            self._window[self._command] = struct.unpack(">HH", self._given)
        elif self._command == PIXELS:
            self._paint(self._given)

    def _paint(self, pixels: bytearray) -> None:
        """Once the whole window has come."""
        (left, right), (top, bottom) = self._window[COLUMNS], self._window[ROWS]
        width, changed = 2 * (right - left + 1), False
        if len(pixels) != width * (bottom - top + 1) or right >= WIDTH or bottom >= HEIGHT:
            return
        for row in range(bottom - top + 1):
            at, line = 2 * (WIDTH * (top + row) + left), pixels[row * width : (row + 1) * width]
            changed |= self._glass[at : at + width] != line
            self._glass[at : at + width] = line
        if (left, right, bottom) == (0, WIDTH - 1, HEIGHT - 1):
            self.swept_at.append(self._clock.now)
        if changed:
            self.drawn_at.append(self._clock.now)
