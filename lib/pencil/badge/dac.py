"""A speaker on the chip's DAC, perhaps with a pin that switches its amplifier.

A note of fewer than 160 cycles is played once from a buffer, and ends by itself. Any other note,
like every note of a buzzer or an I2S amplifier, must be stopped by the program, so the badge does
nothing else until it ends or a button is pressed.
"""

from __future__ import annotations

from audiocore import RawSample
from audioio import AudioOut
from digitalio import DigitalInOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_SAMPLES = 320  # of a square wave, two to a cycle; enough for all but long, high notes
_SILENCE = 0x80


class Dac:
    """A note is a buffer with so many cycles and then silence, played once at twice its pitch.

    CircuitPython allocates a second buffer of the same size, so that size never changes.
    """

    def __init__(self, pin: Pin, enable: Pin | None = None) -> None:
        self._enable = enable and DigitalInOut(enable)
        self.hush()
        self._out = AudioOut(pin)
        self._wave = bytearray(b"\x80" * _SAMPLES)
        self._sample = RawSample(self._wave)
        self._peak = self._filled = 0  # and how many samples are not silence
        self._out.play(self._sample)  # which allocates the second buffer while the heap has room

    def set_level(self, level: int) -> None:
        self._fill(0)
        self._peak = 9 * level * level

    def _fill(self, count: int) -> None:
        """Make the first `count` samples a wave and the rest silence, writing only what differs."""
        wave, peak = self._wave, self._peak * (count > self._filled)
        for i in range(min(count, self._filled), max(count, self._filled), 2):
            wave[i], wave[i + 1] = _SILENCE + peak, _SILENCE - peak
        self._filled = count

    def tone(self, hertz: int, ms: int) -> bool:
        count = min(hertz * ms // 1000 * 2, _SAMPLES) if self._peak else 0
        self._fill(count)
        if count:
            self._sample.sample_rate = 2 * hertz
            if self._enable:
                self._enable.value = True
        # A rest is played too, because `stop` would leave the DAC wherever the wave had got to.
        self._out.play(self._sample, loop=count == _SAMPLES)
        return count == _SAMPLES

    def hush(self) -> None:
        if self._enable:
            self._enable.switch_to_output(False)
