"""The rare work on the hardware for saving: a new save file, and a restart that loses nothing."""

from __future__ import annotations

import os
import struct
import time
from binascii import crc32

import microcontroller
import supervisor

from pencil.badge.disk import LENT, Disk, nvm, remount
from pencil.core.game import Refused
from pencil.store import Store
from pencil.store.slots import BLOCK, FILE, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_NEW = "pencilbadge.new"
# In `nvm`: a mark, whether boot.py is to prepare the save file, whether anything is carried, and
# the size and CRC of that.
_HEADER, _HEAD = "<2sBBHI", 10
CARRIES = len(nvm) - _HEAD
_CHUNK = 1024  # each assignment erases all of `nvm`, but the heap may have no larger gap

_failed: int | None = None  # the errno of work on the FAT that went wrong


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


def _change_the_fat(disk: Disk, work: Callable[[], None]) -> None:
    """Do `work` with the drive kept from computers, and then share it again."""
    global _failed
    disk.require_intact()
    if _failed:
        # Version 10 takes the drive from a computer at each remount, so retries would hide it.
        raise OSError(_failed)
    if not remount(False):
        raise Refused(LENT)
    try:
        work()
    except OSError as error:
        _failed = error.errno
        raise
    finally:
        disk.close()
        disk.open()
        remount(True)


def extend(disk: Disk) -> None:
    """Make the save file, or bring a short one to its full size."""

    def work() -> None:
        # Opening to append makes a missing file, and can never empty one that is there.
        open("/" + FILE, "ab").close()
        with open("/" + FILE, "r+b") as file:
            file.seek(SIZE - BLOCK)
            file.write(bytes(BLOCK))

    _change_the_fat(disk, work)


def renew(disk: Disk, blocks: Iterator[tuple[int, bytes]]) -> None:
    """Make a save file of `blocks`. The old one is only ever renamed."""
    names, room = [name.lower() for name in os.listdir("/")], os.statvfs("/")
    if _NEW not in names and room[0] * room[4] < SIZE:
        raise Refused("The drive is too full to mend the saves.")
    number = 1
    while (kept := f"damaged-{number}.sav") in names:
        number += 1

    def work() -> None:
        with open("/" + _NEW, "wb") as file:
            file.seek(SIZE - BLOCK)
            file.write(bytes(BLOCK))
            for at, block in blocks:
                file.seek(at)
                file.write(block)
        disk.close()  # an open file must not be renamed
        os.rename("/" + FILE, "/" + kept)
        os.rename("/" + _NEW, "/" + FILE)

    _change_the_fat(disk, work)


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
    """0 unless it is whole."""
    size, wanted = struct.unpack(_HEADER, nvm[0:_HEAD])[3:]
    crc = 0
    for at in range(0, min(size, CARRIES), BLOCK):
        crc = crc32(carried(at, min(BLOCK, size - at)), crc)
    return int(size) if crc == wanted else 0


def put_down() -> None:
    nvm[3] = 0


def reset(seconds: float) -> None:
    """A hard reset, which closes no file, after a pause."""
    os.sync()
    time.sleep(seconds)
    microcontroller.reset()


def allow_autoreload() -> None:
    supervisor.runtime.autoreload = True
