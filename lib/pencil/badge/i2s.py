"""An I2S amplifier. It takes only the usual rates, and sleeps whenever its clock stops."""

from __future__ import annotations

from array import array

from audiobusio import I2SOut
from audiocore import RawSample

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_RATE, _SAMPLES = 16_000, 400  # a second; and about how many are looped, which keeps it in tune


class I2S:
    def __init__(self, bit_clock: Pin, word_select: Pin, data: Pin) -> None:
        self._out = I2SOut(bit_clock, word_select, data)
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level

    def tone(self, hertz: int, ms: int) -> bool:
        self.hush()
        if hertz and self._level:
            cycles, peak = max(1, _SAMPLES * hertz // _RATE), 800 * self._level * self._level
            size = cycles * _RATE // hertz
            wave = array("h", [peak if 2 * i * cycles // size & 1 else -peak for i in range(size)])
            self._out.play(RawSample(wave, sample_rate=_RATE), loop=True)
            return True
        return False

    def hush(self) -> None:
        if self._out.playing:
            self._out.stop()
