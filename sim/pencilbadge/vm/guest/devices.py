"""Runs on the VM: the badge's other built-in modules, which answer from a recorded tape.

A record is a letter for what was asked, and a four-byte answer. Bytes that were read lie apart.
"""

from __future__ import annotations

import builtins
import gc
import os as real_os
import sys

import graphics
import host

SLEEP, KEY, QUEUED, WAITING, CONNECTED, READ, USB, TICKS, RANDOM, ANALOG = b"skqwcrutxa"
_BLOCK = 1020  # a whole number of records; reading each by itself would make the VM crawl
_tape = open("/vm/tape", "rb")
_payloads = open("/vm/payloads", "rb")
_block = bytearray(_BLOCK)
_place = [0, 0]  # in the block, and where it ends


def _end(why: str = "") -> None:
    """The tape has run out, or the firmware wants a reload, which the VM cannot give."""
    host.call("end", why)
    sys.exit()


def _take(kind: int) -> int:
    at = _place[0]
    if at < 0:
        # Off the tape. The firmware gets a few more passes, in which to report a failure.
        _place[0] -= kind == SLEEP
        if at < -20:
            sys.exit(1)
        return 0
    if at == _place[1]:
        at, _place[1] = 0, _tape.readinto(_block)
        if not _place[1]:
            _end()
    _place[0], block = at + 5, _block
    if block[at] != kind:
        print("the firmware left the tape, as it does when it runs out of memory")
        _place[0] = -1
        return 0
    return block[at + 1] | block[at + 2] << 8 | block[at + 3] << 16 | block[at + 4] << 24


def _read(kind: int) -> bytes:
    size = _take(kind)
    return _payloads.read(size) if size else b""


def _sleep(seconds: float) -> None:
    if _take(SLEEP):
        gc.collect()
        host.call("free", str(gc.mem_free()))


def _format_exception(error: Exception) -> None:
    sys.print_exception(error)
    sys.exit(1)


class Thing:
    """Anything that the firmware only sets up or sends to."""

    overflowed = False
    readonly = False  # as boot.py leaves the drive
    width, height = 160, 128

    def __init__(self, *arguments: object, **named: object) -> None:
        self._held = arguments

    def ignore(self, first: object = None, loop: bool = False) -> None:
        pass

    switch_to_output = play = stop = refresh = clear = deinit = reset_input_buffer = ignore


class Keys(Thing):
    def __init__(self, **named: object) -> None:
        self.events = self
        self._queue = bytearray(64 * 6 + 8 * 4 + 3 * 16)  # events, each key's state, the pins

    def __bool__(self) -> bool:
        return bool(_take(QUEUED))

    def get(self) -> Thing | None:
        if not (found := _take(KEY)):
            return None
        event = Thing()
        event.key_number, event.pressed = found >> 2, bool(found & 2)
        return event


class Analog(Thing):
    value = property(lambda _: _take(ANALOG))


class Serial(Thing):
    in_waiting = property(lambda _: _take(WAITING))
    connected = property(lambda _: bool(_take(CONNECTED)))
    out_waiting = 0

    def __init__(self, *pins: object, receiver_buffer_size: int = 0, **named: object) -> None:
        self._buffer = bytearray(receiver_buffer_size)

    def read(self, size: int = 0) -> bytes:
        return _read(READ)

    def readinto(self, buffer: bytearray) -> int:
        data = _read(READ)
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: bytes) -> int:
        return len(data)


class Runtime:
    usb_connected = property(lambda _: bool(_take(USB)))


def _module(name: str, **members: object) -> None:
    module = sys.modules[name] = Thing()
    for key, member in members.items():
        setattr(module, key, member)


def _make_room_for_names() -> None:
    """The VM knows fewer names from birth, so its table would double where the chip's does not."""
    count, grown = 0, 0
    while grown < 6000:
        gc.collect()
        before = gc.mem_free()
        for name in range(count, count + 32):
            hasattr(gc, str(name))
        count, grown = count + 32, before - gc.mem_free()


def install() -> None:
    builtins.ReloadException = SystemExit  # so that the firmware lets the end of the tape through
    _make_room_for_names()
    pins = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL TX RX A6"
    _module("board", board_id="pybadge", DISPLAY=Thing(), **dict.fromkeys(pins.split()))
    sys.modules["displayio"] = sys.modules["bitmaptools"] = graphics
    _module("keypad", ShiftRegisterKeys=Keys)
    _module("analogio", AnalogIn=Analog)
    _module("digitalio", DigitalInOut=Thing)
    _module("audiocore", RawSample=Thing)
    _module("audioio", AudioOut=Thing)
    _module("neopixel_write", neopixel_write=lambda pin, data: None)
    _module("busio", UART=Serial)
    _module("usb_cdc", data=Serial())
    _module(
        "supervisor",
        ticks_ms=lambda: _take(TICKS),
        runtime=Runtime(),
        reload=lambda: _end("reload"),
    )
    _module("time", sleep=_sleep)
    _module("traceback", format_exception=_format_exception)
    _module("storage", getmount=Thing)
    _module("microcontroller", nvm=bytes(4))
    _module(
        "os",
        listdir=real_os.listdir,
        stat=real_os.stat,
        sync=lambda: None,
        statvfs=lambda path: (512, 512, 4096, 2500, 2500),
        urandom=lambda size: _read(RANDOM),
    )
    # CircuitPython collects at each import, which keeps its heap in far fewer pieces.
    gc.threshold(12_000)
    gc.collect()
    host.call("heap", str(gc.mem_free()))
