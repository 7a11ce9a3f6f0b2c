"""The folders that stand for simulated badges' drives, and reading from a real one."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from pencilbadge import InputError, among_sources

# The firmware saves a change about a second after it, so a badge is given this long to finish.
SAVING_MS = 2000


def folders(chosen: Path | None, badges: int) -> list[Path]:
    if chosen and badges == 1:
        return [chosen]
    home = chosen or platformdirs.user_data_path("pencilbadge", appauthor=False)
    return [home / f"badge-{number}" for number in range(1, badges + 1)]


def fresh_bytes(path: Path, most: int = -1) -> bytes:
    """A badge saves while it is plugged in, so the computer's cached copy may be old."""
    with path.open("rb") as file:
        if sys.platform == "linux":
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return file.read(most)


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Make the folder, and keep other simulators out: two would spoil each other's saves."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a drive needs a folder")
    if among_sources(folder):
        raise InputError(f"{folder}: the firmware's sources are here; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as cleanup:
        if sys.platform != "win32":  # which cannot lock a folder
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            cleanup.callback(os.close, handle)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"{folder}: another simulator has this drive; stop it, or give another --drive"
                ) from None
        yield folder
