"""The save file, on a drive that a computer may be writing to as well.

A save only overwrites whole blocks inside the file, and leaves the FAT and the directory to the
computer. The file stays open and is never flushed, since `flush` and `close` rewrite the directory,
and a power cut at that moment could wipe the drive. `os.sync` writes out the flash cache alone.

If the computer replaces or deletes the file, the handle that has written to it is dangerous. Using
it could spoil another file, and closing it would put the old file back in the directory. A soft
reload closes every handle, so from then on only a hard reset will do.
"""

from __future__ import annotations

import os
from binascii import crc32

import microcontroller
import storage
import supervisor

from pencil.badge.usb import LENT, remount
from pencil.core.game import Refused
from pencil.store.slots import FILE, FULL, GAP, HEAD, SLOTS, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import FileIO

_LOOK_MS = 1000  # between looks at what a computer has written
_PIECE = 128  # bytes read at once

assert microcontroller.nvm
nvm = microcontroller.nvm  # its layout is in `pencil.badge.restart`


def _code_stamp() -> tuple[float, ...]:
    """The size and times of code.py."""
    try:
        return os.stat("/code.py")[6:]
    except OSError:
        return ()


def _open_to_read() -> FileIO | None:
    try:
        return open("/" + FILE, "rb", 0)
    except OSError:
        return None


def _fingerprint(file: FileIO | None) -> tuple[int, int]:
    """A save file's size, and a CRC of its slots' headers. Its time stamp would tell nothing."""
    if not file:
        return 0, 0
    header, crc = bytearray(HEAD), 0
    for slot in range(SLOTS):
        file.seek(start(slot))
        file.readinto(header)
        crc = crc32(header, crc)
    return file.seek(0, 2), crc


class Disk:
    def __init__(self) -> None:
        # `carrying` is whether `nvm` holds saves that are not yet in the file. `to_unpack` is
        # whether they have yet to be handed to the store.
        self.carrying = self.to_unpack = nvm[0:2] == b"PB" and nvm[3] == 1
        # Whether the badge has already restarted in order to save. That is tried only once.
        self.restarted = self.carrying and nvm[2] == 1
        self.replaced = False  # whether a computer has replaced or deleted the save file
        self.new_code = False  # whether it has replaced code.py
        self._reader: FileIO | None = None
        self._writer: FileIO | None = None
        # The save file's fingerprint. It is None until a computer has been plugged in.
        self._known: tuple[int, int] | None = None
        self._code = self._code_seen = _code_stamp()
        self._plugged, self._look_at = False, 0
        self.open()

    def open(self) -> None:
        self._reader = _open_to_read()
        self._remember()

    def close(self) -> None:
        files, self._reader, self._writer = (self._reader, self._writer), None, None
        for file in files:
            if file:
                file.close()

    def _remember(self) -> None:
        self._known = self._known and _fingerprint(self._reader)

    def watch(self, now: int) -> None:
        """See what a computer has written."""
        was_plugged, self._plugged = self._plugged, supervisor.runtime.usb_connected
        if self._plugged != was_plugged or (self._plugged and now >= self._look_at):
            self._look_at = now + _LOOK_MS
            before, self._code_seen = self._code_seen, _code_stamp()
            # Wait until code.py has stopped changing, since it may be only half copied.
            self.new_code = before == self._code_seen != self._code
            self._known = self._known or _fingerprint(self._reader)
            self._intact()

    def _intact(self) -> bool:
        """Whether the directory still leads to the file that is open."""
        if self._known and not self.replaced:
            file = _open_to_read()
            try:
                self.replaced = _fingerprint(file) != self._known
                if not self.replaced:
                    # Read from the new handle, since an identical copy may have replaced the file
                    # elsewhere on the drive.
                    file, self._reader = self._reader, file
                if self._writer and not self.replaced:
                    # Reading follows the FAT, and fails on the freed clusters of a replaced file.
                    # Seeking with this handle could allocate clusters instead.
                    piece = bytearray(_PIECE)
                    self._writer.seek(0)
                    for _ in range(GAP // _PIECE + 1):
                        self._writer.readinto(piece)
                    self.replaced = piece != self.read(GAP, _PIECE)
            except OSError:
                self.replaced = True
            if file:
                file.close()
        return not self.replaced

    def require_intact(self) -> None:
        if not self._intact():
            raise Refused("A computer has changed the saves.")

    def before_exit(self) -> None:
        """Call before code.py ends, which closes its files."""
        if not self._intact():
            microcontroller.reset()

    def renew(self, blocks: Iterator[tuple[int, bytes]]) -> None:
        """Replace the save file with one made of these blocks. The old one is only renamed."""
        from pencil.badge.save_file import renew

        renew(self, blocks)

    def take(self, size: int) -> int:
        """Get ready to write a file of `size` bytes. Returns how many of them were there."""
        self.require_intact()
        found = self._reader.seek(0, 2) if self._reader else 0
        if found < size:
            room = os.statvfs("/")
            if room[0] * room[4] < size - found:
                raise Refused(FULL)
            from pencil.badge.save_file import extend

            extend(self)
        elif storage.getmount("/").readonly and not remount(True):  # boot.py has not run yet
            raise Refused(LENT)
        return found

    def read(self, offset: int, size: int) -> bytes:
        """Fewer bytes than `size` where the file ends."""
        if not self._reader:
            return b""
        self._reader.seek(offset)
        return self._reader.read(size)

    def write(self, offset: int, block: bytes | bytearray) -> None:
        # Headers lie at these offsets, and a save pauses only before one of them.
        boundary = offset % GAP == 0
        if boundary:
            self.require_intact()
        self._writer = self._writer or open("/" + FILE, "r+b", 0)
        self._writer.seek(offset)
        self._writer.write(block)
        if boundary:
            self._remember()

    def sync(self) -> None:
        os.sync()
        self._remember()  # worn flash may not hold what was written
