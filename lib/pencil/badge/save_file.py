"""Makes the save file, or a new one in its place. That is the only work that changes the FAT."""

from __future__ import annotations

import os

from pencil.badge.usb import LENT, remount
from pencil.core.game import Refused
from pencil.store.slots import BLOCK, FILE, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.badge.disk import Disk

_NEW = "pencilbadge.new"

_failed: int | None = None  # the errno of work on the FAT that went wrong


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
