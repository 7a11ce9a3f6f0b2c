"""The buttons, as a queue of presses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.badge import Events

BUTTONS = "b a start select right down up left"  # in the order of `pencil.ui.keys`
NONE = -1
_RIGHT = 4  # the first of the directions
_FIRST_REPEAT, _REPEAT = 350, 110  # ms


class Buttons:
    """A queue of presses, in which a held direction repeats."""

    def __init__(self, keys: object, events: Events, meanings: bytes) -> None:
        # The scanner must stay alive. It runs in the background, so a tap is not lost while the
        # loop is busy.
        self._keys = keys
        self._events, self._meanings = events, meanings  # the button for each key number
        self.held = NONE
        self._due = 0

    def waiting(self) -> bool:
        return bool(self._events)

    def forget(self) -> None:
        """Drop the presses that are waiting."""
        self._events.clear()
        self.held = NONE

    def read(self, now: int) -> int:
        """The next press, or NONE."""
        events = self._events
        if events.overflowed:
            self.forget()  # a release may have been lost, and its button would repeat for ever
        while event := events.get():
            button = self._meanings[event.key_number]
            if event.pressed and button < 8:
                if button >= _RIGHT:
                    self.held, self._due = button, now + _FIRST_REPEAT
                return button
            if button == self.held:
                self.held = NONE
        if self.held != NONE and now >= self._due:
            self._due = now + _REPEAT
            return self.held
        return NONE
