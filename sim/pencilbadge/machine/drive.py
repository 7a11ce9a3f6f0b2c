"""CIRCUITPY: a folder of the host, with the firmware's files laid over it from their sources.

It notes as `faults` whatever would damage a real drive that the badge shares with a computer.

That is creating, extending, renaming or removing a file while the computer may write, and using or
closing a handle that was opened for writing after the computer has replaced or deleted its file. A
soft reload closes every handle, and a reset closes none.
"""

import errno
import io
import os
import posixpath
import stat
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import IO, Any, Protocol

from pencilbadge.machine.native import module

BLOCK, CLUSTER = 512, 1024


def failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))


class _File(io.FileIO):
    """Unbuffered, so that nothing is left to be written after the power has gone."""

    drive: "Drive"
    place: Path
    modified = False
    orphaned = False  # whether a computer has replaced or deleted it, and so freed its clusters

    def orphan(self) -> None:
        """Go on with a private copy, as the freed clusters keep their contents for a while."""
        with tempfile.TemporaryFile(buffering=0) as copy:
            copy.write(self.place.read_bytes())
            copy.seek(self.tell())
            os.dup2(copy.fileno(), self.fileno(), inheritable=False)
        self.orphaned = True

    def _misuse(self, deed: str) -> None:
        if self.orphaned:
            self.drive.faults.append(f"it {deed} {self.place.name}, which a computer has replaced")

    def _follow_the_fat(self, size: int) -> None:
        """A handle for reading has its own map of the clusters. One for writing has not."""
        if self.orphaned and self.writable() and not 0 <= size <= CLUSTER - self.tell():
            raise failure(errno.EIO)

    def read(self, size: int | None = -1) -> bytes:
        self._follow_the_fat(-1 if size is None else size)
        return super().read(size)

    def readinto(self, buffer: Any) -> int:
        self._follow_the_fat(len(buffer))
        return super().readinto(buffer)

    def seek(self, offset: int, whence: int = 0) -> int:
        """With a handle for writing, FatFs allocates any cluster that is missing on the way."""
        at = super().seek(offset, whence)
        if self.writable() and at > CLUSTER:
            self._misuse("seeks in")
        if self.writable() and at > os.fstat(self.fileno()).st_size:
            self.drive.change_fat("extends", self.place)
        return at

    def write(self, data: Any) -> int:
        if not self.writable():
            raise failure(errno.EACCES)
        self._misuse("writes to")
        data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
        growth = self.tell() + len(data) - os.fstat(self.fileno()).st_size
        if growth > 0 and growth > self.drive.free():
            raise failure(errno.ENOSPC)
        if growth > 0:
            self.drive.change_fat("extends", self.place)
        self.modified = self.drive.cached = True
        return super().write(data)

    def flush(self) -> None:
        """Closing comes here too. It rewrites the directory entry of a file that was written."""
        if self.modified:
            self._misuse("closes")
            self.drive.table_writes += 1
        self.modified = False


class Host(Protocol):
    """The computer that the drive may be shared with."""

    @property
    def attached(self) -> bool: ...

    def forget(self) -> None: ...


class Drive:
    host: Host

    def __init__(self, folder: Path, firmware: Mapping[str, Path], capacity: int) -> None:
        self.folder, self.capacity = folder, capacity
        self.readonly = True  # to the firmware
        self.shared = False  # the firmware has let both sides write at once
        self.table_writes = 0  # how often the FAT or a directory would have been rewritten
        self.faults: list[str] = []
        self.cached = False  # whether anything has been written since the last sync
        self.erases = 0  # the least number of sectors that syncs would have erased
        self._files: weakref.WeakSet[_File] = weakref.WeakSet()
        self.set_firmware(firmware)

    @property
    def computer_may_write(self) -> bool:
        """Whether a computer would be let write."""
        return self.readonly or self.shared

    def receive(self, path: str, data: bytes) -> None:
        """A computer writes a file, which then stands in place of any of the firmware's."""
        name = self._name(path)
        self._firmware.pop(name, None)
        self.lose(name)
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)

    def lose(self, path: str) -> None:
        """A computer deletes a file, if it is there."""
        place = self.folder / self._name(path)
        for file in self._handles(place):
            file.orphan()
        place.unlink(missing_ok=True)

    def _handles(self, place: Path) -> list[_File]:
        return [f for f in self._files if f.place == place and not (f.closed or f.orphaned)]

    def change_fat(self, deed: str, place: Path) -> None:
        """A computer works from its own copy of the FAT and the directories."""
        self.table_writes += 1
        if self.host.attached:
            self.faults.append(f"it {deed} {place.name} while a computer has the drive")

    def set_firmware(self, firmware: Mapping[str, Path]) -> None:
        """Put these files over the folder: path on the drive -> path here."""
        self._firmware = dict(firmware)
        self._listings: dict[str, set[str]] = {"": set()}
        for name in firmware:
            while name:
                name, entry = posixpath.split(name)
                self._listings.setdefault(name, set()).add(entry)

    def close_files(self) -> None:
        for file in list(self._files):
            file.close()

    def cut_power(self) -> None:
        for file in self._files:
            file.modified = False  # the device closes nothing
        self.close_files()
        self.readonly, self.shared = True, False
        self.host.forget()

    def free(self) -> int:
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return max(0, self.capacity - sum(-(-p.stat().st_size // BLOCK) * BLOCK for p in paths))

    @staticmethod
    def _name(path: str) -> str:
        return posixpath.normpath("/" + path.replace("\\", "/")).lstrip("/")

    def locate(self, path: str) -> Path:
        """Where a file of the drive is, or would be, on the host."""
        name = self._name(path)
        return self._firmware.get(name) or self.folder / name

    def is_folder(self, path: str) -> bool:
        return self._name(path) in self._listings or self.locate(path).is_dir()

    def _writable(self, path: str) -> Path:
        name = self._name(path)
        if self.readonly or name in self._firmware:
            raise failure(errno.EROFS)
        if posixpath.dirname(name) in self._listings:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def open(self, path: str, mode: str = "r", buffering: int = -1, encoding: str = "") -> IO[Any]:
        if self.is_folder(path):
            raise failure(errno.ENOENT)
        place = self._writable(path) if set(mode) & set("wax+") else self.locate(path)
        if "w" in mode or ("r" not in mode and not place.exists()):
            self.change_fat("creates", place)
        file = _File(place, mode.replace("t", ""))
        file.drive, file.place = self, place
        self._files.add(file)
        if "b" in mode:
            return file
        return io.TextIOWrapper(file, "utf-8", newline="\n", write_through=True)

    def listdir(self, path: str = "") -> list[str]:
        if not self.is_folder(path):
            raise failure(errno.ENOENT)
        place = self.locate(path)
        own = os.listdir(place) if place.is_dir() else []
        return sorted({*own, *self._listings.get(self._name(path), ())})

    def stat(self, path: str) -> tuple[int, ...]:
        if self.is_folder(path):
            return stat.S_IFDIR, 0, 0, 0, 0, 0, 0, 0, 0, 0
        found = self.locate(path).stat()
        return stat.S_IFREG, 0, 0, 0, 0, 0, found.st_size, *[int(found.st_mtime)] * 3

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = self.free() // BLOCK
        return BLOCK, BLOCK, self.capacity // BLOCK, free, free, 0, 0, 0, 0, 255

    def mkdir(self, path: str) -> None:
        place = self._writable(path)
        if self.is_folder(path):
            raise failure(errno.EEXIST)
        self.change_fat("creates", place)
        place.mkdir()

    def _movable(self, deed: str, path: str) -> Path:
        """Windows refuses to rename or remove an open file, and on the device that can spoil it."""
        place = self._writable(path)
        if self._handles(place):
            raise failure(errno.EACCES)
        self.change_fat(deed, place)
        return place

    def remove(self, path: str) -> None:
        self._movable("removes", path).unlink()

    def rmdir(self, path: str) -> None:
        self._movable("removes", path).rmdir()

    def rename(self, old: str, new: str) -> None:
        self._movable("renames", old).replace(self._movable("replaces", new))

    def sync(self) -> None:
        """Writes reach the folder at once. `saves.flash` models the cache and its erases."""
        self.erases += self.cached
        self.cached = False

    def module(self, **more: object) -> ModuleType:
        calls = ("listdir", "stat", "statvfs", "mkdir", "remove", "rmdir", "rename", "sync")
        return module("os", sep="/", **{name: getattr(self, name) for name in calls}, **more)
