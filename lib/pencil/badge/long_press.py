"""For a board with seven buttons: a tap of the third is SELECT, and holding it is START."""

from __future__ import annotations

import supervisor
from keypad import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.badge import Events

_LONG, _TICKS = 450, (1 << 29) - 1  # ms, and where they wrap


class LongPress:
    """Keypad's queue, in which the key `short`, if it is held, comes out as the key `long`."""

    def __init__(self, events: Events, short: int, long: int) -> None:
        self._events, self._short, self._long = events, short, long
        self._since = -1  # when the key went down, or -1 if it is up or has been reported

    @property
    def overflowed(self) -> bool:
        return self._events.overflowed

    def clear(self) -> None:
        self._events.clear()
        self._since = -1

    def _due(self, ticks: int) -> bool:
        return self._since >= 0 and (ticks - self._since) & _TICKS >= _LONG

    def __bool__(self) -> bool:
        return bool(self._events) or self._due(supervisor.ticks_ms())

    def get(self) -> Event | None:
        # An event's own time is used, since the loop may have been away for the whole press.
        while event := self._events.get():
            if event.key_number != self._short:
                return event
            if event.pressed:
                self._since = event.timestamp
            elif self._since >= 0:
                return self._press(self._long if self._due(event.timestamp) else self._short)
        return self._press(self._long) if self._due(supervisor.ticks_ms()) else None

    def _press(self, key: int) -> Event:
        self._since = -1
        return Event(key, True)
