"""Installs onto a folder of this computer's, by the rules in `portable.installing`."""

import ctypes
import errno
import functools
import io
import os
import shutil
import struct
import sys
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from tqdm import tqdm

from pencilbadge import InputError
from pencilbadge.portable import installing
from pencilbadge.portable.installing import Plan
from pencilbadge.release import unpacker

PART = "pencilbadge.part"  # a file that is not yet whole
_UNTIL_RESET = b'print("When all three files are copied, eject CIRCUITPY and press reset.")\n'


def _write(path: Path, data: bytes) -> None:
    """Straight through to the device, since people unplug as soon as the command ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


class Folder:
    """An `installing.Drive`."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __str__(self) -> str:
        return str(self.path)

    def read(self, name: str) -> bytes | None:
        return (self.path / name).read_bytes() if self.is_file(name) else None

    def is_file(self, name: str) -> bool:
        return (self.path / name).is_file()

    def is_folder(self, name: str) -> bool:
        return (self.path / name).is_dir()

    def listing(self, folder: str) -> list[str]:
        return os.listdir(self.path / folder)

    def write(self, name: str, data: bytes) -> None:
        _write(self.path / name, data)

    def replace(self, name: str, data: bytes) -> None:
        self.write(PART, data)
        self.move(PART, name)

    def move(self, name: str, to: str) -> None:
        (self.path / to).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).replace(self.path / to)

    def remove(self, name: str) -> None:
        if self.is_folder(name):
            shutil.rmtree(self.path / name)
        else:
            (self.path / name).unlink(missing_ok=True)


def plan(files: Mapping[str, bytes], drive: Path, save_file: bool = False) -> Plan:
    return Plan(files, Folder(drive), save_file)


def _cluster(drive: Path) -> int:
    """The unit in which a drive gives out room."""
    if sys.platform == "win32":
        sectors, size, root = ctypes.c_ulong(), ctypes.c_ulong(), drive.resolve().anchor
        ask = ctypes.windll.kernel32.GetDiskFreeSpaceW
        if not ask(root, ctypes.pointer(sectors), ctypes.pointer(size), None, None):
            raise ctypes.WinError()
        return sectors.value * size.value
    return os.statvfs(drive).f_frsize


def check_room(todo: Plan) -> None:
    """Refuse a drive that cannot take the writes."""
    if not todo.writes:
        return
    assert isinstance(todo.drive, Folder)
    drive = todo.drive.path
    installing.require_room(todo, shutil.disk_usage(drive).free, _cluster(drive))
    # Only a write tells: on Windows, os.access calls every folder writable.
    try:
        (drive / PART).write_bytes(b"")
    except OSError as error:
        if error.errno not in (errno.EROFS, errno.EACCES):
            raise
        raise InputError(f"{drive}: {installing.READ_ONLY}") from None
    (drive / PART).unlink()


def apply(todo: Plan, tell: Callable[[str], object] = lambda line: None) -> None:
    installing.apply(todo, tell, functools.partial(tqdm, unit="file", leave=False, disable=None))


def _packed(files: Mapping[str, bytes]) -> bytes:
    """In the format that `unpacker` describes."""
    names = sorted(files, key=lambda name: (name == "boot.py", name == "code.py", name))
    index = "\n".join(f"{len(files[name])} {name}" for name in names).encode()
    contents = b"".join(files[name] for name in names)
    cuts = range(0, len(contents), unpacker.PIECE)
    pieces = [index, *(contents[at : at + unpacker.PIECE] for at in cuts)]
    streams = [zlib.compress(piece, 9) for piece in pieces]
    body = b"".join(struct.pack("<H", len(stream)) + stream for stream in streams)
    return struct.pack("<I", zlib.crc32(body)) + body


def zipped(files: Mapping[str, bytes], own: Mapping[str, bytes] = {}) -> bytes:
    """Three files to copy by hand, from which the badge unpacks the release at its next reset."""
    entries = {
        unpacker.PACK: _packed({**files, **own, installing.MANIFEST: installing.manifest(files)}),
        "boot.py": Path(unpacker.__file__).read_bytes(),
        "code.py": _UNTIL_RESET,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in entries.items():
            entry = zipfile.ZipInfo(name)  # undated, so that a release is always the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data)  # stored as it is, for the site's installer to read
    return file.getvalue()
