"""`time`, `supervisor`, `microcontroller`, `gc`, `micropython`, `random` and `os`."""

import random
from types import ModuleType, SimpleNamespace
from typing import NoReturn

from pencilbadge.machine.clock import MS, ReloadException
from pencilbadge.machine.computer import Computer
from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import module
from pencilbadge.machine.pins import Pin

# The heap is not emulated: the emulated chip measures it. This is the whole of the device's.
HEAP = 140 * 1024
RELEASES = {9: (9, 2, 9), 10: (10, 2, 1)}
_RANDOM = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")


class Restart(ReloadException):
    """Ends a program, and starts another."""


class Reload(Restart):
    """The firmware asked for it."""


class AutoReload(Restart):
    """A computer wrote to the drive."""


class Reset(Restart):
    """The one that starts from boot.py."""


class Runtime:
    """`supervisor.runtime`. It lasts through a reload, but not through a reset."""

    autoreload = True

    def __init__(self, computer: Computer) -> None:
        self._computer = computer

    @property
    def usb_connected(self) -> bool:
        return self._computer.connected


def modules(badge: Hardware, runtime: Runtime) -> list[ModuleType]:
    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        # The device rounds to milliseconds. Even a sleep of 0 must move time on here.
        badge.sleep(max(1, round(seconds * 1000)) * MS)

    def ticks_ms() -> int:
        badge.read_clock()
        return badge.ticks

    def urandom(size: int) -> bytes:
        return badge.entropy.randbytes(size)  # tests replace the generator, so it is looked up late

    def collect() -> None:
        badge.collections += 1

    def reload() -> NoReturn:
        raise Reload

    def reset() -> NoReturn:
        badge.drive.cut_power()
        raise Reset

    generator = random.Random(badge.entropy.getrandbits(32))
    cpu = SimpleNamespace(uid=bytearray(badge.uid))
    return [
        module("time", sleep=sleep),
        module("supervisor", ticks_ms=ticks_ms, runtime=runtime, reload=reload),
        module("microcontroller", Pin=Pin, cpu=cpu, nvm=badge.nvm, reset=reset),
        module("gc", collect=collect, mem_free=lambda: HEAP),
        module("micropython", const=lambda value: value),
        module("random", **{name: getattr(generator, name) for name in _RANDOM}),
        badge.drive.module(urandom=urandom),
    ]
