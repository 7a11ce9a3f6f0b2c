"""`board`, `digitalio` and `neopixel_write`."""

from dataclasses import dataclass
from functools import partial
from types import ModuleType

from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import Peripheral, module


@dataclass(frozen=True)
class Pin:
    name: str


def pin(given: object, allowed: str | None = None) -> Pin:
    """`given`, if it is a pin, and among those `allowed`, if they are named."""
    if not isinstance(given, Pin):
        raise TypeError(f"pin must be of type Pin, not {type(given).__name__}")
    if allowed is not None and given.name not in allowed.split():
        raise ValueError(f"Invalid pin: {given.name} is not wired for this")
    return given


class DigitalInOut(Peripheral):
    def __init__(self, badge: Hardware, given: object) -> None:
        self._pin = pin(given)
        super().__init__(badge.pins, self._pin)
        self._high, self._is_output = badge.high_pins, False

    def switch_to_output(self, value: bool = False) -> None:
        self._is_output = True
        self.value = value

    @property
    def value(self) -> bool:
        self._check()
        return self._pin.name in self._high

    @value.setter
    def value(self, high: bool) -> None:
        self._check()
        if not self._is_output:
            raise AttributeError("Cannot set value when direction is input.")
        (self._high.add if high else self._high.discard)(self._pin.name)

    def deinit(self) -> None:
        self._high.discard(self._pin.name)
        super().deinit()


def _neopixel_write(badge: Hardware, line: object, data: bytes) -> None:
    if not isinstance(line, DigitalInOut):
        raise TypeError(f"digitalinout must be of type DigitalInOut, not {type(line).__name__}")
    line._check()
    data = bytes(memoryview(data))
    if line._pin.name == "NEOPIXEL" and line._is_output:
        sent = [(r, g, b) for g, r, b in zip(data[::3], data[1::3], data[2::3], strict=False)]
        badge.light((sent + badge.lights[len(sent) :])[: badge.model.neopixels])


def modules(badge: Hardware) -> list[ModuleType]:
    own = {name: Pin(name) for name in badge.model.names.values()}
    pins = {name: own[first] for name, first in badge.model.names.items()}
    return [
        module("board", board_id=badge.board, DISPLAY=badge.display, **pins),
        module("digitalio", DigitalInOut=partial(DigitalInOut, badge)),
        module("neopixel_write", neopixel_write=partial(_neopixel_write, badge)),
    ]
