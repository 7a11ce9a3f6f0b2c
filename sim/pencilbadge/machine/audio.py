"""`audioio`, `audiobusio`, `audiocore` and `pwmio`: what is played is noted as tones."""

from functools import partial
from types import ModuleType

from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import Peripheral, module
from pencilbadge.machine.note_timer import Tone
from pencilbadge.machine.pins import Pin, pin
from pencilbadge.portable.arguments import within
from pencilbadge.portable.waves import heard, pulse_volume, sounding

_FASTEST = 1_000_000  # samples a second that the SAMD51's DAC takes
_I2S_RATES = (8000, 16_000, 32_000, 44_100, 48_000)


class RawSample:
    def __init__(self, buffer: bytes, *, sample_rate: int = 8000) -> None:
        self._samples = memoryview(buffer)
        if self._samples.format not in "bBhH":
            raise ValueError("buffer must be a bytearray or array of type 'h', 'H', 'b', or 'B'")
        self.sample_rate = sample_rate


class AudioOut(Peripheral):
    def __init__(
        self, badge: Hardware, left_channel: object, *, quiescent_value: int = 0x8000
    ) -> None:
        self._connect(badge, [pin(left_channel, badge.model.dac)], quiescent_value)

    def _connect(self, badge: Hardware, pins: list[Pin], quiescent_value: int) -> None:
        super().__init__(badge.pins, *pins)
        self._wired = [each.name for each in pins] == badge.model.speaker.split()
        self._badge = badge
        self._through = self._ends = 0.0  # when the level stops changing, and the buffer runs out
        self._tone = Tone(0, 0, 0, 0)
        self._wave = [quiescent_value]  # as the DAC takes it
        badge.dac = self

    def _levels(self) -> set[int]:
        """Stopping leaves the DAC at whichever sample it had reached."""
        return set(self._wave[-1:] if self._badge.now >= self._through else self._wave)

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        self.stop()
        rate = within(sample.sample_rate, 1, _FASTEST, "sample_rate")
        bits, signed = 8 * sample._samples.itemsize, sample._samples.format.islower()
        self._wave = [value + (signed << bits - 1) << 16 - bits for value in sample._samples]
        audible = self._wave if loop else sounding(self._wave, 0x8000)
        hertz, volume = heard(audible, rate, 2)
        now, sample_ms = self._badge.now, float("inf") if loop else 1000 / rate
        self._tone = Tone(hertz, volume, now, now + len(audible) * sample_ms)
        self._ends = now + len(self._wave) * sample_ms
        self._through = min(self._tone.end + sample_ms, self._ends) if hertz else now
        if hertz and self._wired and (self._badge.amplifier or not self._badge.model.amplifier):
            self._badge.tones.append(self._tone)
            self._badge.notes.started(self._tone)

    def stop(self) -> None:
        self._check()
        now = self._badge.now
        self._badge.notes.stopping()
        self._tone.end, self._ends = min(self._tone.end, now), now
        if now < self._through:
            self._through = float("inf")

    @property
    def playing(self) -> bool:
        self._check()
        return self._badge.now < self._ends

    def deinit(self) -> None:
        if self._pins:
            self.stop()
            self._badge.dac = None
        super().deinit()


class I2SOut(AudioOut):
    def __init__(
        self, badge: Hardware, bit_clock: object, word_select: object, data: object
    ) -> None:
        self._connect(badge, [pin(each) for each in (bit_clock, word_select, data)], 0x8000)

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        """The amplifier is silent at a rate that it does not know."""
        self._wired = self._wired and sample.sample_rate in _I2S_RATES
        super().play(sample, loop=loop)


class PWMOut(Peripheral):
    """It may be on a buzzer, or on one colour of an LED."""

    def __init__(
        self,
        badge: Hardware,
        given: object,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        super().__init__(badge.pins, pin(given))
        self._badge, self._name, self._variable = badge, pin(given).name, variable_frequency
        self._tone = Tone(0, 0, 0, 0)
        self._frequency, self.duty_cycle = within(frequency, 1, 1 << 26, "frequency"), duty_cycle

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._variable:
            raise AttributeError("PWM frequency not writable when variable_frequency is False")
        self._frequency, self.duty_cycle = within(hertz, 1, 1 << 26, "frequency"), self._duty

    @property
    def duty_cycle(self) -> int:
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._check()
        self._duty, badge = within(duty, 0, 0xFFFF, "duty_cycle"), self._badge
        if self._name == badge.model.speaker:
            badge.notes.stopping()
        self._tone.end = min(self._tone.end, badge.now)
        if self._name == badge.model.speaker and 0 < duty < 0xFFFF:
            self._tone = Tone(self._frequency, pulse_volume(duty), badge.now, float("inf"))
            badge.tones.append(self._tone)
            badge.notes.started(self._tone)
        if self._name in (lamp := badge.model.lamp.split()):
            old = dict(zip(lamp, badge.lights[0], strict=True))
            red, green, blue = (old | {self._name: duty >> 8}).values()
            badge.light([(red, green, blue)])


def modules(badge: Hardware) -> list[ModuleType]:
    some = [
        module("audioio", AudioOut=partial(AudioOut, badge)),
        module("audiobusio", I2SOut=partial(I2SOut, badge)),
    ]
    return [
        *(each for each in some if each.__name__ in badge.model.chip.audio.split()),
        module("audiocore", RawSample=RawSample),
        module("pwmio", PWMOut=partial(PWMOut, badge)),
    ]
