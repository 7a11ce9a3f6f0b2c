"""A speaker on the chip's DAC, perhaps with a pin that switches its amplifier."""

from __future__ import annotations

from array import array

from audiocore import RawSample
from audioio import AudioOut
from digitalio import DigitalInOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_WAVE = (0, 3, 4, 3, 0, -3, -4, -3)


class Dac:
    """One cycle of a wave, looped at whatever rate gives the pitch, so a tone allocates nothing."""

    def __init__(self, pin: Pin, enable: Pin | None = None) -> None:
        self._enable = enable and DigitalInOut(enable)
        self.hush()
        self._out = AudioOut(pin)
        self._wave = array("H", [0x8000] * 2 * len(_WAVE))
        self._sample = RawSample(self._wave)
        self._rest = RawSample(array("H", [0x8000] * 8))
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level
        for i in range(len(self._wave)):
            self._wave[i] = 0x8000 + _WAVE[i // 2] * 800 * level * level

    def tone(self, hertz: int) -> None:
        if hertz and self._level:
            self._on = True
            if self._enable:
                self._enable.value = True
            self._sample.sample_rate = hertz * len(self._wave)
            self._out.play(self._sample, loop=True)
        elif self._on:
            self._out.play(self._rest)  # `stop` would leave the DAC wherever the wave had got to

    def hush(self) -> None:
        self._on = False
        if self._enable:
            self._enable.switch_to_output(False)
