"""A row of NeoPixels. One that is shorter than described, as on the PyBadge LC, drops the rest."""

from __future__ import annotations

from digitalio import DigitalInOut
from neopixel_write import neopixel_write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class NeoPixels:
    def __init__(self, pin: Pin, count: int) -> None:
        self._pin = DigitalInOut(pin)
        self._pin.switch_to_output(False)
        self._buffer = bytearray(3 * count)
        self._level = 0
        self._lit = True  # they keep their colour through a reload

    def set_level(self, level: int) -> None:
        self._level = level

    def show(self, colour: int, which: int = 0b11111) -> None:
        """NeoPixels dazzle, so the highest level is only a quarter of their power."""
        if not (self._lit or (colour and self._level)):
            return
        self._lit = bool(colour and self._level)
        buffer, scale = self._buffer, self._level * self._level * 7
        green_red_blue = bytes([(colour >> shift & 255) * scale >> 8 for shift in (8, 16, 0)])
        for i in range(len(buffer) // 3):
            buffer[3 * i : 3 * i + 3] = green_red_blue if which >> i % 5 & 1 else b"\0\0\0"
        neopixel_write(self._pin, buffer)
