"""The badge as the app sees it. Nothing outside this package touches the hardware."""

from __future__ import annotations

import os
from array import array

import analogio
import audiocore
import audioio
import board
import digitalio
import keypad
import supervisor
from neopixel_write import neopixel_write

from pencil.badge.disk import Disk

# Buttons, and the PyGamer's stick, as a queue of presses in which a held direction repeats.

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

    def waiting(self) -> bool:
        return bool(self._keys.events) or bool(self._stick and self._tilt() != self._held)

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
            pushed = self._tilt()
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

    def _tilt(self) -> int:
        assert self._stick
        x, y = self._stick[0].value - _MIDDLE, self._stick[1].value - _MIDDLE
        if self._held != NONE and (x, y, -y, -x)[self._held - _RIGHT] > _LET_GO:
            return self._held
        if max(abs(x), abs(y)) <= _PUSHED:
            return NONE
        if abs(x) > abs(y):
            return _RIGHT if x > 0 else _LEFT
        return _DOWN if y > 0 else _UP


# The speaker and the NeoPixels. Each has a `level` from 0, which is off, to 3.

_WAVE = (0, 3, 4, 3, 0, -3, -4, -3)


class Speaker:
    """One cycle of a wave, looped at whatever rate gives the pitch, so a tone allocates nothing."""

    def __init__(self) -> None:
        self._enable = digitalio.DigitalInOut(board.SPEAKER_ENABLE)
        self._enable.switch_to_output(False)
        self._out = audioio.AudioOut(board.SPEAKER)
        self._wave = array("H", [0x8000] * 2 * len(_WAVE))
        self._sample = audiocore.RawSample(self._wave)
        self._rest = audiocore.RawSample(array("H", [0x8000] * 8))
        self._level = 0

    def set_level(self, level: int) -> None:
        self._level = level
        for i in range(len(self._wave)):
            self._wave[i] = 0x8000 + _WAVE[i // 2] * 800 * level * level

    def tone(self, hertz: int) -> None:
        """Sound until the next call. 0 is a rest."""
        if hertz and self._level:
            self._enable.value = True
            self._sample.sample_rate = hertz * len(self._wave)
            self._out.play(self._sample, loop=True)
        elif self._enable.value:
            self._out.play(self._rest)  # `stop` would leave the DAC wherever the wave had got to

    def hush(self) -> None:
        """Switch the amplifier off, after a rest."""
        self._enable.value = False


class Pixels:
    """Five of them; the PyBadge LC has one, and ignores the rest."""

    def __init__(self) -> None:
        self._pin = digitalio.DigitalInOut(board.NEOPIXEL)
        self._pin.switch_to_output(False)
        self._buffer = bytearray(15)
        self._level = 0
        self._lit = True  # they keep their colour through a reload

    def set_level(self, level: int) -> None:
        self._level = level

    def show(self, colour: int, which: int = 0b11111) -> None:
        """Light those whose bits are set. They dazzle, so full is a quarter of their power."""
        if not (self._lit or (colour and self._level)):
            return
        self._lit = bool(colour and self._level)
        buffer, scale = self._buffer, self._level * self._level * 7
        green_red_blue = bytes([(colour >> shift & 255) * scale >> 8 for shift in (8, 16, 0)])
        for i in range(5):
            buffer[3 * i : 3 * i + 3] = green_red_blue if which >> i & 1 else b"\0\0\0"
        neopixel_write(self._pin, buffer)


_TICKS = (1 << 29) - 1  # where ticks_ms wraps


class Hardware:
    def __init__(self) -> None:
        self.name: str = board.board_id
        self.display = board.DISPLAY
        self.buttons = Buttons()
        self.speaker = Speaker()
        self.pixels = Pixels()
        self.disk = Disk()
        self._ticks = supervisor.ticks_ms()
        self._now = 0

    def now(self) -> int:
        """Milliseconds since the start. `time.monotonic` would go coarse within hours."""
        ticks = supervisor.ticks_ms()
        self._now += (ticks - self._ticks) & _TICKS
        self._ticks = ticks
        return self._now

    def restart(self) -> None:
        """Run code.py afresh, with an empty heap."""
        supervisor.reload()

    def random(self, size: int) -> int:
        """A number of `size` bytes from the chip's true random generator."""
        return int.from_bytes(os.urandom(size), "big")
