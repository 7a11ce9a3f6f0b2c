"""Puts a release onto a drive that may hold an older one, and its owner's files.

`plan` only reads, so whatever is wrong is found before `apply` writes anything. `apply` may
be cut short at any point: the badge then runs the old release or `WAITING`, never a mixture.
"""

import codecs
import ctypes
import errno
import hashlib
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from pencil.store import slots
from pencilbadge import InputError

MANIFEST = "lib/pencil/manifest.txt"
SETTINGS = "settings.toml"
BACKUP = "before-pencilbadge"
STACK_KEY, STACK_BYTES = "CIRCUITPY_PYSTACK_SIZE", 4096
SPARE_BYTES = 16 * 1024  # left free for directory entries
PART = "pencilbadge.part"  # a file that is not yet whole
# It stands for code.py while the modules change.
WAITING = b'print("Pencilbadge is being installed.\\nIf that has stopped, run install again.")\n'


@dataclass(frozen=True)
class Plan:
    """Names are relative to the drive, with forward slashes."""

    drive: Path
    backup: str  # the folder that takes what is `displaced`
    displaced: list[str]  # the owner's, and in our way
    stale: list[str]  # ours, unchanged since, and no longer part of the release
    writes: dict[str, bytes]  # in the order of writing
    claims: bytes  # the manifest meanwhile, with the files of both releases
    earlier: str  # the folder that an install which was cut short may have filled, or ""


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
    """`owners` with a Python stack that is deep enough, and otherwise with the same lines."""
    # CircuitPython would take a byte-order mark for part of the first key.
    owners = owners.removeprefix(codecs.BOM_UTF8)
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


def _listing(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{_digest(data)} {name}\n" for name, data in sorted(files.items())).encode()


def _begun(path: Path, *contents: bytes) -> bool:
    """Whether a file holds just the start of one of these, so that nothing is lost with it."""
    found = _read(path)
    return found is not None and any(data.startswith(found) for data in contents)


def _only_ours(drive: Path, folder: str, ours: set[str]) -> bool:
    """Whether this is a folder with nothing else in it, but for what macOS leaves everywhere."""
    return (drive / folder).is_dir() and all(
        path.relative_to(drive).as_posix() in ours or path.name.startswith(("._", ".DS_Store"))
        for path in (drive / folder).rglob("*")
        if path.is_file()
    )


def plan(files: Mapping[str, bytes], drive: Path, save_file: bool = False) -> Plan:
    """What it takes to make `drive` hold `files`, and an empty save file if it needs one."""
    files = {name: data for name, data in files.items() if name != SETTINGS}
    ours = _installed(drive)
    writes = {name: data for name, data in files.items() if _read(drive / name) != data}
    replaced = [
        name
        for name, data in writes.items()
        if (drive / name).exists() and not _begun(drive / name, data, WAITING)
    ]
    in_the_way = {*replaced, *_obstacles(drive, files)} - ours
    emptied = {name for name in in_the_way if _only_ours(drive, name, ours)}
    # FAT ignores case, so a file whose name changed only in case is still the same file.
    kept = {name.lower() for name in files}
    stale = sorted(name for name in ours if name.lower() not in kept) + sorted(emptied)
    claims = _listing({name: (drive / name).read_bytes() for name in ours}) + _listing(writes)
    settings = merge_settings(_read(drive / SETTINGS) or b"")
    for name, data in ((SETTINGS, settings), (MANIFEST, _listing(files))):
        if _read(drive / name) != data:
            writes[name] = data
    # Made here, so that the badge need never write to the FAT, where a power cut does most harm.
    saved = _read(drive / slots.FILE) or b""
    if save_file and len(saved) < slots.SIZE and not any(saved):
        writes[slots.FILE] = bytes(slots.SIZE)
    if writes.keys() & files.keys() or stale or in_the_way:
        # The badge restarts as files arrive, so code.py gives way first, and comes back last.
        writes = {name: data for name, data in writes.items() if name not in (MANIFEST, "code.py")}
        writes |= {MANIFEST: _listing(files), "code.py": files["code.py"]}
    names = [BACKUP]
    while (drive / names[-1]).exists():
        names.append(f"{BACKUP}-{len(names) + 1}")
    earlier = names[-2] if names[1:] and _read(drive / "code.py") == WAITING else ""
    return Plan(drive, names[-1], sorted(in_the_way - emptied), stale, writes, claims, earlier)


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
    drive, cluster = todo.drive, _cluster(todo.drive)
    if not todo.writes:
        return

    def room(size: int) -> int:
        return -(-size // cluster) * cluster

    def held(name: str) -> int:
        path = drive / name
        return room(path.stat().st_size) if path.is_file() and name not in todo.displaced else 0

    growth = sum(max(0, room(len(data)) - held(name)) for name, data in todo.writes.items())
    folders = {folder for name in todo.writes for folder in (drive / name).parents}
    growth += cluster * sum(not folder.exists() for folder in folders) + room(len(todo.claims))
    needed = growth + SPARE_BYTES - sum(map(held, todo.stale))
    if (short := needed - shutil.disk_usage(drive).free) > 0:
        raise InputError(f"{drive}: there is too little room; free {-(-short // 1024)} KB more")
    # Only a write tells: on Windows, os.access calls every folder writable.
    try:
        (drive / PART).write_bytes(b"")
    except OSError as error:
        if error.errno not in (errno.EROFS, errno.EACCES):
            raise
        advice = "with the cable in, press the badge's reset"
        raise InputError(f"{drive}: it is read-only; {advice}") from None
    (drive / PART).unlink()


def _write(path: Path, data: bytes) -> None:
    """Straight through to the device, since people unplug as soon as the command ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    # macOS keeps a file's attributes in a 4 KB twin; a twin for each would fill the drive.
    path.with_name("._" + path.name).unlink(missing_ok=True)


def _replace(drive: Path, name: str, data: bytes) -> None:
    """The old file stays until the new one is whole."""
    _write(drive / PART, data)
    (drive / name).parent.mkdir(parents=True, exist_ok=True)
    (drive / PART).replace(drive / name)


def _remove(drive: Path, name: str) -> None:
    path = drive / name
    if path.is_dir():
        shutil.rmtree(path)
    for each in (path, path.with_name("._" + path.name)):
        each.unlink(missing_ok=True)
    # An empty folder still imports, and would hide a module that has taken its name.
    for folder in path.parents:
        if folder == drive or (folder.exists() and any(folder.iterdir())):
            break
        if folder.exists():
            folder.rmdir()


def apply(todo: Plan, tell: Callable[[str], object] = lambda line: None) -> None:
    """`tell` hears of each file of the owner's as it moves, in case nothing comes after."""
    drive = todo.drive

    def put_aside(names: Iterable[str]) -> None:
        for name in names:
            (drive / todo.backup / name).parent.mkdir(parents=True, exist_ok=True)
            (drive / name).rename(drive / todo.backup / name)
            tell(f"Your {name} is now {todo.backup}/{name}.")

    if todo.earlier:
        tell(f"The last install was cut short. Look in {todo.earlier}/ for your own files.")
    put_aside(name for name in todo.displaced if name == "code.py")
    if "code.py" in todo.writes:
        _write(drive / "code.py", WAITING)
    for name in todo.stale:
        _remove(drive, name)
    put_aside(name for name in todo.displaced if name != "code.py")
    if "code.py" in todo.writes:
        _replace(drive, MANIFEST, todo.claims)
    for name, data in tqdm(todo.writes.items(), unit="file", leave=False, disable=None):
        if name in (SETTINGS, MANIFEST):
            _replace(drive, name, data)
        else:
            _write(drive / name, data)
    if todo.writes:
        size = sum(map(len, todo.writes.values())) // 1024
        removed = f", and removed {len(todo.stale)} of an older release" if todo.stale else ""
        tell(f"Wrote {len(todo.writes)} files ({size} KB) to {drive}{removed}.")
    else:
        tell(f"{drive} is up to date.")
