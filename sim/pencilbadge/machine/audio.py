"""`audioio` and `audiocore`: what is played is noted as tones."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from pencilbadge.machine.native import Peripheral, module
from pencilbadge.machine.pins import pin
from pencilbadge.portable.arguments import within
from pencilbadge.portable.waves import heard

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge

_FASTEST = 1_000_000  # samples a second that the SAMD51's DAC takes


@dataclass
class Tone:
    hertz: float
    volume: float  # 0 to 1
    start: float  # milliseconds of the world's time
    end: float  # infinite while a loop plays


class RawSample(Peripheral):
    def __init__(self, buffer: bytes, *, channel_count: int = 1, sample_rate: int = 8000) -> None:
        self._samples = memoryview(buffer)
        if self._samples.format not in "bBhH":
            raise ValueError("buffer must be a bytearray or array of type 'h', 'H', 'b', or 'B'")
        super().__init__(set(), self)
        self.sample_rate = sample_rate


class AudioOut(Peripheral):
    def __init__(
        self, badge: Badge, left_channel: object, *, quiescent_value: int = 0x8000
    ) -> None:
        super().__init__(badge.pins, pin(left_channel, "A0"))
        self._badge, self._through = badge, 0.0
        self._tone = Tone(0, 0, 0, 0)
        self._wave = [quiescent_value]  # as the DAC takes it
        badge.dac = self

    def _levels(self) -> set[int]:
        """Stopping leaves the DAC at whichever sample it had reached."""
        return set(self._wave[-1:] if self._badge.now >= self._through else self._wave)

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        self.stop()
        sample._check()
        rate = within(sample.sample_rate, 1, _FASTEST, "sample_rate")
        wave = sample._samples.tolist()
        hertz, volume = heard(wave, rate, sample._samples.itemsize)
        now, length = self._badge.now, float("inf") if loop else 1000 * len(wave) / rate
        self._tone = Tone(hertz, volume, now, now + length)
        bits, signed = 8 * sample._samples.itemsize, sample._samples.format.islower()
        self._wave = [value + (signed << bits - 1) << 16 - bits for value in wave]
        self._through = now + length
        if hertz and self._badge.amplifier:
            self._badge.tones.append(self._tone)

    def stop(self) -> None:
        self._check()
        if self.playing:
            self._tone.end, self._through = self._badge.now, float("inf")

    @property
    def playing(self) -> bool:
        self._check()
        return self._badge.now < self._tone.end

    def deinit(self) -> None:
        if self._pins:
            self.stop()
            self._badge.dac = None
        super().deinit()


def modules(badge: Badge) -> list[ModuleType]:
    return [
        module("audioio", AudioOut=partial(AudioOut, badge)),
        module("audiocore", RawSample=RawSample),
    ]
