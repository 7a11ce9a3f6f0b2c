"""The pins' settings, by which CircuitPython tells whether a pin is free after a soft reload."""

import functools

from pencilbadge.chip.bus import Bus

_PORTS = (0x4100_8000, 0x4100_8080)
WRCONFIG, PINCFG = 0x28, 0x40
_WRITES_PINCFG, _UPPER_HALF = 1 << 30, 1 << 31


def attach(bus: Bus) -> None:
    """One register sets up to sixteen pins at once."""

    def configure(port: int, value: int) -> None:
        first = port + PINCFG + 16 * bool(value & _UPPER_HALF)
        for pin in range(16 if value & _WRITES_PINCFG else 0):
            if value >> pin & 1:
                bus.written[first + pin] = value >> 16 & 0x47

    bus.writers |= {port + WRCONFIG: functools.partial(configure, port) for port in _PORTS}
