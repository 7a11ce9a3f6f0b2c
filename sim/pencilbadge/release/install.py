"""Puts a release onto a drive that may hold an older one, and its owner's files.

`plan` only reads, so whatever is wrong is found before `apply` writes anything.
"""

import hashlib
import itertools
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pencil.store import slots
from pencilbadge import InputError

MANIFEST = "lib/pencil/manifest.txt"
SETTINGS = "settings.toml"
BACKUP = "before-pencilbadge"
STACK_KEY, STACK_BYTES = "CIRCUITPY_PYSTACK_SIZE", 4096
SPARE_BYTES = 16 * 1024  # left free for directory entries


@dataclass(frozen=True)
class Plan:
    """Names are relative to the drive, with forward slashes."""

    drive: Path
    backup: str  # the folder that takes what is `displaced`
    displaced: list[str]  # the owner's, and in our way
    stale: list[str]  # ours, unchanged since, and no longer part of the release
    writes: dict[str, bytes]  # in the order of writing


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _installed(drive: Path) -> set[str]:
    """The files that an earlier install wrote and nobody has changed since."""
    listing = (_read(drive / MANIFEST) or b"").decode(errors="replace")
    return {
        name
        for digest, name in re.findall(r"^(\w{16}) ((?:\w[\w.-]*/)*\w[\w.-]*)\r?$", listing, re.M)
        if (data := _read(drive / name)) is not None and _digest(data) == digest
    }


def merge_settings(owners: bytes) -> bytes:
    """`owners` with a Python stack that is deep enough, and otherwise byte for byte the same."""
    if b"\0" in owners:
        raise InputError(f"CircuitPython cannot read this {SETTINGS}; save it as UTF-8 first")
    # CircuitPython takes the first line with the key, and stops looking at the first [table].
    table = re.search(rb"^[ \t]*\[", owners, re.M)
    top, rest = (owners[: table.start()], owners[table.start() :]) if table else (owners, b"")
    key, wanted = STACK_KEY.encode(), b"%d" % STACK_BYTES
    if given := re.search(rb"^[ \t]*%s[ \t]*=[ \t]*([^#\r\n]*?)[ \t]*(#|\r|$)" % key, top, re.M):
        readable = re.fullmatch(rb"[1-9][0-9]{0,8}|0x[0-9a-fA-F]{1,8}", given[1])
        if readable and int(given[1], 0) >= STACK_BYTES:
            return owners
        return top[: given.start(1)] + wanted + top[given.end(1) :] + rest
    newline = b"\r\n" if b"\r\n" in owners else b"\n"
    if top and not top.endswith(b"\n"):
        top += newline
    return top + key + b" = " + wanted + newline + rest


def _obstacles(drive: Path, names: Iterable[str]) -> Iterator[str]:
    """What CircuitPython would run in place of these files, or what holds their folders' names."""
    if (drive / "code.txt").is_file():
        yield "code.txt"
    for name in names:
        parts = name.split("/")
        folders = ["/".join(parts[:depth]) for depth in range(1, len(parts))]
        yield from (folder for folder in folders if (drive / folder).is_file())
        if name.endswith(".mpy"):
            # An import prefers a folder to source, source to bytecode, and the root to lib.
            rivals = [name.removesuffix(".mpy"), name.removesuffix(".mpy") + ".py"]
            if parts[0] == "lib":
                rivals += [parts[1] + ending for ending in ("", ".py", ".mpy")]
            yield from (
                rival
                for rival in rivals
                if ((drive / rival).is_file() if "." in rival else (drive / rival).is_dir())
            )


def plan(files: Mapping[str, bytes], drive: Path, save_file: bool = False) -> Plan:
    """What it takes to make `drive` hold `files`, and an empty save file if it needs one."""
    files = {name: data for name, data in files.items() if name != SETTINGS}
    ours = _installed(drive)
    # FAT ignores case, so a file whose name changed only in case is still the same file.
    kept = {name.lower() for name in files}
    stale = sorted(name for name in ours if name.lower() not in kept)
    writes = {name: data for name, data in files.items() if _read(drive / name) != data}
    replaced = [name for name in writes if (drive / name).exists()]
    displaced = sorted({*replaced, *_obstacles(drive, files)} - ours)
    listing = "".join(f"{_digest(data)} {name}\n" for name, data in sorted(files.items())).encode()
    settings = merge_settings(_read(drive / SETTINGS) or b"")
    for name, data in ((SETTINGS, settings), (MANIFEST, listing)):
        if _read(drive / name) != data:
            writes[name] = data
    # Made here, so that the badge need never write to the FAT, where a power cut does most harm.
    if save_file and not (drive / slots.FILE).exists():
        writes[slots.FILE] = bytes(slots.SIZE)
    # The badge restarts as files arrive, and must not find a new code.py before its modules.
    writes = dict(sorted(writes.items(), key=lambda item: item[0] == "code.py"))
    numbered = itertools.chain([BACKUP], (f"{BACKUP}-{n}" for n in itertools.count(2)))
    backup = next(name for name in numbered if not (drive / name).exists())
    return Plan(drive, backup, displaced, stale, writes)


def _cluster(drive: Path) -> int:
    """The unit in which a drive gives out room. Windows does not say, so take FAT's larger one."""
    if sys.platform == "win32":
        return 4096
    return os.statvfs(drive).f_frsize


def check_room(todo: Plan) -> None:
    """Refuse a drive that cannot take the writes."""
    drive, cluster = todo.drive, _cluster(todo.drive)
    if not todo.writes:
        return
    if not os.access(drive, os.W_OK):
        raise InputError(f"{drive}: it is read-only; with the cable in, press the badge's reset")

    def room(size: int) -> int:
        return -(-size // cluster) * cluster

    def held(name: str) -> int:
        path = drive / name
        return room(path.stat().st_size) if path.is_file() and name not in todo.displaced else 0

    growth = sum(max(0, room(len(data)) - held(name)) for name, data in todo.writes.items())
    needed = growth + SPARE_BYTES - sum(map(held, todo.stale))
    if (short := needed - shutil.disk_usage(drive).free) > 0:
        raise InputError(f"{drive}: there is too little room; free {-(-short // 1024)} KB more")


def _write(path: Path, data: bytes) -> None:
    """Straight through to the device, since people unplug as soon as the command ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    # macOS keeps a file's attributes in a 4 KB twin; a twin for each would fill the drive.
    path.with_name("._" + path.name).unlink(missing_ok=True)


def apply(todo: Plan) -> None:
    drive = todo.drive
    for name in todo.displaced:
        (drive / todo.backup / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).rename(drive / todo.backup / name)
    for name in todo.stale:
        (drive / name).unlink()
        # An empty folder still imports, and would hide a module that has taken its name.
        folder = (drive / name).parent
        while folder != drive and not any(folder.iterdir()):
            folder.rmdir()
            folder = folder.parent
    for name, data in todo.writes.items():
        if name == SETTINGS:
            # It holds the owner's lines too, so the old file stays until the new one is whole.
            _write(drive / f"{name}.new", data)
            (drive / f"{name}.new").replace(drive / name)
        else:
            _write(drive / name, data)


def report(todo: Plan) -> Iterator[str]:
    """What `apply` did, in lines for the user."""
    for name in todo.displaced:
        yield f"Your {name} is now {todo.backup}/{name}."
    if todo.writes or todo.stale:
        size = sum(map(len, todo.writes.values())) // 1024
        removed = f", and removed {len(todo.stale)} of an older release" if todo.stale else ""
        yield f"Wrote {len(todo.writes)} files ({size} KB) to {todo.drive}{removed}."
    else:
        yield f"{todo.drive} is up to date."
