"""The save file, and who may write to the drive: a computer that wants it, or else the badge.

The file stays open and is never flushed, since `flush` and `close` rewrite the directory, and a
power cut at that moment could wipe the drive. `os.sync` writes out the flash cache alone.
"""

from __future__ import annotations

import os

import storage
import supervisor

from pencil.core.game import Refused
from pencil.store.slots import BLOCK, FILE, FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import FileIO

_LENT = "A computer has the drive. Eject it to save."
# A computer locks the drive by mounting it, and must be given time to get that far.
_MOUNTING_MS = 30_000


class Disk:
    def __init__(self) -> None:
        self._file: FileIO | None = None
        self._held = False  # whether the file is open for writing
        self._plugged = False
        self._mounting_until = 0  # or 0, if no computer has lately been plugged in
        self._reopen()

    def _reopen(self) -> None:
        file, self._file, self._held = self._file, None, False
        try:
            if file:
                file.close()
            self._file = open("/" + FILE, "rb", 0)
        except OSError:
            pass  # nothing has been saved yet

    def watch(self, now: int) -> None:
        """Hand the drive to a computer as soon as one is plugged in."""
        if supervisor.runtime.usb_connected != self._plugged:
            self._plugged = not self._plugged
            self._mounting_until = (now + _MOUNTING_MS) * self._plugged
            # Asked of the mount, since the drive may have been taken before a soft reboot.
            if self._plugged and not storage.getmount("/").readonly:
                self._reopen()
                try:
                    storage.remount("/", True)
                except RuntimeError:
                    pass  # older CircuitPython cannot, and the reset button does it instead
        elif now > self._mounting_until:
            self._mounting_until = 0

    def take(self, size: int) -> int:
        """Get ready to write a file of `size` bytes. Returns how many of them were there."""
        if self._mounting_until:
            raise Refused(_LENT)
        if self._held:
            return size
        try:
            storage.remount("/", False)
        except RuntimeError:
            raise Refused(_LENT)
        self._reopen()
        found = self._file.seek(0, 2) if self._file else 0
        room = os.statvfs("/")
        if room[0] * room[4] < size - found:
            raise Refused(FULL)
        # Opening to append makes a missing file, and can never empty one that is there.
        if not found:
            open("/" + FILE, "ab").close()
        file = open("/" + FILE, "r+b", 0)
        if found < size:
            file.seek(size - BLOCK)
            file.write(bytes(BLOCK))
            file.flush()
        if self._file:
            self._file.close()
        self._file, self._held = file, True
        return found

    def read(self, offset: int, size: int) -> bytes:
        """Fewer bytes than `size` where the file ends."""
        if not self._file:
            return b""
        self._file.seek(offset)
        return self._file.read(size)

    def write(self, offset: int, block: bytes | bytearray) -> None:
        if not (self._held and self._file):
            raise Refused(_LENT)
        self._file.seek(offset)
        self._file.write(block)

    def sync(self) -> None:
        os.sync()
