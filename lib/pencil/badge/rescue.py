"""The rare work on the hardware for saving: a new save file, and a restart that loses nothing."""

from __future__ import annotations

import os
import struct
from binascii import crc32

import microcontroller
import supervisor

from pencil.badge.disk import nvm
from pencil.core.game import Refused
from pencil.store.slots import BLOCK, FILE, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.badge.disk import Disk

_NEW = "/pencilbadge.new"
# In `nvm`: a mark, the count that boot.py reads, whether anything is carried, its size and CRC.
_HEADER, _HEAD = "<2sBBHI", 10
CARRIES = len(nvm) - _HEAD
_CHUNK = 1024  # each assignment erases all of `nvm`, but the heap may have no larger gap


def renew(disk: Disk, blocks: Iterator[tuple[int, bytes]]) -> Iterator[bool]:
    """Make a save file of `blocks`. The old one is only ever renamed."""
    disk.claim()
    names = os.listdir("/")
    if _NEW[1:] in names:
        os.remove(_NEW)
    room = os.statvfs("/")
    if room[0] * room[4] < SIZE:
        raise Refused("The drive is too full to mend the saves.")
    file = disk.spare = open(_NEW, "wb", 0)
    file.seek(SIZE - BLOCK)
    file.write(bytes(BLOCK))
    for at, block in blocks:
        yield True
        if disk.spare is not file:
            raise Refused("A computer was plugged in.")
        file.seek(at)
        file.write(block)
    disk.reopen()
    number, names = 1, [name.lower() for name in names]
    while (kept := f"damaged-{number}.sav") in names:
        number += 1
    os.rename("/" + FILE, "/" + kept)
    os.rename(_NEW, "/" + FILE)
    disk.reopen()


def carry(pieces: Iterator[bytes | bytearray], count: int) -> None:
    """Leave `pieces` for the next start, and `count` for boot.py."""
    at, crc, held = _HEAD, 0, bytearray()
    for piece in pieces:
        held.extend(piece)
        crc = crc32(piece, crc)
        if len(held) >= _CHUNK:
            nvm[at : at + len(held)] = held
            at, held = at + len(held), bytearray()
    if held:
        nvm[at : at + len(held)] = held
    nvm[0:_HEAD] = struct.pack(_HEADER, b"PB", count, 1, at + len(held) - _HEAD, crc)


def carried(at: int, size: int) -> bytes:
    return bytes(nvm[_HEAD + at : _HEAD + at + size])


def carried_size() -> int:
    """0 unless it is whole."""
    size, wanted = struct.unpack(_HEADER, nvm[0:_HEAD])[3:]
    crc = 0
    for at in range(0, min(size, CARRIES), BLOCK):
        crc = crc32(carried(at, min(BLOCK, size - at)), crc)
    return int(size) if crc == wanted else 0


def put_down() -> None:
    nvm[3] = 0


def reset() -> None:
    os.sync()
    microcontroller.reset()


def reload() -> None:
    """The computer may have more to write, so it may restart whatever runs next."""
    supervisor.runtime.autoreload = True
    supervisor.reload()
