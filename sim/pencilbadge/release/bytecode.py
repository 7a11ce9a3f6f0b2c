"""Edits the table of names at the head of an .mpy file.

Such a file is a header, two counts, the names, the constants, and then code that refers to both by
their places. So a name can be spelled otherwise, or one added at the end, with no other change.
"""

import io
from collections.abc import Iterator, Mapping

_HEADER = 4  # bytes
_STR, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; those below the first have no contents
_LONGEST_NAME = 255  # bytes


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


def _read_strings(code: io.BytesIO, constants: int) -> Iterator[str]:
    for _ in range(constants):
        kind = code.read(1)[0]
        size = _read_number(code) if kind >= _STR else 0
        if kind == _TUPLE:
            yield from _read_strings(code, size)
        else:
            data = code.read(size + (kind in (_STR, _BYTES)))
            if kind == _STR and size <= _LONGEST_NAME:
                yield data[:-1].decode()


def respell(code: bytes, spellings: Mapping[str, str], resident: bool = False) -> bytes:
    """The module with its names spelled short.

    A `resident` module's strings become names too. The loader makes no object of a string that is
    already a name, which saves about 20 bytes each; but a name is never freed.
    """
    given = io.BytesIO(code)
    header, count, constants = given.read(_HEADER), _read_number(given), _read_number(given)
    names = [_read_name(given) for _ in range(count)]
    names = [spellings.get(name, name) if isinstance(name, str) else name for name in names]
    rest = code[given.tell() :]
    if resident:
        names += sorted(set(_read_strings(given, constants)).difference(names))
    return b"".join([header, _number(len(names)), _number(constants), *map(_name, names), rest])
