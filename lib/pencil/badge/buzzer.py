"""A buzzer or a small speaker on one pin, given a square wave."""

from __future__ import annotations

from pwmio import PWMOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_DUTIES = (0, 0x0600, 0x1C00, 0x8000)  # a narrow pulse is quieter


class Buzzer:
    def __init__(self, pin: Pin) -> None:
        self._out = PWMOut(pin, duty_cycle=0, frequency=440, variable_frequency=True)
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level

    def tone(self, hertz: int, ms: int) -> bool:
        self.hush()
        if hertz and self._level:
            self._out.frequency = hertz
            self._out.duty_cycle = _DUTIES[self._level]
            return True
        return False

    def hush(self) -> None:
        self._out.duty_cycle = 0
