"""`board`, `digitalio` and `neopixel_write`."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from pencilbadge.machine.native import Peripheral, module

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge


@dataclass(frozen=True)
class Pin:
    name: str


Direction = Enum("Direction", "INPUT OUTPUT")
Pull = Enum("Pull", "UP DOWN")
DriveMode = Enum("DriveMode", "PUSH_PULL OPEN_DRAIN")


def pin(given: object, allowed: str | None = None) -> Pin:
    """`given`, if it is a pin, and among those `allowed`, if they are named."""
    if not isinstance(given, Pin):
        raise TypeError(f"pin must be of type Pin, not {type(given).__name__}")
    if allowed is not None and given.name not in allowed.split():
        raise ValueError(f"Invalid pin: {given.name} is not wired for this")
    return given


class DigitalInOut(Peripheral):
    def __init__(self, badge: Badge, given: object) -> None:
        self._pin = pin(given)
        super().__init__(badge.pins, self._pin)
        self._badge, self._high = badge, badge.high_pins
        self.direction = Direction.INPUT

    def switch_to_output(self, value: bool = False, drive_mode: object = None) -> None:
        self.direction = Direction.OUTPUT
        self.value = value

    def switch_to_input(self, pull: object = None) -> None:
        self.direction = Direction.INPUT
        self._high.discard(self._pin.name)

    @property
    def value(self) -> bool:
        self._check()
        if self._pin.name == "BUTTON_OUT":
            return self._badge.register(self._badge.shifted)
        return self._pin.name in self._high

    @value.setter
    def value(self, high: bool) -> None:
        self._check()
        if self.direction is Direction.INPUT:
            raise AttributeError("Cannot set value when direction is input.")
        if high and self._pin.name == "BUTTON_CLOCK" and not self.value:
            self._badge.shifted += 1
        (self._high.add if high else self._high.discard)(self._pin.name)
        if "BUTTON_LATCH" not in self._high:
            self._badge.shifted = 0

    def deinit(self) -> None:
        self._high.discard(self._pin.name)
        super().deinit()


def _neopixel_write(badge: Badge, line: object, data: bytes) -> None:
    if not isinstance(line, DigitalInOut):
        raise TypeError(f"digitalinout must be of type DigitalInOut, not {type(line).__name__}")
    line._check()
    data = bytes(memoryview(data))
    if line._pin.name == "NEOPIXEL" and line.direction is Direction.OUTPUT:
        sent = [(r, g, b) for g, r, b in zip(data[::3], data[1::3], data[2::3], strict=False)]
        badge.light((sent + badge.lights[len(sent) :])[: badge.model.neopixels])


def modules(badge: Badge) -> list[ModuleType]:
    own = {name: Pin(name) for name in badge.model.names.values()}
    pins = {name: own[first] for name, first in badge.model.names.items()}
    return [
        module("board", board_id=badge.board, DISPLAY=badge.display, **pins),
        module(
            "digitalio",
            DigitalInOut=partial(DigitalInOut, badge),
            Direction=Direction,
            Pull=Pull,
            DriveMode=DriveMode,
        ),
        module("neopixel_write", neopixel_write=partial(_neopixel_write, badge)),
    ]
