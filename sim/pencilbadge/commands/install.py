"""`pencilbadge install`: find the badge, check that it is one, and copy the firmware onto it."""

import argparse
import functools
import glob
import os
import string
import sys
from pathlib import Path

from pencil import VERSION
from pencilbadge import InputError
from pencilbadge.portable.installing import BOOT_OUT, BOOTLOADER, FINISH, recognise
from pencilbadge.release import build, install

# Where each system mounts a USB drive. Any name will do, since owners rename CIRCUITPY.
MOUNTS = {
    "darwin": ["/Volumes/*"],
    "win32": [f"{letter}:/" for letter in string.ascii_uppercase[3:]],
    "linux": ["/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/mnt/chromeos/removable/*"],
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", type=Path, nargs="?", metavar="DRIVE", help="default: the badge that is plugged in"
    )


def identify(drive: Path) -> str:
    """Name the board and CircuitPython behind a drive, or refuse them."""
    if not drive.is_dir():
        raise InputError(f"{drive}: there is no such drive")
    return recognise(install.Folder(drive))[1]


def find(patterns: list[str]) -> Path:
    """The one badge among the drives that match `patterns`."""
    drives = sorted({Path(name).resolve() for pattern in patterns for name in glob.glob(pattern)})
    badges, refusals = [], []
    for drive in drives:
        # os.path takes a drive that we may not read as empty, where pathlib would raise.
        if any(os.path.isfile(drive / name) for name in (BOOT_OUT, BOOTLOADER)):
            try:
                identify(drive)
                badges.append(drive)
            except InputError as refusal:
                refusals.append(refusal)
    if len(badges) > 1:
        raise InputError(f"several badges are plugged in; name one: {', '.join(map(str, badges))}")
    if badges:
        return badges[0]
    if refusals:
        raise refusals[0]
    raise InputError("no badge found; switch it on, use a USB data cable, or name its drive")


def run(arguments: argparse.Namespace) -> None:
    drive = arguments.drive or find(MOUNTS.get(sys.platform, MOUNTS["linux"]))
    board = identify(drive)
    todo = install.plan(build.drive_files(), drive, save_file=True)
    install.check_room(todo)
    print(f"Installing Pencilbadge {VERSION} on a {board}.", flush=True)
    try:
        install.apply(todo, functools.partial(print, flush=True))
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{drive}: the install was cut short ({cause}); run it again") from None
    if todo.writes:
        print(FINISH)
