"""`time`, `supervisor`, `microcontroller`, `gc`, `micropython`, `random` and `os`."""

from __future__ import annotations

import random
from collections import namedtuple
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn

from pencilbadge.machine.clock import MS, ReloadException
from pencilbadge.machine.native import module
from pencilbadge.machine.pins import Pin

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge

# The heap is not emulated: the emulated chip measures it. This is the whole of the device's.
HEAP = 140 * 1024
RELEASES = {9: (9, 2, 9), 10: (10, 2, 1)}
_RANDOM = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")
_Uname = namedtuple("_Uname", "sysname nodename release version machine")


RunReason = Enum("RunReason", "STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD")


class Restart(ReloadException):
    """Ends a program, and starts another."""

    reason: RunReason


class Reload(Restart):
    reason = RunReason.SUPERVISOR_RELOAD


class AutoReload(Restart):
    reason = RunReason.AUTO_RELOAD


class Reset(Restart):
    """The one that starts from boot.py."""

    reason = RunReason.STARTUP


class Runtime:
    """It lasts through a reload, but not through a reset."""

    autoreload = True
    run_reason = RunReason.STARTUP
    serial_connected = True
    serial_bytes_available = 0

    def __init__(self, badge: Badge) -> None:
        self._badge = badge

    @property
    def usb_connected(self) -> bool:
        return self._badge.computer.connected


class Nvm:
    """`microcontroller.nvm`. Every write erases all of it, which wears the flash."""

    def __init__(self, size: int) -> None:
        self._bytes = bytearray(b"\xff" * size)
        self._erases = 0

    def __len__(self) -> int:
        return len(self._bytes)

    def __getitem__(self, index: Any) -> Any:
        return self._bytes[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        memoryview(self._bytes)[index] = value  # a view refuses a change of length
        self._erases += 1


def modules(badge: Badge) -> list[ModuleType]:
    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        # The device rounds to milliseconds. Even a sleep of 0 must move time on here.
        badge.sleep(max(1, round(seconds * 1000)) * MS)

    def ticks_ms() -> int:
        badge.look_at_clock()
        return badge.ticks

    def monotonic_ns() -> int:
        badge.look_at_clock()
        return badge.uptime * 1000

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
    release = ".".join(map(str, RELEASES[badge.version]))
    chip = badge.model.chip.platform.split()[-1].lower()
    uname = _Uname(chip, chip, release, release, f"Simulated {badge.board} with {chip}")
    cpu = SimpleNamespace(uid=bytearray(badge.uid), frequency=120_000_000)
    return [
        module(
            "time", sleep=sleep, monotonic_ns=monotonic_ns, monotonic=lambda: monotonic_ns() / 1e9
        ),
        module(
            "supervisor",
            ticks_ms=ticks_ms,
            runtime=badge.runtime,
            RunReason=RunReason,
            reload=reload,
        ),
        module("microcontroller", Pin=Pin, cpu=cpu, nvm=badge.nvm, reset=reset),
        module("gc", collect=collect, mem_free=lambda: HEAP, mem_alloc=lambda: 0),
        module("micropython", const=lambda value: value),
        module("random", **{name: getattr(generator, name) for name in _RANDOM}),
        badge.drive.module(urandom=urandom, uname=lambda: uname),
        badge.computer.storage(),
    ]
