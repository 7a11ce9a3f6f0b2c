"""The save file, and who may write to the drive: a computer that wants it, or else the badge.

The file stays open and is never flushed, since `flush` and `close` rewrite the directory, and a
power cut at that moment could wipe the drive. `os.sync` writes out the flash cache alone.
"""

from __future__ import annotations

import os

import microcontroller
import storage
import supervisor

from pencil.core.game import Refused
from pencil.store.slots import BLOCK, FILE, FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import FileIO

LENT = "A computer has the drive. Eject it to save."
PULLED = "The drive was not ejected."  # or else the computer is asleep, which looks the same
# A computer locks the drive by mounting it, and must be given time to get that far.
_MOUNTING_MS = 30_000
_LOOK_MS = 1000  # between looks at what a computer has written

assert microcontroller.nvm
nvm = microcontroller.nvm  # its layout is in `pencil.badge.rescue`


def _ours() -> bool:
    return not storage.getmount("/").readonly


def _stamp() -> list[object]:
    """The sizes and times of the files that cannot be changed under a running program."""
    found: list[object] = []
    for path in ("/code.py", "/" + FILE):
        try:
            facts = os.stat(path)
            found += [facts[6], facts[8]]
        except OSError:
            pass
    return found


class Disk:
    def __init__(self) -> None:
        supervisor.runtime.autoreload = False  # any write by a computer would end the match
        marked = nvm[0:2] == b"PB"
        self.hidden = marked and nvm[2] == 1  # whether boot.py has kept the drive from computers
        self.carrying = marked and nvm[3] == 1  # whether unsaved work came through a restart
        self.changed = False  # whether a computer has replaced the firmware or the saves
        self.spare: FileIO | None = None  # a new save file, while it is being made
        self._file: FileIO | None = None
        self._held = False  # whether the file is open for writing
        # After a soft reload, an ejected drive stays ejected.
        self._plugged = supervisor.runtime.usb_connected and _ours()
        self._mounting_until = 0  # or 0, if no computer has lately been plugged in
        self._look_at = 0
        self.reopen()

    def reopen(self) -> None:
        """Close what is open for writing."""
        files, self._file, self.spare, self._held = (self._file, self.spare), None, None, False
        try:
            for file in files:
                if file:
                    file.close()
            self._file = open("/" + FILE, "rb", 0)
        except OSError:
            pass  # nothing has been saved yet
        self._known = self._seen = _stamp()

    def watch(self, now: int) -> None:
        """Hand the drive to a computer as soon as one is plugged in, and see what it writes."""
        if supervisor.runtime.usb_connected != self._plugged:
            self._plugged = not self._plugged
            if self._plugged and _ours() and not self.hidden:
                self.reopen()
                try:
                    storage.remount("/", True)
                except RuntimeError:
                    pass  # version 9 cannot, so the badge goes on saving until it is reset
            self._mounting_until = (now + _MOUNTING_MS) * (self._plugged and not _ours())
        elif now > self._mounting_until:
            self._mounting_until = 0
        if now >= self._look_at and (self._plugged or self._seen != self._known) and not _ours():
            self._look_at, before, self._seen = now + _LOOK_MS, self._seen, _stamp()
            self.changed = before == self._seen != self._known

    def claim(self) -> None:
        """Make the drive the badge's to write to."""
        if _ours():
            return
        self._seen = _stamp()
        if self._mounting_until or self._seen != self._known:
            raise Refused(LENT)
        try:
            storage.remount("/", False)
        except RuntimeError:
            raise Refused(LENT if self._plugged else PULLED)

    def renew(self, blocks: Iterator[tuple[int, bytes]]) -> Iterator[bool]:
        """Put a file of these blocks in this one's place, in steps, and keep this one."""
        from pencil.badge.rescue import renew

        return renew(self, blocks)

    def take(self, size: int) -> int:
        """Get ready to write a file of `size` bytes. Returns how many of them were there."""
        if self._held:
            return size
        self.claim()
        self.reopen()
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
            raise Refused(LENT)
        self._file.seek(offset)
        self._file.write(block)

    def sync(self) -> None:
        os.sync()
