"""`keypad` for the buttons, and `analogio` for the PyGamer's stick."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from pencilbadge.machine.native import Peripheral, module
from pencilbadge.machine.pins import pin
from pencilbadge.portable.arguments import within

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge

BUTTONS = ("b", "a", "start", "select", "right", "down", "up", "left")  # by key number
_AXES = {"JOYSTICK_X": ("left", "right"), "JOYSTICK_Y": ("up", "down")}
_MIDDLE, _REACH = 32768, 31000


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, badge: Badge, room: int) -> None:
        self._badge, self._room = badge, room
        self._events: deque[tuple[int, bool, int]] = deque()
        self.overflowed = False

    def _put(self, number: int, pressed: bool) -> None:
        if len(self._events) < self._room:
            self._events.append((number, pressed, self._badge.ticks))
        else:
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        found = self._badge.taped("key", self._events.popleft() if self._events else None)
        if found:
            event.key_number, event.pressed, event.timestamp = found
        return found is not None

    def get(self) -> Event | None:
        event = Event()
        return event if self.get_into(event) else None

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def __len__(self) -> int:
        return len(self._events)

    def __bool__(self) -> bool:
        return self._badge.taped("queued", bool(self._events))


class ShiftRegisterKeys(Peripheral):
    def __init__(
        self,
        badge: Badge,
        *,
        clock: object,
        data: object,
        latch: object,
        key_count: int,
        value_when_pressed: bool,
        value_to_latch: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        pins = pin(clock, "BUTTON_CLOCK"), pin(data, "BUTTON_OUT"), pin(latch, "BUTTON_LATCH")
        self.key_count = within(key_count, 1, 8, "key_count")
        self.events = EventQueue(badge, within(max_events, 1, 1 << 15, "max_events"))
        super().__init__(badge.pins, *pins)
        self._badge, self._sense = badge, bool(value_when_pressed)
        badge.keys = self
        # A button that is already down makes no event, until `reset`.
        self._pressed = [self._reads(number) for number in range(self.key_count)]

    def _reads(self, number: int) -> bool:
        return self._badge.register(number) == self._sense

    def _scan(self) -> None:
        for number in range(self.key_count if self._pins else 0):
            pressed = self._reads(number)
            if pressed != self._pressed[number]:
                self._pressed[number] = pressed
                self.events._put(number, pressed)

    def reset(self) -> None:
        self._check()
        self._pressed = [False] * self.key_count
        self._scan()


class AnalogIn(Peripheral):
    reference_voltage = 3.3

    def __init__(self, badge: Badge, given: object) -> None:
        super().__init__(badge.pins, pin(given))
        self._badge, self._ends = badge, _AXES.get(pin(given).name, ("", ""))

    @property
    def value(self) -> int:
        self._check()
        low, high = (name in self._badge.held for name in self._ends)
        return self._badge.taped("stick", _MIDDLE + _REACH * (high - low))


def modules(badge: Badge) -> list[ModuleType]:
    return [
        module("keypad", ShiftRegisterKeys=partial(ShiftRegisterKeys, badge), Event=Event),
        module("analogio", AnalogIn=partial(AnalogIn, badge)),
    ]
