"""Edits the names and the strings at the head of an .mpy file.

Such a file is a header, two counts, the names, the constants, and then code that refers to both by
their places. So a name can be spelled otherwise, or one added at the end, with no other change.
"""

import ast
import io
from collections.abc import Mapping

from pencilbadge.release.slim import edited, parse, walk

_HEADER = 4  # bytes
_STR, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; those below the first have no contents
_LONGEST_NAME = 255  # bytes
_PADDING = " (padding) "


def _read_number(code: io.BytesIO) -> int:
    """Seven bits to a byte, highest first."""
    value, byte = 0, 0x80
    while byte & 0x80:
        byte = code.read(1)[0]
        value = value << 7 | byte & 0x7F
    return value


def _number(value: int, more: int = 0) -> bytes:
    return (_number(value >> 7, 0x80) if value >> 7 else b"") + bytes([more | value & 0x7F])


def _read_name(code: io.BytesIO) -> str | int:
    """A name, or the number of one that is built into every interpreter."""
    size = _read_number(code)
    return size if size & 1 else code.read(size // 2 + 1)[:-1].decode()


def _name(name: str | int) -> bytes:
    if isinstance(name, int):
        return _number(name)
    return _number(2 * len(name.encode())) + name.encode() + b"\0"


def _read_constants(code: io.BytesIO, count: int, strings: set[str]) -> bytes:
    """So many constants, with their padding taken off. Their strings are added to `strings`."""
    found = b""
    for _ in range(count):
        kind = code.read(1)[0]
        found += bytes([kind])
        if kind == _TUPLE:
            size = _read_number(code)
            found += _number(size) + _read_constants(code, size, strings)
        elif kind >= _STR:
            data = code.read(_read_number(code))
            if kind == _STR:
                data = data.removesuffix(_PADDING.encode())
                strings.add(data.decode())
            found += _number(len(data)) + data + code.read(kind in (_STR, _BYTES))
    return found


def padded(source: bytes) -> bytes:
    """Source with no f-strings in it, changed so that its strings will be unloaded with it.

    The compiler makes a name of any string of up to ten bytes, and a name is never freed. So each
    is made longer than that here, and `respell` takes the padding off again.
    """
    constants = [node for node in walk(parse(source)) if isinstance(node, ast.Constant)]
    texts = [(node, node.value) for node in constants if isinstance(node.value, str)]
    return edited(source, [(node, repr(text + _PADDING)) for node, text in texts])


def _read_head(code: io.BytesIO) -> tuple[bytes, list[str | int], int]:
    """The header, the names, and how many constants follow."""
    header, count, constants = code.read(_HEADER), _read_number(code), _read_number(code)
    return header, [_read_name(code) for _ in range(count)], constants


def names_in(code: bytes) -> list[str | int]:
    return _read_head(io.BytesIO(code))[1]


def respell(code: bytes, spellings: Mapping[str, str], resident: bool = False) -> bytes:
    """The module with its names spelled short.

    A `resident` module's strings become names too. The loader makes no object of a string that is
    already a name, which saves about 20 bytes each; but a name is never freed.
    """
    given = io.BytesIO(code)
    header, names, constants = _read_head(given)
    names = [spellings.get(name, name) if isinstance(name, str) else name for name in names]
    strings = set[str]()
    rest = _read_constants(given, constants, strings) + given.read()
    if resident:
        names += sorted(s for s in strings.difference(names) if len(s.encode()) <= _LONGEST_NAME)
    return b"".join([header, _number(len(names)), _number(constants), *map(_name, names), rest])
