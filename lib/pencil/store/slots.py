"""The save file: slots that each hold one whole document or nothing. See docs/formats/saves.md.

A document has a key, a serial number and some parts. It is never changed in place. A newer one goes
into a slot that nobody needs, so a power cut can spoil only the slot that was being written.
"""

from __future__ import annotations

import struct
from binascii import crc32

from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol, TypeAlias

    from pencil.core.match import Sliceable

    class Medium(Protocol):
        """The file. `pencil.badge.disk.Disk` is the real one, and explains the methods."""

        def watch(self, now: int) -> None: ...
        def take(self, size: int) -> int: ...
        def read(self, offset: int, size: int) -> bytes: ...
        def write(self, offset: int, block: bytes | bytearray) -> None: ...
        def sync(self) -> None: ...
        def renew(self, blocks: Iterator[tuple[int, bytes]]) -> None: ...

    Part: TypeAlias = "Sliceable"

FILE = "pencilbadge.sav"
FORMAT = 1
BLOCK = 512
# Flash is erased 4 KB at a time, at an unknown alignment. With that much unused on both sides of a
# slot, erasing it touches no other slot and no other file.
GAP = 4096
ROOM = 12 * 1024
SLOTS = 32
SIZE = GAP + SLOTS * (ROOM + GAP)
HEAD = 40  # bytes of header

FULL = "The drive is full."
NEWER = "The saves are from a newer Pencilbadge."

_PIECE = 128  # bytes handled at once, since the heap may have no larger gap
MAGIC = b"PBSV"
HEADER = "<4sHHI24s"  # magic, format, length, serial, key; its CRC follows


def start(slot: int) -> int:
    return GAP + slot * (ROOM + GAP)


def length(sizes: list[int]) -> int:
    """Of a document whose parts have these sizes."""
    return HEAD + 2 * len(sizes) + sum(sizes) + 4


def _pieces(header: bytes, parts: list[Part], sizes: list[int]) -> Iterator[bytes | bytearray]:
    """A document, and the zeros that fill its last block."""
    crc = crc32(header)
    yield header + struct.pack("<I", crc)
    for part, size in zip(parts, sizes):
        for cut in range(-_PIECE, size, _PIECE):
            piece = struct.pack("<H", size) if cut < 0 else part[cut : min(cut + _PIECE, size)]
            crc = crc32(piece, crc)
            yield piece
    yield struct.pack("<I", crc)
    for left in range(-length(sizes) % BLOCK, 0, -_PIECE):
        yield bytes(min(left, _PIECE))


class Slots:
    def __init__(self, disk: Medium) -> None:
        self.disk = disk
        self.newer = False  # whether a later release has written to the file
        # By slot. The key is "" unless the slot is whole.
        self.keys = [""] * SLOTS
        self.serials = [0] * SLOTS
        self._block = bytearray(BLOCK)
        self.scan()
        # Whether the file is worth a closer look: see `pencil.store.damage`.
        used = SLOTS - self.keys.count("")
        self.odd = not self.newer and (
            "" in self.keys[:used]
            or any(any(disk.read(start(slot), HEAD)) for slot in range(used, min(used + 2, SLOTS)))
            or len(disk.read(SIZE - 1, 2)) != len(disk.read(0, 1))
        )

    def scan(self) -> None:
        self.newer = False
        for slot in range(SLOTS):
            self._inspect(slot)
        if self.newer:
            self.keys = [""] * SLOTS

    def take(self) -> None:
        """Get ready to write, making the file if it is missing."""
        disk = self.disk
        found = disk.take(SIZE)
        if found < SIZE:
            # A new stretch of file shows whatever a deleted one left there.
            for at in map(start, range(SLOTS)):
                left = disk.read(at, HEAD)
                if at >= found and (left[:1] == b"P" or (at == start(1) and any(left))):
                    disk.write(at, bytes(BLOCK))
            self.scan()

    def _inspect(self, slot: int) -> None:
        self.keys[slot], self.serials[slot] = "", 0
        read, at = self.disk.read, start(slot)
        try:
            header = read(at, HEAD)
            # The header's own CRC keeps a damaged slot from passing for a newer format.
            if header[:4] != MAGIC or header[36:] != struct.pack("<I", crc32(header[:36])):
                return
            _, version, size, self.serials[slot], key = struct.unpack(HEADER, header[:36])
            self.newer |= version > FORMAT
            # Not over the header's CRC: any header and its CRC together come to the same sum.
            crc, end = crc32(header[:36]), at + size - 4
            for offset in range(at + HEAD, end, _PIECE):
                crc = crc32(read(offset, min(_PIECE, end - offset)), crc)
            if read(end, 4) == struct.pack("<I", crc):
                self.keys[slot] = key.rstrip(b"\0").decode()
        except (OSError, UnicodeError):
            pass

    def versions(self, key: str) -> list[int]:
        """The serials of the whole documents with this key, oldest first."""
        return sorted([self.serials[slot] for slot in range(SLOTS) if self.keys[slot] == key])

    def first_part(self, key: str) -> bytes:
        """Of the newest document with this key, if there is one."""
        for serial in self.versions(key)[-1:]:
            at = start(list(zip(self.keys, self.serials)).index((key, serial))) + HEAD
            return self.disk.read(at + 2, struct.unpack("<H", self.disk.read(at, 2))[0])
        return b""

    def free(self, pinned: list[int]) -> int:
        """The slot that has been out of use longest, which spreads the wear; or -1."""
        seen, free, spare = [], -1, -1
        for serial, slot in sorted(zip(self.serials, range(SLOTS)), reverse=True):
            key = self.keys[slot]
            seen.append(key)
            # The store's own documents change seldom, so they keep a spare against decay.
            if not key or (serial not in pinned and seen.count(key) > 1 + (key[0] == ".")):
                free = slot
            elif serial not in pinned and seen.count(key) > 1:
                spare = slot
        return spare if free < 0 else free

    def write(
        self, key: str, serial: int, parts: list[Part], sizes: list[int], pinned: list[int]
    ) -> Iterator[bool]:
        """Put the first `sizes` bytes of `parts` on flash, in steps of at most one erase.

        It spares the newest document of each key, and those whose serials are `pinned`.
        """
        yield True
        disk, slot = self.disk, self.free(pinned)
        if slot < 0:
            raise Refused(FULL)
        self.keys[slot], self.serials[slot] = "", serial
        yield True
        header = struct.pack(HEADER, MAGIC, FORMAT, length(sizes), serial, key.encode())
        block, used, at = self._block, 0, start(slot)
        for piece in _pieces(header, parts, sizes):
            fits = min(len(piece), BLOCK - used)
            block[used : used + fits] = piece[:fits]
            used += fits
            if used == BLOCK:
                disk.write(at, block)
                used, at = len(piece) - fits, at + BLOCK
                block[:used] = piece[fits:]
                if at % GAP == 0:
                    yield True
        yield True
        disk.sync()
        self._inspect(slot)
        if self.keys[slot] != key:
            self.serials[slot] = serial  # a worn slot goes to the back of the queue
            raise OSError(5)
