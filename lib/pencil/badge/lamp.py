"""One LED of three colours, each lit by a high pin."""

from __future__ import annotations

from pwmio import PWMOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_HERTZ = 50_000  # the backlight's: on the PicoSystem, green shares its timer


class Lamp:
    def __init__(self, pins: list[Pin]) -> None:
        self._outs = [PWMOut(pin, duty_cycle=0, frequency=_HERTZ) for pin in pins]
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level

    def show(self, colour: int, which: int = 0b11111) -> None:
        for out, shift in zip(self._outs, (16, 8, 0)):
            out.duty_cycle = (colour >> shift & 255) * self._level * self._level * 28
