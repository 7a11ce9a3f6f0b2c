"""The rules for putting a release onto a drive that may hold an older one, and its owner's files.

`Plan` only reads, so whatever is wrong is found before `apply` writes anything. `apply` may
be cut short at any point: the badge then runs the old release or `WAITING`, never a mixture.

The manifest lists each installed file with a hash, and a file that no longer matches counts as the
owner's. Only files that differ are written. An empty save file is made here, so that the badge need
not allocate one. The `._` twins that macOS writes are removed, since they would take 1 MB.
"""

from __future__ import annotations

import hashlib
import re
from binascii import hexlify
from collections import OrderedDict

from pencil.store import slots
from pencilbadge import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Protocol

    class Drive(Protocol):
        """Names are relative to it, with forward slashes. Its `str` is what messages call it."""

        def read(self, name: str) -> bytes | None:
            """None unless it is a file."""

        def is_file(self, name: str) -> bool: ...
        def is_folder(self, name: str) -> bool: ...
        def listing(self, folder: str) -> list[str]: ...
        def write(self, name: str, data: bytes) -> None: ...
        def replace(self, name: str, data: bytes) -> None:
            """The old file stays until the new one is whole."""

        def move(self, name: str, to: str) -> None: ...
        def remove(self, name: str) -> None:
            """A file, or a folder with all that is in it. It need not be there."""


# By the id in boot_out.txt: the board's name, and the size of its drive.
BOARDS = {
    "pybadge": ("PyBadge", 2 << 20),
    "edgebadge": ("EdgeBadge", 2 << 20),
    "pygamer": ("PyGamer", 8 << 20),
    "pimoroni_picosystem": ("PicoSystem", 15 << 20),
    "ugame22": ("uGame 22", 1 << 20),
    "deshipu_ugame_s3": ("uGame S3", 11 << 20),
    "seeeduino_wio_terminal": ("Wio Terminal", 4 << 20),
}
DESCRIPTION = "board.txt"  # the owner's, for any other board
_ROOMY = 2 << 20
_TABLES = 24 * 1024  # bytes of any drive that hold no files
# What is left out of a drive that is too small, in this order, until the rest fits.
_SPARABLE = (
    ("Hangman, Jotto, spelling practice", ("games/hangman/", "games/jotto/", "lib/pencil/words/")),
    ("Boxing", ("games/boxing/",)),
    ("Motor Racing", ("games/racing/",)),
    ("Salvo", ("games/salvo/",)),
)
_SHARED = "lib/pencil/words/__init__."  # the challenges use this
VERSIONS = (9, 10)
BOOT_OUT, BOOTLOADER = "boot_out.txt", "INFO_UF2.TXT"

MANIFEST = "lib/pencil/manifest.txt"
SETTINGS = "settings.toml"
BACKUP = "before-pencilbadge"
PACK = "pencilbadge.pack"  # the zip's, until the badge has unpacked it
STACK_KEY, STACK_BYTES = "CIRCUITPY_PYSTACK_SIZE", 4096
SPARE_BYTES = 16 * 1024  # left free for directory entries
READ_ONLY = "it is read-only; with the cable in, press the badge's reset"
FINISH = "Eject the drive, then press the badge's reset button."
# It stands for code.py while the modules change.
WAITING = b'print("Pencilbadge is being installed.\\nIf that has stopped, run install again.")\n'

_WORD = "[A-Za-z0-9_.+-]"


def _plain(data: bytes | None) -> str:
    """The ASCII in a file that may hold anything."""
    return bytes([byte if 0 < byte < 128 else 63 for byte in data or b""]).decode()


def recognise(drive: Drive) -> tuple[str, str]:
    """The id of the board behind a drive, and a description of it. Any other is refused."""
    told = drive.read(BOOT_OUT)
    if told is None:
        if drive.is_file(BOOTLOADER):
            raise InputError(f"{drive}: this is a bootloader; put CircuitPython 9 or 10 on first")
        raise InputError(f"{drive}: it has no {BOOT_OUT}, so it is not a CircuitPython drive")
    text = _plain(told[:4096])
    version = re.search(r"CircuitPython (([0-9]+)\." + _WORD + "*)", text)
    if not version:
        raise InputError(f"{drive}: {BOOT_OUT} names no CircuitPython version; reset the badge")
    release = version.group(1)
    if int(version.group(2)) not in VERSIONS:
        raise InputError(f"{drive}: it runs CircuitPython {release}; version 9 or 10 is needed")
    named = re.search("\nBoard ID: *(" + _WORD + "+)", "\n" + text)
    if not named:
        raise InputError(f"{drive}: {BOOT_OUT} names no board; reset the badge")
    board = named.group(1)
    if board == "pajenicko_picopad":
        raise InputError(
            f"{drive}: a Picopad's drive cannot hold the saves, so it is not supported"
        )
    if board not in BOARDS and not drive.is_file(DESCRIPTION):
        cure = f"describe it in {DESCRIPTION} on its drive first"
        raise InputError(f"{drive}: the board is {board}, which Pencilbadge does not know; {cure}")
    return board, f"{BOARDS.get(board, (board,))[0]} with CircuitPython {release}"


def drive_size(board: str) -> int:
    return BOARDS[board][1] if board in BOARDS else _ROOMY


def cluster_size(board: str) -> int:
    """As CircuitPython formats a drive of that size."""
    size = drive_size(board)
    return 512 if size < _ROOMY else 1024 if size < 8 << 20 else 2048


def room_on(board: str, sizes: Iterable[int]) -> int:
    """What is left of a board's drive, once it holds files of these sizes. A folder's is 1."""
    cluster = cluster_size(board)
    return drive_size(board) - _TABLES - sum([room_for(size, cluster) for size in sizes])


def _fits(board: str, files: Mapping[str, bytes]) -> bool:
    """With the save file, and with the manifest twice, as it is during an install."""
    folders = {folder for name in files for folder in folders_of(name)}
    listed = sum([len(name) + 18 for name in files])
    sizes = [len(data) for data in files.values()] + [1] * len(folders)
    return room_on(board, sizes + [slots.SIZE, listed, listed]) >= SPARE_BYTES


def suited(
    board: str, files: Mapping[str, bytes], own: Mapping[str, bytes] = {}
) -> tuple[dict[str, bytes], str]:
    """The files that fit its drive beside the owner's `own`, and what to tell the owner."""
    kept, lost = dict(files), []
    for title, folders in _SPARABLE if drive_size(board) < _ROOMY else ():
        if _fits(board, dict(list(kept.items()) + list(own.items()))):
            break
        spared = [name for name in kept if any(map(name.startswith, folders))]
        kept = {name: kept[name] for name in kept if name not in spared or name.startswith(_SHARED)}
        lost.append(title)
    remark = f"Its drive holds only {drive_size(board) >> 10} KB, so these are left out: "
    return kept, remark + ", ".join(lost) + "." if lost else ""


def digest(data: bytes) -> str:
    return hexlify(hashlib.sha256(data).digest()[:8]).decode()


def manifest(files: Mapping[str, bytes]) -> bytes:
    return "".join([f"{digest(files[name])} {name}\n" for name in sorted(files)]).encode()


def _installed(drive: Drive) -> dict[str, bytes]:
    """The files that an earlier install wrote and nobody has changed since."""
    found = {}
    for line in _plain(drive.read(MANIFEST)).split("\n"):
        claimed, _, name = line.rstrip("\r").partition(" ")
        # No name may lead off the drive.
        if all(re.match("[A-Za-z0-9_]" + _WORD + "*$", part) for part in name.split("/")):
            data = drive.read(name)
            if data is not None and digest(data) == claimed:
                found[name] = data
    return found


def _deep_enough(value: bytes) -> bool:
    """As CircuitPython reads a number."""
    if re.match(b"[1-9][0-9]*$", value) and len(value) <= 9:
        return int(value.decode()) >= STACK_BYTES
    if re.match(b"0x[0-9a-fA-F]+$", value) and len(value) <= 10:
        return int(value.decode(), 16) >= STACK_BYTES
    return False


def merge_settings(owners: bytes) -> bytes:
    """`owners` with a Python stack that is deep enough, and otherwise with the same lines."""
    # CircuitPython would take a byte-order mark for part of the first key.
    owners = owners[3:] if owners[:3] == b"\xef\xbb\xbf" else owners
    if b"\0" in owners:
        raise InputError(f"CircuitPython cannot read this {SETTINGS}; save it as UTF-8 first")
    key, wanted, at = STACK_KEY.encode(), str(STACK_BYTES).encode(), 0
    # CircuitPython takes the first line with the key, and stops looking at the first [table].
    for line in owners.split(b"\n"):
        if line.lstrip(b" \t")[:1] == b"[":
            break
        name, equals, rest = line.partition(b"=")
        if equals and name.strip(b" \t") == key:
            rest = rest.lstrip(b" \t")
            value = rest.split(b"#")[0].split(b"\r")[0].rstrip(b" \t")
            at += len(line) - len(rest)
            if _deep_enough(value):
                return owners
            return owners[:at] + wanted + owners[at + len(value) :]
        at += len(line) + 1
    top, newline = owners[:at], b"\r\n" if b"\r\n" in owners else b"\n"
    if top and not top.endswith(b"\n"):
        top += newline
    return top + key + b" = " + wanted + newline + owners[at:]


def folders_of(name: str) -> list[str]:
    """From the outermost in."""
    parts = name.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _twins(name: str) -> list[str]:
    """Where macOS keeps the attributes of a file and of its folders, in 4 KB each."""
    parted = [each.rpartition("/") for each in folders_of(name) + [name]]
    return [folder + slash + "._" + last for folder, slash, last in parted]


def _exists(drive: Drive, name: str) -> bool:
    return drive.is_file(name) or drive.is_folder(name)


def _obstacles(drive: Drive, names: Iterable[str]) -> Iterator[str]:
    """What CircuitPython would run in place of these files, or what holds their folders' names."""
    if drive.is_file("code.txt"):
        yield "code.txt"
    for name in names:
        yield from filter(drive.is_file, folders_of(name))
        if name.endswith(".mpy"):
            # An import prefers a folder to source, source to bytecode, and the root to lib.
            rivals = [name[:-4], name[:-4] + ".py"]
            if name.startswith("lib/"):
                rivals += [name.split("/")[1] + ending for ending in ("", ".py", ".mpy")]
            for rival in rivals:
                if drive.is_file(rival) if "." in rival else drive.is_folder(rival):
                    yield rival


def _begun(found: bytes | None, data: bytes) -> bool:
    """Whether a file holds just the start of what we write there, so that nothing is lost."""
    return found is not None and (data.startswith(found) or WAITING.startswith(found))


def _only_ours(drive: Drive, folder: str, ours: Mapping[str, bytes]) -> bool:
    """Whether this is a folder with nothing else in it, but for what macOS leaves everywhere."""
    return drive.is_folder(folder) and all(
        name.startswith(("._", ".DS_Store"))
        or f"{folder}/{name}" in ours
        or _only_ours(drive, f"{folder}/{name}", ours)
        for name in drive.listing(folder)
    )


class Plan:
    """What it takes to make `drive` hold `files`, and an empty save file if it needs one."""

    def __init__(self, files: Mapping[str, bytes], drive: Drive, save_file: bool = False) -> None:
        files = {name: data for name, data in files.items() if name != SETTINGS}
        self.drive, ours = drive, _installed(drive)
        # In the order of writing.
        self.writes = writes = OrderedDict(
            [(name, files[name]) for name in sorted(files) if drive.read(name) != files[name]]
        )
        in_the_way = set(_obstacles(drive, files))
        for name, data in writes.items():
            if _exists(drive, name) and not _begun(drive.read(name), data):
                in_the_way.add(name)
        in_the_way -= set(ours)
        emptied = {name for name in in_the_way if _only_ours(drive, name, ours)}
        self.displaced = sorted(in_the_way - emptied)  # the owner's, and in our way
        # FAT ignores case, so a file whose name changed only in case is still the same file.
        kept = {name.lower() for name in files}
        # Ours, unchanged since, and no longer part of the release.
        self.stale = sorted([name for name in ours if name.lower() not in kept]) + sorted(emptied)
        if drive.is_file(PACK):
            self.stale.append(PACK)
        # An earlier install or copy may have filled the drive with these.
        twinned = list(files) + self.stale + [MANIFEST, SETTINGS, slots.FILE]
        twins = {twin for name in twinned for twin in _twins(name)}
        self.twins = sorted(filter(drive.is_file, twins))
        self.claims = manifest(ours) + manifest(writes)  # the manifest meanwhile
        changing = bool(writes or self.stale or in_the_way)

        settings = merge_settings(drive.read(SETTINGS) or b"")
        if drive.read(SETTINGS) != settings:
            writes[SETTINGS] = settings
        # Made here, so that the badge need never write to the FAT, where a power cut harms most.
        saved = drive.read(slots.FILE) or b""
        if save_file and len(saved) < slots.SIZE and not any(saved):
            writes[slots.FILE] = bytes(slots.SIZE)
        if changing or drive.read(MANIFEST) != manifest(files):
            writes[MANIFEST] = manifest(files)
        if changing:
            # The badge restarts as files arrive, so code.py gives way first, and comes back last.
            writes.pop("code.py", None)
            writes["code.py"] = files["code.py"]

        names = [BACKUP]
        while _exists(drive, names[-1]):
            names.append(f"{BACKUP}-{len(names) + 1}")
        self.backup = names[-1]  # the folder that takes what is displaced
        # The one that an install which was cut short may have filled.
        self.earlier = names[-2] if names[1:] and drive.read("code.py") == WAITING else ""


def add_games(todo: Plan, own: Mapping[str, bytes]) -> None:
    """Have `todo` copy the owner's games too. They stay the owner's, so no install removes them."""
    for name in sorted(own):
        if name.startswith("games/") and todo.drive.read(name) != own[name]:
            todo.writes[name] = own[name]
        # CircuitPython would run the source in place of what is compiled.
        if name.endswith(".mpy") and todo.drive.is_file(source := name[:-3] + "py"):
            todo.displaced.append(source)
    if "code.py" in todo.writes:
        todo.writes["code.py"] = todo.writes.pop("code.py")  # it must be written last


def room_for(size: int, cluster: int) -> int:
    return -(-size // cluster) * cluster


def require_room(todo: Plan, free: int, cluster: int) -> None:
    """Refuse a drive that cannot take the writes. It gives out room by the `cluster`."""
    drive = todo.drive

    def held(name: str) -> int:
        return 0 if name in todo.displaced else room_for(len(drive.read(name) or b""), cluster)

    needed = SPARE_BYTES + room_for(len(todo.claims), cluster)
    needed -= sum(map(held, todo.stale + todo.twins))
    for name, data in todo.writes.items():
        needed += max(0, room_for(len(data), cluster) - held(name))
    folders = {folder for name in todo.writes for folder in folders_of(name)}
    needed += cluster * sum([not _exists(drive, folder) for folder in folders])
    if todo.writes and needed > free:
        more = -((free - needed) // 1024)
        raise InputError(f"{drive}: there is too little room; free {more} KB more")


def _remove(drive: Drive, name: str) -> None:
    drive.remove(name)
    # An empty folder still imports, and would hide a module that has taken its name.
    for folder in reversed(folders_of(name)):
        if drive.is_folder(folder):
            if drive.listing(folder):
                break
            drive.remove(folder)


def apply(
    todo: Plan,
    tell: Callable[[str], object] = lambda line: None,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> None:
    """`tell` hears of each file of the owner's as it moves, in case nothing comes after."""
    drive = todo.drive
    tidied: set[str] = set()  # the twins of folders, which do not come back once removed

    def put_aside(names: list[str]) -> None:
        for name in names:
            drive.move(name, f"{todo.backup}/{name}")
            tell(f"Your {name} is now {todo.backup}/{name}.")

    def write(name: str, data: bytes) -> None:
        (drive.replace if name in (SETTINGS, MANIFEST) else drive.write)(name, data)
        # macOS may have made twins just now. A page that has only a copy of the drive cannot look.
        twins = _twins(name)
        for twin in twins:
            if twin not in tidied:
                drive.remove(twin)
        tidied.update(twins[:-1])

    for twin in todo.twins:
        drive.remove(twin)
    if todo.earlier:
        tell(f"The last install was cut short. Look in {todo.earlier}/ for your own files.")
    put_aside([name for name in todo.displaced if name == "code.py"])
    if "code.py" in todo.writes:
        write("code.py", WAITING)
    for name in todo.stale:
        _remove(drive, name)
    put_aside([name for name in todo.displaced if name != "code.py"])
    if "code.py" in todo.writes:
        write(MANIFEST, todo.claims)
    for name in progress(list(todo.writes)):
        write(name, todo.writes[name])
    if todo.writes:
        size = sum(map(len, todo.writes.values())) // 1024
        removed = f", and removed {len(todo.stale)} of an older release" if todo.stale else ""
        tell(f"Wrote {len(todo.writes)} files ({size} KB) to {drive}{removed}.")
    else:
        tell(f"{drive} is up to date.")
    if todo.twins:
        tell(f"Removed {len(todo.twins)} hidden files that macOS had left.")
