"""`keypad` for the buttons, and `analogio` for the battery and the PyGamer's stick."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType

from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import Peripheral, module
from pencilbadge.machine.pins import Pin, pin
from pencilbadge.portable.arguments import within

_MIDDLE, _REACH = 32768, 31000


def reading(volts: float) -> int:
    """Twelve bits, stretched to sixteen."""
    bits = min(4095, int(volts / 3.3 * 4096))
    return bits << 4 | bits >> 8


@dataclass(frozen=True)
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0


class EventQueue:
    def __init__(self, badge: Hardware, room: int) -> None:
        self._badge, self._room = badge, room
        self._events: deque[tuple[int, bool, int]] = deque()
        self.overflowed = False

    def _put(self, number: int, pressed: bool) -> None:
        if len(self._events) < self._room:
            self._events.append((number, pressed, self._badge.ticks))
        else:
            self.overflowed = True

    def get(self) -> Event | None:
        return Event(*self._events.popleft()) if self._events else None

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def __len__(self) -> int:
        return len(self._events)


class _Scanner(Peripheral):
    def _begin(self, badge: Hardware, pins: Sequence[Pin], count: int, room: int) -> None:
        self.key_count = count
        self.events = EventQueue(badge, within(room, 1, 1 << 15, "max_events"))
        Peripheral.__init__(self, badge.pins, *pins)
        self._badge, badge.keys = badge, self
        # A button that is already down makes no event.
        self._pressed = [self._reads(number) for number in range(count)]

    def _reads(self, number: int) -> bool:
        raise NotImplementedError

    def _scan(self) -> None:
        for number in range(self.key_count if self._pins else 0):
            pressed = self._reads(number)
            if pressed != self._pressed[number]:
                self._pressed[number] = pressed
                self.events._put(number, pressed)


class ShiftRegisterKeys(_Scanner):
    def __init__(
        self,
        badge: Hardware,
        *,
        clock: object,
        data: object,
        latch: object,
        key_count: int,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        pins = pin(clock, "BUTTON_CLOCK"), pin(data, "BUTTON_OUT"), pin(latch, "BUTTON_LATCH")
        self._sense = bool(value_when_pressed)
        self._begin(badge, pins, within(key_count, 1, 8, "key_count"), max_events)

    def _reads(self, number: int) -> bool:
        return self._badge.register(number) == self._sense


class Keys(_Scanner):
    def __init__(
        self,
        badge: Hardware,
        pins: Sequence[object],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        self._wired = [badge.model.switches.get(pin(each).name) for each in pins]
        # A switch grounds its pin, so only one that is pulled up can tell.
        self._works = pull and not value_when_pressed
        self._begin(badge, [pin(each) for each in pins], len(pins), max_events)

    def _reads(self, number: int) -> bool:
        return self._works and self._wired[number] in self._badge.closed


class AnalogIn(Peripheral):
    def __init__(self, badge: Hardware, given: object) -> None:
        super().__init__(badge.pins, pin(given, badge.model.analog))
        self._badge, self._name = badge, pin(given).name

    @property
    def value(self) -> int:
        self._check()
        badge = self._badge
        name, divider, lost = badge.model.cell
        if self._name == name:
            return reading(max(0, badge.volts - lost) / divider)
        low, high = (end in badge.held for end in badge.model.stick.get(self._name, ("", "")))
        return _MIDDLE + _REACH * (high - low)


def modules(badge: Hardware) -> list[ModuleType]:
    return [
        module(
            "keypad",
            ShiftRegisterKeys=partial(ShiftRegisterKeys, badge),
            Keys=partial(Keys, badge),
            Event=Event,
        ),
        module("analogio", AnalogIn=partial(AnalogIn, badge)),
    ]
