"""Runs on MicroPython: works the built firmware from a timetable of presses and received bytes.

Time passes only in sleeps and writes, as on the simulator, so the screens come at the same moments.
"""

from __future__ import annotations

import gc
import json
import math
import sys
from binascii import unhexlify

import node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MICROS_PER_BYTE = 10_000_000 / 115_200


class _Host:
    """Stands in for the page, which gives the site's devices their clock and their randomness."""

    micros = 0

    def __init__(self, first_tick: int) -> None:
        self._first_tick, self._entropy = first_tick, open("/entropy", "rb")

    def now(self) -> int:
        return self._first_tick + self.micros // 1000

    def random(self, size: int) -> str:
        return self._entropy.read(size).hex()


def replay(first_tick: int) -> Iterator[None]:
    """Prints a line for each screen that is asked for, and for each weighing of the heap."""
    host = sys.modules["host"] = _Host(first_tick)  # type: ignore[assignment]
    from pencilbadge.web.guest import devices

    events = (json.loads(line) for line in open("/timetable"))

    class Hardware(devices.Hardware):
        due, weighing = next(events), False

        def sleep(self, seconds: float) -> None:
            self._wait(1000 * max(1, round(1000 * seconds)))

        def send(self, data: bytes) -> None:
            self._wait(math.ceil(len(data) * _MICROS_PER_BYTE))

        def _wait(self, micros: int) -> None:
            end = host.micros + micros
            while self.due[0] < end:
                host.micros, action, detail = self.due
                if action == "receive":
                    self.receive(unhexlify(detail))
                elif action == "show":
                    # As a string on the heap, a screen could outlast a collection and be weighed.
                    with open("/screen", "wb") as file:
                        file.write(self.display.pixels)
                    node.print_file("screen", "/screen")
                    self.weighing = self.weighing or detail
                elif action == "stop":
                    self.due = [math.inf]
                    return
                else:
                    self.change(detail, action == "hold")
                self.due = next(events)
            host.micros = end

    hardware = Hardware(json.loads(node.PYBADGE), bytearray(8))
    devices.connect(hardware)
    with open("/boot.py") as file:
        exec(file.read(), {})
    gc.collect()
    yield
    before = gc.mem_alloc()  # type: ignore[attr-defined]
    from pencil.runtime.app import App

    app = App()
    while hardware.due[0] < math.inf:
        app.run(True)  # by position, since the build shortens the argument's name
        weighing, hardware.weighing = hardware.weighing, False
        if weighing:
            gc.collect()
        yield
        if weighing:
            node.print(f"heap {gc.mem_alloc() - before}")  # type: ignore[attr-defined]
