"""Installs onto a copy of a drive, and notes each step for the page to take on the real one."""

from __future__ import annotations

from games import GAMES
from pencil import VERSION
from pencilbadge.portable import installing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DriveCopy:
    """An `installing.Drive` that ignores case, as FAT does. A folder's data is None."""

    def __init__(self, title: str, entries: dict[str, bytes | None]) -> None:
        self._title = title
        self._entries = {name.lower(): (name, data) for name, data in entries.items()}
        self.steps: list[tuple[Any, ...]] = []

    def __str__(self) -> str:
        return self._title

    def read(self, name: str) -> bytes | None:
        return self._entries.get(name.lower(), ("", None))[1]

    def is_file(self, name: str) -> bool:
        return self.read(name) is not None

    def is_folder(self, name: str) -> bool:
        return name.lower() in self._entries and not self.is_file(name)

    def listing(self, folder: str) -> list[str]:
        parted = [name.rpartition("/") for name, _ in self._entries.values()]
        return [last for parent, _, last in parted if parent.lower() == folder.lower()]

    def _put(self, name: str, data: bytes | None) -> None:
        for folder in installing.folders_of(name):
            self._entries.setdefault(folder.lower(), (folder, None))
        self._entries[name.lower()] = name, data

    def _take(self, name: str) -> list[tuple[str, bytes | None]]:
        """An entry, and then all that is under it."""
        under = [name.lower()] if name.lower() in self._entries else []
        if self.is_folder(name):
            under += [key for key in self._entries if key.startswith(name.lower() + "/")]
        return [self._entries.pop(key) for key in sorted(under)]

    def write(self, name: str, data: bytes) -> None:
        self._put(name, data)
        self.steps.append(("write", name, data))

    replace = write  # a browser always writes to a spare file first

    def move(self, name: str, to: str) -> None:
        """A browser cannot move a folder, so it is copied and then removed."""
        taken = self._take(name)
        for old, data in taken:
            new = to + old[len(name) :]
            self._put(new, data)
            self.steps.append(("folder", new) if data is None else ("write", new, data))
        self.steps.append(("remove", taken[0][0]))

    def remove(self, name: str) -> None:
        taken = self._take(name)
        self.steps.append(("remove", taken[0][0] if taken else name))

    def sizes(self) -> list[int]:
        return [1 if data is None else len(data) for _, data in self._entries.values()]


def plan_install(drive: DriveCopy, files: dict[str, bytes]) -> None:
    board, described = installing.recognise(drive)
    built_in = [name for name, _ in GAMES]
    folders = {name: name.split("/")[1:-1][:1] for name in files if name.startswith("games/")}
    own = {name: files[name] for name, game in folders.items() if game and game[0] not in built_in}
    files, remark = installing.suited(board, {n: files[n] for n in files if n not in own}, own)
    todo = installing.Plan(files, drive, True)
    installing.add_games(todo, own)
    cluster = installing.cluster_size(board)
    # A browser writes a file beside the one that it replaces, and so needs room for both.
    replaced = [len(drive.read(name) or b"") for name in todo.writes if name not in todo.displaced]
    # It does not tell a drive's free room, so that is reckoned from the board's flash.
    free = installing.room_on(board, drive.sizes()) - max(replaced + [0])
    installing.require_room(todo, free, cluster)

    def tell(line: str) -> None:
        drive.steps.append(("tell", line))

    tell(f"Installing Pencilbadge {VERSION} on a {described}.")
    if remark:
        tell(remark)
    installing.apply(todo, tell)
    if todo.writes:
        tell(installing.FINISH)
