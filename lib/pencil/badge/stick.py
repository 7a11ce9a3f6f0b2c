"""An analog stick, as four more keys."""

from __future__ import annotations

from analogio import AnalogIn
from keypad import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.badge import Events

_NONE, _RIGHT, _DOWN, _UP, _LEFT = -1, 0, 1, 2, 3
# From the middle of the stick's range. It lets go nearer the middle, so that it cannot chatter.
_MIDDLE, _PUSHED, _LET_GO = 32500, 17500, 12000


class Stick:
    """Keypad's queue, with right, down, up and left numbered from `first`."""

    def __init__(self, events: Events, pins: list[Any], first: int) -> None:
        self._events, self._first = events, first
        self._across, self._down = AnalogIn(pins[0]), AnalogIn(pins[1])
        self._held = _NONE

    @property
    def overflowed(self) -> bool:
        return self._events.overflowed

    def clear(self) -> None:
        self._events.clear()

    def __bool__(self) -> bool:
        return bool(self._events) or self._tilt() != self._held

    def get(self) -> Event | None:
        if event := self._events.get():
            return event
        held, pushed = self._held, self._tilt()
        if pushed == held:
            return None
        self._held = pushed if held == _NONE else _NONE
        return Event(self._first + max(held, self._held), held == _NONE)

    def _tilt(self) -> int:
        x, y = self._across.value - _MIDDLE, self._down.value - _MIDDLE
        if self._held != _NONE and (x, y, -y, -x)[self._held] > _LET_GO:
            return self._held
        if max(abs(x), abs(y)) <= _PUSHED:
            return _NONE
        if abs(x) > abs(y):
            return _RIGHT if x > 0 else _LEFT
        return _DOWN if y > 0 else _UP
