"""`pencilbadge install`: find the badge, check that it is one, and copy the firmware onto it."""

import argparse
import functools
import glob
import os
import string
import sys
from collections.abc import Callable
from pathlib import Path

from pencil import VERSION
from pencilbadge import InputError
from pencilbadge.commands import say
from pencilbadge.portable.installing import BOOT_OUT, BOOTLOADER, FINISH, recognise, suited
from pencilbadge.release import build, class_set, install
from pencilbadge.release.turnover import Turnover, backup_folder

# Where each system mounts a USB drive. Any name will do, since owners rename CIRCUITPY.
MOUNTS = {
    "darwin": ["/Volumes/*"],
    "win32": [f"{letter}:/" for letter in string.ascii_uppercase[3:]],
    "linux": ["/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/mnt/chromeos/removable/*"],
}


def configure(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "drive", type=Path, nargs="?", metavar="DRIVE", help="default: the badge that is plugged in"
    )
    which.add_argument("--all", action="store_true", help="every badge that is plugged in")
    for kind, what in (("words", "word lists"), ("tracks", "tracks")):
        parser.add_argument(
            f"--{kind}",
            type=Path,
            nargs="+",
            action="extend",
            default=[],
            metavar="PATH",
            help=f"{what} to check and copy too: files, or folders of them",
        )
    add = parser.add_argument
    add("--roster", type=Path, metavar="FILE", help="the names of the class, to check and copy too")
    add("--replace", action="store_true", help="remove the word lists or tracks that are not given")
    add("--clear", action="store_true", help="remove the last class's roster and all its work")
    add("--yes", action="store_true", help="do not ask before removing")
    add("--backup", type=Path, metavar="DIR", help="for what is removed; default: in Documents")


def identify(drive: Path) -> str:
    """Name the board and CircuitPython behind a drive, or refuse them."""
    if not drive.is_dir():
        raise InputError(f"{drive}: there is no such drive")
    return recognise(install.Folder(drive))[1]


def mounts() -> list[str]:
    return MOUNTS.get(sys.platform, MOUNTS["linux"])


def plugged_in(patterns: list[str]) -> list[Path]:
    """The drives that match `patterns` and are a board's, whether or not it is a badge."""
    drives = sorted({Path(name).resolve() for pattern in patterns for name in glob.glob(pattern)})
    # os.path takes a drive that we may not read as empty, where pathlib would raise.
    found = [d for d in drives if any(os.path.isfile(d / name) for name in (BOOT_OUT, BOOTLOADER))]
    if not found:
        raise InputError("no badge found; switch it on, use a USB data cable, or name its drive")
    return found


def find(patterns: list[str]) -> Path:
    """The one badge among the drives that match `patterns`."""
    badges, refusals = [], []
    for drive in plugged_in(patterns):
        try:
            identify(drive)
            badges.append(drive)
        except InputError as refusal:
            refusals.append(refusal)
    if len(badges) > 1:
        names = ", ".join(map(str, badges))
        raise InputError(f"several badges are plugged in; name one, or give --all: {names}")
    if not badges:
        raise refusals[0]
    return badges[0]


def _install(drive: Path, release: Callable[[], dict[str, bytes]], own: dict[str, bytes]) -> bool:
    """Returns whether anything was written."""
    board = identify(drive)
    files, remark = suited(recognise(install.Folder(drive))[0], release(), own)
    todo = install.plan(files, drive, save_file=True)
    class_set.add(todo, own)
    install.check_room(todo)
    say(f"Installing Pencilbadge {VERSION} on a {board}.")
    if remark:
        say(remark)
    try:
        install.apply(todo, say)
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{drive}: the install was cut short ({cause}); run it again") from None
    return bool(todo.writes)


def _agreed(question: str) -> bool:
    print(question + " [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _turnover(drive: Path, own: dict[str, bytes], arguments: argparse.Namespace) -> Turnover:
    given = [kind for kind in ("words", "tracks") if getattr(arguments, kind)]
    return Turnover(drive, own, arguments.clear, given if arguments.replace else [])


def _ask_to_remove(
    drives: list[Path], own: dict[str, bytes], arguments: argparse.Namespace
) -> dict[Path, Path]:
    """Say what would go, and ask once. Returns a backup's folder for each drive that loses any."""
    folder, backups = backup_folder(arguments.backup), {}
    for number, drive in enumerate(drives, 1):
        try:
            identify(drive)
        except (InputError, OSError):
            continue  # it is named when its turn comes
        if lines := _turnover(drive, own, arguments).describe():
            say(f"From badge {number}, {drive}, this will go:\n  " + "\n  ".join(lines))
            backups[drive] = folder / f"badge {number}"
    if backups:
        say(f"A copy of it all is first made in {folder}")
        if not (arguments.yes or _agreed("Remove it?")):
            raise InputError("nothing was changed; answer y, or give --yes, to go ahead")
    return backups


def run(arguments: argparse.Namespace) -> int:
    if arguments.replace and not (arguments.words or arguments.tracks):
        raise InputError("--replace needs the new files: give --words or --tracks")
    own = class_set.gather("words", arguments.words, say)
    own |= class_set.gather("tracks", arguments.tracks, say)
    own |= class_set.gather_roster(arguments.roster, say) if arguments.roster else {}
    own |= build.dropped_in()
    release = functools.cache(build.drive_files)
    drives = plugged_in(mounts()) if arguments.all else [arguments.drive or find(mounts())]
    backups = _ask_to_remove(drives, own, arguments)

    def renew(drive: Path) -> bool:
        """Returns whether anything has changed."""
        identify(drive)
        if drive in backups:
            _turnover(drive, own, arguments).apply(backups[drive])
        return _install(drive, release, own) or drive in backups

    if not arguments.all:
        if renew(drives[0]):
            say(FINISH)
        return 0
    failed = []
    for drive in drives:
        try:
            renew(drive)
        except (InputError, OSError) as error:
            cause = f"{drive}: {error.strerror or error}" if isinstance(error, OSError) else error
            say(str(cause), sys.stderr)
            failed.append(str(drive))
    done = f"{len(drives) - len(failed)} of {len(drives)} badges are ready"
    say(f"{done}; not {', '.join(failed)}." if failed else done + ".")
    if len(failed) < len(drives):
        say("Eject each drive, then press its badge's reset button.")
    return bool(failed)
