"""Takes the last class's work or last week's lists off a badge, after copying them to a backup."""

import datetime
import itertools
import os
from collections.abc import Collection, Mapping
from pathlib import Path

import platformdirs

from pencil.runtime.power import SETTINGS
from pencil.store import players, slots
from pencil.store.clearing import clear
from pencil.text import files
from pencilbadge import InputError
from pencilbadge.files.drives import fresh_bytes
from pencilbadge.files.writing import write_whole
from pencilbadge.portable.installing import BACKUP
from pencilbadge.portable.save_copy import open_copy

_MOST_NAMED = 12


def backup_folder(parent: Path | None) -> Path:
    """One that does not exist yet, named for the time."""
    parent = parent or platformdirs.user_documents_path() / "Pencilbadge backups"
    now = datetime.datetime.now().strftime("%Y-%m-%d %H.%M")
    names = itertools.chain([now], (f"{now} ({number})" for number in itertools.count(2)))
    return next(parent / name for name in names if not (parent / name).exists())


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


class Turnover:
    """What would go from `drive`. It reads only, until `apply`.

    `replaced` are the folders that are to hold only what `own` has, by its names on the drive.
    """

    def __init__(
        self, drive: Path, own: Mapping[str, bytes], clearing: bool, replaced: Collection[str]
    ) -> None:
        self.drive = drive
        self._saves = drive / slots.FILE
        self._clears_saves = clearing and self._saves.is_file() and any(fresh_bytes(self._saves))
        found = [path for kind in replaced for path in drive.glob(f"{kind}/*")]
        found = [path for path in found if files.is_listed(path.name)]
        if clearing:  # these hold the pupils' names too
            named = [*drive.glob("*"), *drive.glob(f"{BACKUP}*/*")]
            found += [path for path in named if players.is_roster(path.name)]
            found += drive.glob("damaged-*.sav")
        names = {path.relative_to(drive).as_posix(): path for path in found if path.is_file()}
        self._files = sorted(name for name in names if own.get(name) != names[name].read_bytes())

    def describe(self) -> list[str]:
        """A line for each kind of thing that will go."""
        lines = [_some(self._files)] if self._files else []
        if self._clears_saves:
            try:
                store = open_copy(fresh_bytes(self._saves), slots.FILE)[0]
                whose = _some(players.everyone(store))
            except InputError:
                whose = "a save file that cannot be read"
            lines.insert(0, "all spellings, scores and matches" + (f": {whose}" if whose else ""))
        return lines

    def apply(self, backup: Path) -> None:
        """Nothing goes until all of it is in the folder `backup`."""
        if backup.resolve().is_relative_to(self.drive.resolve()):
            raise InputError(f"{backup}: the backup must not be on the badge itself")
        copies = {name: (self.drive / name).read_bytes() for name in self._files}
        if self._clears_saves:
            copies[slots.FILE] = fresh_bytes(self._saves)
        for name, data in copies.items():
            write_whole(backup / name, data)
        for name in self._files:
            (self.drive / name).unlink()
        if self._clears_saves:
            cleared = _cleared(copies[slots.FILE])
            with self._saves.open("r+b") as file:  # in place, so that the old bytes are gone
                file.write(cleared)
                file.truncate()
                file.flush()
                os.fsync(file.fileno())


def _cleared(saves: bytes) -> bytes:
    """As the badge would clear them. Of a damaged file nothing is kept."""
    try:
        store, damage = open_copy(saves, slots.FILE)
    except InputError:
        return bytes(slots.SIZE)
    if damage or len(saves) != slots.SIZE:
        return bytes(slots.SIZE)
    list(clear(store, [key for key, _ in SETTINGS]))
    return store.slots.disk.read(0, slots.SIZE)
