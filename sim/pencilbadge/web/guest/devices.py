"""The badge's other built-in modules. What they are given to show or send is left in `Hardware`."""

from __future__ import annotations

import builtins
import io
import os
import sys
from binascii import unhexlify

import host

from pencilbadge.portable import bitmaptools
from pencilbadge.portable.waves import heard, pulse_volume, sounding
from pencilbadge.web.guest import graphics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_TICKS = (1 << 29) - 1
_LONG = 500  # ms
_VOLTS = 3.96  # of the battery, for ever
_BLOCK, _BLOCKS = 512, 1 << 14  # the drive never fills; if the browser's storage does, it says so
_MOST_UNREAD = 4096  # bytes on the cable; they come in larger batches than a wire's


class Restart(BaseException):
    """Its argument is whether boot.py runs again."""


class Namespace:
    """A module, or any other bag of names."""

    def __init__(self, **members: object) -> None:
        for name, member in members.items():
            setattr(self, name, member)


def _event(number: int, pressed: bool, ticks: int = 0) -> Namespace:
    return Namespace(key_number=number, pressed=pressed, timestamp=ticks)


class Hardware:
    """`board` is one of those in boards.js."""

    def __init__(self, board: dict[str, Any], nvm: bytearray) -> None:
        self.board, self.nvm = board, nvm
        self.display = graphics.Display(board["screen"]["width"], board["screen"]["height"])
        self.display.always_lit = "alwaysLit" in board
        self.keys: list[str] = board["register"]  # the buttons, by key number
        self.events: list[Namespace] = []
        self.held: set[str] = set()
        self.high: set[str] = set()  # pins
        # At the amplifier: hertz and volume, and the length in ms of a note that ends by itself.
        self.tone: tuple[float, ...] = (0, 0)
        self.tone_ends = 0.0  # when such a note does
        self.lights = [[0, 0, 0]] * board["lights"]
        self.unread: bytes | None = None  # from the cable, while the port is open
        self.sent = b""
        self.synced = False
        self.slept = 0.0  # seconds

    def change(self, button: str, down: bool) -> None:
        (self.held.add if down else self.held.discard)(button)
        ticks = int(host.now())
        if button == "start" and button not in self.board["buttons"]["small"]:
            button, ticks = "select", ticks - _LONG * down  # the key stands for a long press
        if button in self.keys:
            self.events.append(_event(self.keys.index(button), down, ticks & _TICKS))

    def scan(self, pins: list[str], **how: object) -> _Keys:
        self.keys = [self.board["switches"][pin] for pin in pins]
        return _Keys(self)

    @property
    def heard(self) -> tuple[float, ...]:
        """The tone, and when it ends, which tells one note from the same note played again."""
        if 0 < self.tone_ends <= host.now():
            return 0, 0
        switched = "SPEAKER_ENABLE" in self.board["pins"]
        if switched and "SPEAKER_ENABLE" not in self.high:
            return 0, 0
        return self.tone + (self.tone_ends,) if self.tone_ends else self.tone

    def receive(self, data: bytes) -> None:
        if self.unread is not None:
            self.unread = (self.unread + data)[:_MOST_UNREAD]

    def send(self, data: bytes) -> None:
        self.sent += data

    def sleep(self, seconds: float) -> None:
        """The page does the waiting, once the pass is over."""
        self.slept += seconds

    def sync(self) -> None:
        self.synced = True

    def light(self, pin: object, data: bytes) -> None:
        sent = [[data[at + 1], data[at], data[at + 2]] for at in range(0, len(data) - 2, 3)]
        self.lights = (sent + self.lights[len(sent) :])[: len(self.lights)]


class _Keys:
    overflowed = False

    def __init__(self, hardware: Hardware) -> None:
        self.events, self._queue = self, hardware.events

    def __len__(self) -> int:
        return len(self._queue)

    def get(self) -> Namespace | None:
        return self._queue.pop(0) if self._queue else None

    def clear(self) -> None:
        self._queue.clear()


class _Axis:
    def __init__(self, hardware: Hardware, pin: str) -> None:
        self._held, self._ends = hardware.held, hardware.board["stick"][pin]

    @property
    def value(self) -> int:
        return 32768 + 31000 * ((self._ends[1] in self._held) - (self._ends[0] in self._held))


def _analog(hardware: Hardware, pin: str) -> object:
    share = hardware.board["cell"].get(pin)
    return Namespace(value=int(_VOLTS * share / 3.3 * 65536)) if share else _Axis(hardware, pin)


class _Pwm:
    """On a buzzer, or on one colour of an LED."""

    def __init__(self, hardware: Hardware, pin: str, frequency: int) -> None:
        self._hardware, self._pin, self.frequency = hardware, pin, frequency

    def _set(self, duty: int) -> None:
        hardware, lamp = self._hardware, self._hardware.board["lamp"]
        if self._pin in lamp:
            old = zip(lamp, hardware.lights[0])
            hardware.lights = [[duty >> 8 if pin == self._pin else part for pin, part in old]]
        else:
            hardware.tone = self.frequency if duty else 0, pulse_volume(duty)

    duty_cycle = property(None, _set)


class _Output:
    def __init__(self, hardware: Hardware, pin: str) -> None:
        self._high, self._pin = hardware.high, pin

    def switch_to_output(self, value: bool = False) -> None:
        self.value = value

    @property
    def value(self) -> bool:
        return self._pin in self._high

    @value.setter
    def value(self, high: bool) -> None:
        (self._high.add if high else self._high.discard)(self._pin)


class _Sample:
    def __init__(self, buffer: Any, *, sample_rate: int = 8000) -> None:
        self.buffer, self.sample_rate = buffer, sample_rate


class _Dac:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware

    def play(self, sample: _Sample, *, loop: bool = False) -> None:
        wave, rate, width = list(sample.buffer), sample.sample_rate, len(bytes(sample.buffer[:1]))
        if not loop:
            wave = sounding(wave, 256**width // 2)
        length = 0 if loop else 1000 * len(wave) / rate
        self._hardware.tone = heard(wave, rate, width) + (length,)
        self._hardware.tone_ends = length and host.now() + length

    def stop(self) -> None:
        self._hardware.tone = 0, 0

    @property
    def playing(self) -> bool:
        return bool(self._hardware.tone[0])


class _Uart:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self.reset_input_buffer()

    @property
    def in_waiting(self) -> int:
        return len(self._hardware.unread or b"")

    def read(self, size: int = _MOST_UNREAD) -> bytes | None:
        unread = self._hardware.unread or b""
        self._hardware.unread = unread[size:]
        return unread[:size] or None

    def readinto(self, buffer: bytearray) -> int | None:
        data = self.read(len(buffer)) or b""
        buffer[: len(data)] = data
        return len(data) or None

    def write(self, data: bytes) -> int:
        self._hardware.send(data)
        return len(data)

    def reset_input_buffer(self) -> None:
        self._hardware.unread = b""

    def deinit(self) -> None:
        self._hardware.unread = None


def _restart(cold: bool) -> NoReturn:
    raise Restart(cold)


def _ignore(*given: object, **named: object) -> None:
    """No computer is ever plugged in, so it has nothing to change."""


def _format_exception(error: BaseException) -> list[str]:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return [text.getvalue()]


def connect(hardware: Hardware) -> None:
    """Make the modules importable."""
    board = hardware.board
    pins = {pin: pin for part in ("switches", "stick", "cell", "lamp") for pin in board[part]}
    pins.update({pin: pin for pin in board["pins"].split()})
    files = ("listdir", "stat", "mkdir", "remove", "rmdir", "rename", "sep")
    layers = ("Bitmap", "Group", "Palette", "TileGrid")
    builtins.ReloadException = Restart  # type: ignore[attr-defined]
    modules: Any = sys.modules
    modules.update(
        board=Namespace(board_id=board["id"], DISPLAY=hardware.display, **pins),
        displayio=Namespace(**{name: getattr(graphics, name) for name in layers}),
        bitmaptools=bitmaptools,
        keypad=Namespace(
            ShiftRegisterKeys=lambda **pins: _Keys(hardware), Keys=hardware.scan, Event=_event
        ),
        analogio=Namespace(AnalogIn=lambda pin: _analog(hardware, pin)),
        digitalio=Namespace(DigitalInOut=lambda pin: _Output(hardware, pin)),
        audiocore=Namespace(RawSample=_Sample),
        audioio=Namespace(AudioOut=lambda pin: _Dac(hardware)),
        audiobusio=Namespace(I2SOut=lambda *pins: _Dac(hardware)),
        pwmio=Namespace(PWMOut=lambda pin, frequency, **how: _Pwm(hardware, pin, frequency)),
        neopixel_write=Namespace(neopixel_write=hardware.light),
        busio=Namespace(UART=lambda tx, rx, **settings: _Uart(hardware)),
        usb_cdc=Namespace(enable=_ignore, data=None),
        storage=Namespace(getmount=lambda path: Namespace(readonly=False), remount=_ignore),
        supervisor=Namespace(
            ticks_ms=lambda: int(host.now()) & _TICKS,
            runtime=Namespace(usb_connected=False),
            reload=lambda: _restart(False),
        ),
        microcontroller=Namespace(nvm=hardware.nvm, reset=lambda: _restart(True)),
        time=Namespace(sleep=hardware.sleep),
        traceback=Namespace(format_exception=_format_exception),
        os=Namespace(
            sync=hardware.sync,
            statvfs=lambda path: (_BLOCK, _BLOCK, _BLOCKS, _BLOCKS, _BLOCKS),
            urandom=lambda size: unhexlify(host.random(size)),
            **{name: getattr(os, name) for name in files},
        ),
    )
