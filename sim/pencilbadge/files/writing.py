"""Writes a command's output files, so that a failure never spoils a file that was there."""

import errno
import os
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards `path` holds all of `data`, or else what it held before. Makes its folder too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe, such as /dev/stdout, cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:  # it may name the temporary file, or no file
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = path.with_name(f".pencilbadge-{os.getpid()}.part")
    try:
        temporary.write_bytes(data)
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
