"""The speaker and the NeoPixels. Each has a `level` from 0, which is off, to 3."""

from __future__ import annotations

from array import array

import audiocore
import audioio
import board
import digitalio
from neopixel_write import neopixel_write

_WAVE = (0, 3, 4, 3, 0, -3, -4, -3)


class Speaker:
    """One cycle of a wave, looped at whatever rate gives the pitch, so a tone allocates nothing."""

    def __init__(self) -> None:
        self._enable = digitalio.DigitalInOut(board.SPEAKER_ENABLE)
        self._enable.switch_to_output(False)
        self._out = audioio.AudioOut(board.SPEAKER)
        self._wave = array("H", [0x8000] * 2 * len(_WAVE))
        self._sample = audiocore.RawSample(self._wave)
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level
        for i in range(len(self._wave)):
            self._wave[i] = 0x8000 + _WAVE[i // 2] * 800 * level * level
        self._enable.value = level > 0

    def tone(self, hertz: int) -> None:
        """Sound until the next call. 0 is silence."""
        self._out.stop()
        if hertz and self._level:
            self._sample.sample_rate = hertz * len(self._wave)
            self._out.play(self._sample, loop=True)


class Pixels:
    """Five of them; the PyBadge LC has one, and ignores the rest."""

    def __init__(self) -> None:
        self._pin = digitalio.DigitalInOut(board.NEOPIXEL)
        self._pin.switch_to_output(False)
        self._buffer = bytearray(15)
        self._level = 0
        self._lit = True  # they keep their colour through a reload

    def set_level(self, level: int) -> None:
        self._level = level

    def show(self, colour: int, which: int = 0b11111) -> None:
        """Light those whose bits are set. They dazzle, so full is a quarter of their power."""
        if not (self._lit or (colour and self._level)):
            return
        self._lit = bool(colour and self._level)
        buffer, scale = self._buffer, self._level * self._level * 7
        green_red_blue = bytes([(colour >> shift & 255) * scale >> 8 for shift in (8, 16, 0)])
        for i in range(5):
            buffer[3 * i : 3 * i + 3] = green_red_blue if which >> i & 1 else b"\0\0\0"
        neopixel_write(self._pin, buffer)
