"""The controller of the chip's own flash, whose last 8 KB are `microcontroller.nvm`.

CircuitPython writes a block whole, straight after erasing it, so the flash can be plain memory.
Here that takes no time.
"""

from pencilbadge.chip.bus import Bus

_PARAM, _STATUS, _RUNLOCK = (0x4100_4000 + offset for offset in (0x08, 0x12, 0x18))
_PAGES, _READY, _UNLOCKED = 1024, 1, 0xFFFF_FFFF


def attach(bus: Bus) -> None:
    bus.fix(_PARAM, _PAGES)
    bus.fix(_STATUS, _READY)
    bus.fix(_RUNLOCK, _UNLOCKED)
