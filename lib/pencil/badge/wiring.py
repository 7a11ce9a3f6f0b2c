"""Sets the hardware up as the board's description says. It is unloaded once it has run.

A description is the board's own file in `boards/`, with the owner's lines laid over it.
"""

from __future__ import annotations

import os

import board
import keypad

from pencil.badge import BOARD_FILE
from pencil.badge.buttons import BUTTONS, Buttons
from pencil.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.badge import Events
    from pencil.badge.hardware import Hardware

    # By part: the words after its "=", and the owner's line that gave them, or 0.
    Description = dict[str, tuple[list[str], int]]

_UNUSED = 255


def _described(name: str) -> Description:
    found: Description = {}
    try:
        with open("/lib/pencil/badge/boards/" + name + ".txt") as file:
            for line in file:
                if words := line.split("#")[0].split():
                    found[words[0]] = words[2:], 0
    except OSError:
        pass
    return found


def _has_board_file() -> bool:
    try:
        return bool(os.stat("/" + BOARD_FILE))
    except OSError:
        return False


def _load(name: str) -> Any:
    """Load a driver by name, since an `import` statement costs heap even if it never runs."""
    return memory.load("pencil.badge." + name)


def _pins(names: list[str]) -> list[Any]:
    return [getattr(board, name) for name in names]


class Wiring:
    def __init__(self, hardware: Hardware, parts: Description) -> None:
        self._hardware, self._parts = hardware, parts
        self.at = ""  # the part that is being set up, to name in any error

    def _words(self, part: str) -> list[str]:
        self.at = part
        return self._parts[part][0] if part in self._parts else []

    def _buttons(self) -> None:
        given = [self._words(name) for name in BUTTONS.split()]
        wired = [button for button in range(8) if given[button]]
        high = self._words("pressed") == ["high"]
        keys: keypad.Keys | keypad.ShiftRegisterKeys
        if register := _pins(self._words("register")):
            bits = [int(given[button][0]) for button in wired]
            meanings = bytes(
                [wired[bits.index(n)] if n in bits else _UNUSED for n in range(max(bits) + 1)]
            )
            keys = keypad.ShiftRegisterKeys(
                clock=register[0],
                data=register[1],
                latch=register[2],
                key_count=len(meanings),
                value_when_pressed=high,
            )
        else:
            meanings, pins = bytes(wired), _pins([given[button][0] for button in wired])
            keys = keypad.Keys(pins, value_when_pressed=high, pull=True)
        events: Events = keys.events
        if not given[2]:
            events = _load("long_press").LongPress(events, meanings.find(b"\3"), len(meanings))
            meanings += b"\2"
        if axes := _pins(self._words("stick")):
            events = _load("stick").Stick(events, axes, len(meanings))
            meanings += b"\4\5\6\7"
        self._hardware.buttons = Buttons(keys, events, meanings)
        labels = "".join([(given[b][1:] or [" "])[0] if given[b] else "\0" for b in (1, 0, 3, 2)])
        self._hardware.labels = labels if labels.strip() else ""

    def _absent(self, setting: str) -> Any:
        self._hardware.lacks += (setting,)
        return _load("absent").Absent()

    def _sound(self) -> Any:
        words = self._words("sound")
        if not words:
            return self._absent("volume")
        if words[0] == "dac":
            return _load("dac").Dac(*_pins(words[1:]))
        if words[0] == "pwm":
            return _load("buzzer").Buzzer(*_pins(words[1:]))
        return _load("i2s").I2S(*_pins(words[1:]))

    def _lights(self) -> Any:
        words = self._words("lights")
        if not words:
            return self._absent("lights")
        if words[0] == "neopixel":
            return _load("neopixels").NeoPixels(getattr(board, words[1]), int(words[2]))
        return _load("lamp").Lamp(_pins(words[1:]))

    def _backlight(self) -> Any:
        try:
            board.DISPLAY.brightness = 1
        except RuntimeError:
            return self._absent("brightness")
        if not self._words("backlight"):
            return board.DISPLAY
        self._hardware.lacks += ("brightness",)
        return _load("backlight").OnOffBacklight()

    def connect(self) -> None:
        hardware = self._hardware
        hardware.lacks, hardware.serial, hardware.cell = (), None, None
        self._buttons()
        hardware.speaker, hardware.pixels = self._sound(), self._lights()
        if pins := _pins(self._words("serial")):
            hardware.serial = pins[0], pins[1]
            # Try the owner's own pins now, so that a mistake is reported at start-up and not in the
            # lobby.
            if self._parts["serial"][1]:
                from busio import UART

                UART(pins[0], pins[1]).deinit()
        if words := self._words("battery"):
            from analogio import AnalogIn

            lost = int(words[2]) if words[2:] else 0
            hardware.cell = AnalogIn(getattr(board, words[0])), int(3300 * float(words[1])), lost
        hardware.scale = int((self._words("scale") or ["0"])[0])
        hardware.backlight = self._backlight()


def wire(hardware: Hardware) -> None:
    """It does not return if the owner's file is wrong, or is needed and missing."""
    parts = _described(hardware.name)
    wiring = Wiring(hardware, parts)
    if parts and not _has_board_file():
        wiring.connect()
    else:
        _load("board_file").wire(wiring, parts)
