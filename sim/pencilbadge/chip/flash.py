"""The GD25Q16C flash chip that holds the drive, behind the QSPI port.

The firmware reads and programs it as plain memory, so only its commands and its delays are here.
"""

from pencilbadge.chip.bus import Bus
from pencilbadge.chip.clock import Clock

QSPI = 0x4200_3400
CTRLA, INTFLAG, INSTRADDR, INSTRCTRL, INSTRFRAME = (
    QSPI + offset for offset in (0x00, 0x1C, 0x30, 0x34, 0x38)
)
PROGRAM, ERASE, READ, IDENTIFY = 0x02, 0x20, 0x6B, 0x9F
SECTOR = 4096
DELAYS_MS = {ERASE: 45, PROGRAM: 0.6, READ: 512 * 2 / 40_000}  # typical; a read is of one block
# Its maker and size; never busy; in quad mode. The last is room for a status that is being written.
_REPLIES = {IDENTIFY: b"\xc8\x40\x15", 0x05: bytes(3), 0x35: b"\2\0\0", 0x01: bytes(3)}


class Flash:
    def __init__(self, bus: Bus, clock: Clock, memory: bytearray) -> None:
        self._bus, self._clock, self._memory = bus, clock, memory
        self._covered = b""  # the first bytes, while a reply stands in their place
        bus.fix(INTFLAG, 0xFFFF)
        bus.writers |= {INSTRFRAME: self._begin, CTRLA: self._end}

    @property
    def image(self) -> bytes:
        return self._covered + self._memory[len(self._covered) :]

    def _begin(self, _: int) -> None:
        command = self._bus.written[INSTRCTRL] & 255
        self._clock.now += DELAYS_MS.get(command, 0)
        if reply := _REPLIES.get(command):
            self._covered = bytes(self._memory[: len(reply)])
            self._memory[: len(reply)] = reply
        elif command == ERASE:
            start = self._bus.written[INSTRADDR] % len(self._memory) // SECTOR * SECTOR
            self._memory[start : start + SECTOR] = b"\xff" * SECTOR

    def _end(self, _: int) -> None:
        self._memory[: len(self._covered)], self._covered = self._covered, b""
