"""The CIRCUITPY drive as bytes: FAT12 with long names, in the shape that CircuitPython formats.

No library serves. pyfatfs needs `pkg_resources`, which setuptools has dropped; fatfs-ng cannot
store a name beyond code page 437; FATtools and nobodd are under the GPL.
"""

import itertools
import re
import struct
from collections.abc import Iterator, Mapping

from pencilbadge import InputError

SIZE, CLUSTER = 2 << 20, 1024
_SECTOR, _SECTORS, _TABLE_SECTORS, _ROOT_ENTRIES = 512, 4088, 6, 512
_ENTRY = struct.Struct("<11sBB11xHHI")  # short name, attributes, case, date, cluster, size
_TABLE = _SECTOR
_ROOT = _TABLE + _TABLE_SECTORS * _SECTOR
_DATA = _ROOT + _ROOT_ENTRIES * _ENTRY.size
_FIRST, _END_OF_CHAIN = 2, 0xFFF
_CLUSTERS = _FIRST + (_SECTORS * _SECTOR - _DATA) // CLUSTER
_LABEL, _LONG_NAME, _FOLDER, _FILE = 0x08, 0x0F, 0x10, 0x20
_LOWER_STEM, _LOWER_ENDING, _LAST_PART, _DELETED = 0x08, 0x10, 0x40, 0xE5
_DATE = 20 << 9 | 1 << 5 | 1  # 1 January 2000
_BOOT_SECTOR = struct.pack(
    "<3s8sHBHBHHBHHHIIBxBI11s8s448x2s",
    *(b"\xeb\xfe\x90", b"MSDOS5.0", _SECTOR, CLUSTER // _SECTOR, 1, 1, _ROOT_ENTRIES, _SECTORS),
    *(0xF8, _TABLE_SECTORS, 63, 255, 1, 0, 0x80, 0x29, 0, b"CIRCUITPY  ", b"FAT     ", b"\x55\xaa"),
)

_Tree = dict[str, "bytes | _Tree"]


def _offset(cluster: int) -> int:
    return _DATA + (cluster - _FIRST) * CLUSTER


def _names(name: str, number: int) -> tuple[bytes, bytes, int]:
    """The entries that spell a long name, if it needs one; the short name; and its case."""
    if plain := re.fullmatch(r"([a-z0-9_-]{1,8})(?:\.([a-z0-9_-]{1,3}))?", name):
        short = f"{plain[1]:8}{plain[2] or '':3}".upper().encode()
        return b"", short, _LOWER_STEM | _LOWER_ENDING
    short, check = f"{f'_~{number}':11}".encode(), 0
    for byte in short:
        check = ((check >> 1 | check << 7) + byte) & 255
    spelled, entries = name.encode("utf-16-le", "surrogatepass"), b""
    for order, at in enumerate(range(0, len(spelled), 26), 1):
        part = (spelled + b"\0\0" + b"\xff" * 24)[at : at + 26]
        order |= _LAST_PART * (at + 26 >= len(spelled))
        fields = order, part[:10], _LONG_NAME, check, part[10:22], part[22:]
        entries = struct.pack("<B10sBxB12s2x4s", *fields) + entries
    return entries, short, 0


class _Writer:
    def __init__(self) -> None:
        self.image = bytearray(_BOOT_SECTOR.ljust(_DATA, b"\0").ljust(SIZE, b"\xff"))
        self.table = [0xFF8, _END_OF_CHAIN]

    def claim(self, size: int) -> int:
        """The first of enough clusters in a row, or 0 for an empty file."""
        first, count = len(self.table), -(-size // CLUSTER)
        if first + count > _CLUSTERS:
            raise InputError("the files do not fit on the badge's drive of 2 MB")
        self.table += [*range(first + 1, first + count), _END_OF_CHAIN][:count]
        return first if count else 0

    def put(self, at: int, data: bytes, room: int) -> None:
        self.image[at : at + room] = data.ljust(room, b"\0")

    def folder(self, tree: _Tree, parent: int | None = None) -> int:
        """Write a folder and all that it holds; the root has no parent. Returns its cluster."""
        names = [_names(name, number) for number, name in enumerate(tree, 1)]
        size = sum(len(long) + _ENTRY.size for long, _, _ in names) + 2 * _ENTRY.size
        if parent is None:
            own, at, room = 0, _ROOT, _DATA - _ROOT
            if size > room:
                raise InputError("there are too many files at the top of the badge's drive")
            listing = _ENTRY.pack(b"CIRCUITPY  ", _LABEL, 0, _DATE, 0, 0)
        else:
            own = self.claim(size)
            at, room = _offset(own), size + -size % CLUSTER
            listing = _ENTRY.pack(b".".ljust(11), _FOLDER, 0, _DATE, own, 0)
            listing += _ENTRY.pack(b"..".ljust(11), _FOLDER, 0, _DATE, parent, 0)
        for (long, short, case), held in zip(names, tree.values(), strict=True):
            if isinstance(held, dict):
                entry = _ENTRY.pack(short, _FOLDER, case, _DATE, self.folder(held, own), 0)
            else:
                cluster = self.claim(len(held))
                self.put(_offset(cluster), held, len(held))
                entry = _ENTRY.pack(short, _FILE, case, _DATE, cluster, len(held))
            listing += long + entry
        self.put(at, listing, room)
        return own


def pack(files: Mapping[str, bytes]) -> bytes:
    """A drive that holds these files, copied onto it in this order."""
    root: _Tree = {}
    for path, data in files.items():
        *folders, name = path.split("/")
        tree = root
        for folder in folders:
            inner = tree.setdefault(folder, {})
            assert isinstance(inner, dict)
            tree = inner
        tree[name] = data
    writer = _Writer()
    writer.folder(root)
    pairs = itertools.zip_longest(writer.table[::2], writer.table[1::2], fillvalue=0)
    table = b"".join((low | high << 12).to_bytes(3, "little") for low, high in pairs)
    writer.put(_TABLE, table, _ROOT - _TABLE)
    return bytes(writer.image)


def _following(image: bytes, cluster: int) -> int:
    at = _TABLE + cluster * 3 // 2
    return int.from_bytes(image[at : at + 2], "little") >> 4 * (cluster & 1) & _END_OF_CHAIN


def _chain(image: bytes, cluster: int) -> bytes:
    parts: list[bytes] = []
    while _FIRST <= cluster < _CLUSTERS and len(parts) < _CLUSTERS:
        parts.append(image[_offset(cluster) : _offset(cluster + 1)])
        cluster = _following(image, cluster)
    return b"".join(parts)


def _files(image: bytes, listing: bytes, prefix: str = "") -> Iterator[tuple[str, int, int]]:
    """The path, first cluster and size of each."""
    long = b""
    for at in range(0, len(listing), _ENTRY.size):
        entry = listing[at : at + _ENTRY.size]
        short, attributes, case, _, cluster, size = _ENTRY.unpack(entry)
        if not short[0]:
            return
        if attributes == _LONG_NAME and short[0] != _DELETED:
            long = entry[1:11] + entry[14:26] + entry[28:] + long
            continue
        stem, ending = short[:8].rstrip().decode("cp437"), short[8:].rstrip().decode("cp437")
        stem = stem.lower() if case & _LOWER_STEM else stem
        ending = ending.lower() if case & _LOWER_ENDING else ending
        name = long.decode("utf-16-le", "surrogatepass").partition("\0")[0]
        path, long = prefix + (name or f"{stem}.{ending}".rstrip(".")), b""
        if short[0] in (_DELETED, ord(".")) or attributes & _LABEL:
            continue
        if attributes & _FOLDER:
            yield from _files(image, _chain(image, cluster), path + "/")
        else:
            yield path, cluster, size


def unpack(image: bytes) -> dict[str, bytes]:
    found = _files(image, image[_ROOT:_DATA])
    return {path: _chain(image, cluster)[:size] for path, cluster, size in found}


def locate(image: bytes, path: str) -> int:
    """Where in the image a file begins."""
    found = _files(image, image[_ROOT:_DATA])
    return next(_offset(cluster) for name, cluster, _ in found if name == path)


def used(image: bytes) -> int:
    """The bytes that files and folders take, in whole clusters."""
    return CLUSTER * sum(bool(_following(image, each)) for each in range(_FIRST, _CLUSTERS))
