"""A restart that loses nothing: work is carried through it in `nvm`.

That holds 8 KB, or 4 KB on an RP2040. The settings go first, and then the newest documents that
fit. A restart erases it twice, and twice more for each KB. Ordinary play never writes to it.
"""

from __future__ import annotations

import os
import struct
import time
from binascii import crc32

import microcontroller
import supervisor

from pencil.badge.disk import Disk, nvm
from pencil.core.game import Refused
from pencil.store import Store
from pencil.store.slots import BLOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# In `nvm`: a mark, whether boot.py is to prepare the save file, whether anything is carried, and
# the size and CRC of that.
_HEADER, _HEAD = "<2sBBHI", 10
CARRIES = len(nvm) - _HEAD
# Each write erases all of `nvm`, so writes should be few, but the heap may have no gap for a larger
# piece.
_CHUNK = 512


def prepare_save_file() -> None:
    """For boot.py: make the file, or mend it."""
    disk = Disk()
    store = Store(disk)
    try:
        if store.slots.odd:
            from pencil.store.damage import mend

            for _ in mend(store):
                pass
        if not store.slots.newer:
            store.slots.take()
    except (Refused, OSError):
        pass  # code.py meets the same trouble, and can tell the player
    disk.close()


def carry(pieces: Iterator[bytes | bytearray], to_save: bool) -> None:
    """Leave `pieces` for the next start. With `to_save`, boot.py prepares the save file first."""
    at, crc, held = _HEAD, 0, bytearray()
    for piece in pieces:
        held.extend(piece)
        crc = crc32(piece, crc)
        if len(held) >= _CHUNK:
            nvm[at : at + len(held)] = held
            at, held = at + len(held), bytearray()
    if held:
        nvm[at : at + len(held)] = held
    nvm[0:_HEAD] = struct.pack(_HEADER, b"PB", int(to_save), 1, at + len(held) - _HEAD, crc)


def carried(at: int, size: int) -> bytes:
    return bytes(nvm[_HEAD + at : _HEAD + at + size])


def carried_size() -> int:
    """The size of what was carried through the restart, or 0 if it fails its CRC."""
    size, wanted = struct.unpack(_HEADER, nvm[0:_HEAD])[3:]
    crc = 0
    for at in range(0, min(size, CARRIES), BLOCK):
        crc = crc32(carried(at, min(BLOCK, size - at)), crc)
    return int(size) if crc == wanted else 0


def drop_carried() -> None:
    nvm[3] = 0


def reset(seconds: float) -> None:
    """A hard reset, which closes no file, after a pause."""
    os.sync()
    time.sleep(seconds)
    microcontroller.reset()


def allow_autoreload() -> None:
    supervisor.runtime.autoreload = True
