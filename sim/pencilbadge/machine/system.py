"""`time`, `supervisor`, `microcontroller`, `gc`, `micropython`, `random`, `os` and `storage`."""

from __future__ import annotations

import random
from collections import namedtuple
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, NoReturn

from pencilbadge.machine.clock import MS
from pencilbadge.machine.native import module

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge

# The heap is not emulated: the 32-bit VM measures it. This is the whole of the device's.
HEAP = 140 * 1024
_RANDOM = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")
_Uname = namedtuple("_Uname", "sysname nodename release version machine")


class Reload(BaseException):
    """Starts code.py again."""


class Reset(BaseException):
    """Starts boot.py again."""


class _Runtime:
    autoreload = True
    serial_connected = True
    serial_bytes_available = 0

    def __init__(self, badge: Badge) -> None:
        self._badge = badge

    @property
    def usb_connected(self) -> bool:
        return self._badge.taped("usb", self._badge.drive.computer)


def modules(badge: Badge) -> list[ModuleType]:
    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        # The device rounds to milliseconds. Even a sleep of 0 must move time on here.
        badge.sleep(max(1, round(seconds * 1000)) * MS)

    def ticks_ms() -> int:
        badge.look_at_clock()
        return badge.taped("ticks", badge.ticks)

    def monotonic_ns() -> int:
        badge.look_at_clock()
        return badge.taped("nanoseconds", badge.uptime * 1000)

    def urandom(size: int) -> bytes:
        return badge.taped("urandom", badge.entropy.randbytes(size))

    def leave(how: type[BaseException]) -> NoReturn:
        raise how

    generator = random.Random(badge.entropy.getrandbits(32))
    uname = _Uname("samd51", "samd51", "9.2.9", "9.2.9", f"Simulated {badge.board} with samd51j19")
    cpu = SimpleNamespace(uid=bytearray(badge.uid), frequency=120_000_000)
    return [
        module(
            "time", sleep=sleep, monotonic_ns=monotonic_ns, monotonic=lambda: monotonic_ns() / 1e9
        ),
        module(
            "supervisor", ticks_ms=ticks_ms, runtime=_Runtime(badge), reload=lambda: leave(Reload)
        ),
        module("microcontroller", cpu=cpu, reset=lambda: leave(Reset)),
        module("gc", collect=lambda: None, mem_free=lambda: HEAP, mem_alloc=lambda: 0),
        module("micropython", const=lambda value: value),
        module("random", **{name: getattr(generator, name) for name in _RANDOM}),
        *badge.drive.modules(badge.booting, urandom=urandom, uname=lambda: uname),
    ]
