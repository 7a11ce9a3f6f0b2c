"""The boot.py of the zip. It runs once, on the badge, and unpacks the release from one file.

macOS writes a hidden 4 KB `._` twin of every downloaded file that it copies to the drive. The
twins of a whole release would take half of a PyBadge's drive, so the zip holds only three files.

The pack is a CRC-32 of all that follows, and then pieces, each a length and a zlib stream. The
first piece lists the files, as a size and a name on each line. The others hold their contents.
The real boot.py comes last, so an unpacking that is cut short starts again at the next power-on.
"""

from __future__ import annotations

import os
import struct
import zlib
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

PACK = "pencilbadge.pack"
PIECE = 4096  # bytes that are unpacked at once; the heap soon has no gap for much more
_MANIFEST, _SETTINGS, _PART = "lib/pencil/manifest.txt", "settings.toml", "pencilbadge.part"
_STACK_KEY, _STACK_BYTES = b"CIRCUITPY_PYSTACK_SIZE", 4096
_SPARE_BYTES = 48 * 1024  # for the folders


class CannotUnpack(Exception):
    """Its message tells the owner what to do."""


def _size(name: str) -> int:
    """-1 if there is no such file or folder."""
    try:
        return os.stat(name)[6]
    except OSError:
        return -1


def _read(name: str) -> bytes:
    if _size(name) < 0:
        return b""
    with open(name, "rb") as file:
        return file.read()


def _folders(name: str) -> list[str]:
    """From the outermost in."""
    parts = name.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _is_whole(name: str) -> bool:
    if _size(name) <= 4:
        return False
    with open(name, "rb") as pack:
        wanted, crc = pack.read(4), 0
        while data := pack.read(PIECE):
            crc = crc32(data, crc)
    return wanted == struct.pack("<I", crc)


def _pieces(pack: BinaryIO) -> Iterator[memoryview]:
    pack.seek(4)
    while length := pack.read(2):
        yield memoryview(zlib.decompress(pack.read(struct.unpack("<H", length)[0])))


def _older_files() -> list[str]:
    """Those that an earlier release put on the drive."""
    lines = _read(_MANIFEST).split(b"\n")
    names = [line.strip().partition(b" ")[2] for line in lines]
    return [name.decode() for name in names if name and max(name) < 128]


def _require_room(sizes: dict[str, int], stale: list[str]) -> None:
    status = os.statvfs("/")
    cluster = status[0]
    taken = [-(-size // cluster) for size in sizes.values()]
    given_back = [-(-_size(name) // cluster) for name in list(sizes) + stale]
    lacking = (sum(taken) - sum(given_back) - status[4]) * cluster + _SPARE_BYTES
    if lacking > 0:
        raise CannotUnpack(f"Free {lacking // 1024 + 1} KB on CIRCUITPY, then press reset.")


def _remove(name: str) -> None:
    """A file, and the folders that it leaves empty: an empty folder would still be imported."""
    if _size(name) >= 0:
        os.remove(name)
    for folder in reversed(_folders(name)):
        if _size(folder) < 0:
            continue
        left = os.listdir(folder)
        if any(entry[:2] != "._" and entry != ".DS_Store" for entry in left):
            return
        for entry in left:
            os.remove(folder + "/" + entry)
        os.rmdir(folder)


def _deepen_the_stack() -> None:
    """Put the setting first in the owner's settings.toml, and keep its other lines."""
    old = _read(_SETTINGS)
    wanted, others = _STACK_BYTES, []
    for line in old.replace(b"\xef\xbb\xbf", b"").split(b"\n"):
        key, _, value = line.partition(b"=")
        value = value.split(b"#")[0].strip()
        if key.strip() != _STACK_KEY:
            others.append(line)
        elif value.isdigit():
            wanted = max(wanted, int(value.decode()))
    with open(_PART, "wb") as file:
        file.write(_STACK_KEY + f" = {wanted}\n".encode() + b"\n".join(others))
    os.rename(_PART, _SETTINGS)


def _write_files(listed: list[tuple[str, int]], pieces: Iterator[memoryview]) -> None:
    piece = memoryview(b"")
    for number, (name, size) in enumerate(listed, 1):
        for folder in _folders(name):
            if _size(folder) < 0:
                os.mkdir(folder)
        with open(_PART if name == "boot.py" else name, "wb") as file:
            while size:
                piece = piece if len(piece) else next(pieces)
                written = file.write(piece[:size])
                piece, size = piece[written:], size - written
        print(f"\r{number} of {len(listed)} files", end="")
    os.rename(_PART, "boot.py")


def unpack() -> None:
    """Nothing is changed unless the pack is whole and there is room for all that it holds."""
    if not _is_whole(PACK):
        raise CannotUnpack(f"Copy {PACK} to CIRCUITPY again, eject it, then press reset.")
    with open(PACK, "rb") as pack:
        pieces = _pieces(pack)
        lines = [line.partition(" ") for line in bytes(next(pieces)).decode().split("\n")]
        listed = [(name, int(size)) for size, _, name in lines]
        sizes = dict(listed)
        stale = [name for name in _older_files() if name not in sizes]
        _require_room(sizes, stale)
        print("Installing Pencilbadge.\nIt takes two minutes.\nLeave the power on.")
        for name in stale:
            _remove(name)
        _deepen_the_stack()
        _write_files(listed, pieces)
    for name in (PACK, "._" + PACK):
        _remove(name)


def _leave_on_the_screen(message: str) -> None:
    """What boot.py prints is soon cleared, and what code.py prints stays."""
    with open("code.py", "w") as file:
        file.write("print(%r)\n" % ("Pencilbadge is not installed.\n" + message))


if __name__ == "__main__":
    import microcontroller
    import storage

    storage.remount("/", False)
    try:
        unpack()
        os.sync()
        microcontroller.reset()  # the new boot.py and settings.toml are read only then
    except CannotUnpack as reason:
        _leave_on_the_screen(str(reason))
    except (OSError, MemoryError) as error:
        _leave_on_the_screen("Press reset to try again. It stopped with %r." % error)
    finally:
        storage.remount("/", True)  # or a computer could not put things right
