"""Runs on the VM: the badge's other built-in modules, which answer from a recorded tape.

A record is a letter for what was asked, and a four-byte answer; bytes that were read follow it.
"""

from __future__ import annotations

import gc
import os as real_os
import sys

import graphics
import host

_tape = open("/vm/tape", "rb")
_record = bytearray(5)
timing = [False]  # whether to tell the host of every sleep


def _next() -> int:
    if not _tape.readinto(_record):
        host.call("end", "")
        sys.exit()
    return _record[1] | _record[2] << 8 | _record[3] << 16 | _record[4] << 24


def _take(kind: str) -> int:
    value = _next()
    if _record[0] != ord(kind):
        print("the firmware asked for", kind, "but the tape has", chr(_record[0]))
        sys.exit(1)
    return value


def _sleep(seconds: float) -> None:
    weigh = _take("s")
    if timing[0] and host.call("sleep", str(graphics.touched[0])):
        gc.collect()  # here, so that none falls inside what is being timed
        host.call("collected", "")
    graphics.touched[0] = 0
    if weigh:
        gc.collect()
        host.call("weight", str(gc.mem_alloc()))


def _format_exception(error: Exception) -> None:
    sys.print_exception(error)
    sys.exit(1)


class Thing:
    """Anything that the firmware only sets up or sends to."""

    overflowed = False
    readonly = True

    def __init__(self, *arguments: object, **named: object) -> None:
        self._held = arguments

    def ignore(self, first: object = None, loop: bool = False) -> None:
        pass

    switch_to_output = play = stop = refresh = clear = deinit = reset_input_buffer = ignore


class Keys(Thing):
    def __init__(self, **named: object) -> None:
        self.events = self
        self._queue = bytearray(64 * 6 + 8 * 4 + 3 * 16)  # events, each key's state, the pins

    def get_into(self, event: Thing) -> bool:
        found = _take("k")
        if found:
            event.key_number, event.pressed = found >> 2, bool(found & 2)
        return bool(found)


class AnalogIn(Thing):
    value = property(lambda _: _take("j"))


class Serial(Thing):
    in_waiting = property(lambda _: _take("w"))
    connected = property(lambda _: bool(_take("c")))
    out_waiting = 0

    def __init__(self, *pins: object, receiver_buffer_size: int = 0, **named: object) -> None:
        self._buffer = bytearray(receiver_buffer_size)

    def read(self, size: int = 0) -> bytes:
        return _tape.read(_take("r"))

    def readinto(self, buffer: bytearray) -> int:
        return _tape.readinto(buffer, _take("r"))

    def write(self, data: bytes) -> int:
        return len(data)


class Runtime:
    usb_connected = property(lambda _: bool(_take("u")))


def _module(name: str, **members: object) -> None:
    module = sys.modules[name] = Thing()
    for key, member in members.items():
        setattr(module, key, member)


def install(board: str) -> None:
    pins = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL TX RX"
    pins += " JOYSTICK_X JOYSTICK_Y" if board == "pygamer" else ""
    _module("board", board_id=board, DISPLAY=Thing(), **{pin: None for pin in pins.split()})
    sys.modules["displayio"] = sys.modules["bitmaptools"] = graphics
    _module("keypad", ShiftRegisterKeys=Keys, Event=Thing)
    _module("analogio", AnalogIn=AnalogIn)
    _module("digitalio", DigitalInOut=Thing)
    _module("audiocore", RawSample=Thing)
    _module("audioio", AudioOut=Thing)
    _module("neopixel_write", neopixel_write=lambda pin, data: None)
    _module("busio", UART=Serial)
    _module("usb_cdc", data=Serial())
    _module("supervisor", ticks_ms=lambda: _take("t"), runtime=Runtime())
    _module("time", sleep=_sleep)
    _module("traceback", format_exception=_format_exception)
    _module("storage", remount=lambda path, readonly: None, getmount=Thing)
    _module(
        "os",
        listdir=real_os.listdir,
        stat=real_os.stat,
        sync=lambda: None,
        statvfs=lambda path: (512, 512, 4096, 2500, 2500),
        urandom=lambda size: _tape.read(_take("x")),
    )
    gc.collect()
    host.call("free", str(gc.mem_free()))
