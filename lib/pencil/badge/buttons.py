"""Buttons, and the PyGamer's stick, as a queue of presses in which a held direction repeats."""

from __future__ import annotations

import analogio
import board
import keypad

NONE = -1
_RIGHT, _DOWN, _UP, _LEFT = 4, 5, 6, 7
_FIRST_REPEAT, _REPEAT = 350, 110  # ms
# From the middle of the stick's range. It lets go nearer the middle, so that it cannot chatter.
_MIDDLE, _PUSHED, _LET_GO = 32500, 17500, 12000


class Buttons:
    def __init__(self) -> None:
        self._stick = None
        if hasattr(board, "JOYSTICK_X"):
            self._stick = (analogio.AnalogIn(board.JOYSTICK_X), analogio.AnalogIn(board.JOYSTICK_Y))
        # This scans in the background, so a tap is kept however long the loop is away.
        self._keys = keypad.ShiftRegisterKeys(
            clock=board.BUTTON_CLOCK,
            data=board.BUTTON_OUT,
            latch=board.BUTTON_LATCH,
            key_count=4 if self._stick else 8,
            value_when_pressed=True,
        )
        self._event = keypad.Event()
        self._held = NONE
        self._due = 0

    def read(self, now: int) -> int:
        """The next press, or NONE."""
        events, event = self._keys.events, self._event
        if events.overflowed:
            events.clear()  # a release may be among the lost, and would repeat for ever
            self._held = NONE
        while events.get_into(event):
            if event.pressed:
                return self._press(event.key_number, now)
            if event.key_number == self._held:
                self._held = NONE
        if self._stick:
            pushed = self._tilt(self._stick[0].value - _MIDDLE, self._stick[1].value - _MIDDLE)
            if pushed != self._held:
                self._held = NONE
                return self._press(pushed, now)
        if self._held != NONE and now >= self._due:
            self._due = now + _REPEAT
            return self._held
        return NONE

    def _press(self, button: int, now: int) -> int:
        if button >= _RIGHT:
            self._held, self._due = button, now + _FIRST_REPEAT
        return button

    def _tilt(self, x: int, y: int) -> int:
        if self._held != NONE and (x, y, -y, -x)[self._held - _RIGHT] > _LET_GO:
            return self._held
        if max(abs(x), abs(y)) <= _PUSHED:
            return NONE
        if abs(x) > abs(y):
            return _RIGHT if x > 0 else _LEFT
        return _DOWN if y > 0 else _UP
