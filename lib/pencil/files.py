"""Reads the owner's text files, however they were saved, without holding one whole in RAM."""

from __future__ import annotations

import os

from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

LARGEST_FILE = 32 * 1024  # bytes
LONGEST_PIECE = 256  # bytes of one line that are handed over at once
MOST_FILES = 30  # of one folder

_BLOCK = 128
_FOLDER = 0x4000  # in the mode that os.stat gives
# Windows-1252 is Latin-1 but for these, from 0x80 up.
_WINDOWS = (
    "\u20ac?\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152?\u017d?"
    "?\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153?\u017e\u0178"
)


def is_listed(name: str) -> bool:
    """macOS leaves a hidden `._name.txt` beside each file, and Word a `~$name.txt`."""
    return name.lower().endswith(".txt") and name[0] != "." and name[:2] != "~$"


def text_files(folder: str) -> list[str]:
    """The names of the first MOST_FILES `*.txt` in `folder`, in order; none if it is missing."""
    try:
        names = [name for name in os.listdir(folder) if is_listed(name)]
        names.sort(key=lambda name: (name.lower(), name))
        return [name for name in names if not os.stat(f"{folder}/{name}")[0] & _FOLDER][:MOST_FILES]
    except (OSError, MemoryError):  # the badge can list a folder only all at once
        return []


def lines(path: str, largest: int = LARGEST_FILE) -> Iterator[tuple[int, str]]:
    """Each line of a file with its number, from 1, and without its ending.

    A line longer than LONGEST_PIECE comes in pieces that share its number, cut after a space, tab,
    comma or semicolon where there is one. Refusals read well after the file's name and a colon.
    """
    try:
        status = os.stat(path)
        if status[0] & _FOLDER:
            raise Refused("this is a folder, not a file")
        if status[6] > largest:
            raise Refused(f"the file is larger than {largest // 1024} KB")
        with open(path, "rb") as file:
            number, rest, after_return = 1, b"", False
            for block in _blocks(file):
                if b"\0" in block:
                    raise Refused("this is not a plain text file")
                # A CRLF may straddle two blocks.
                rest += block[1:] if after_return and block[:1] == b"\n" else block
                after_return = block[-1:] == b"\r"
                whole = rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
                for i, rest in enumerate(whole):
                    while len(rest) > LONGEST_PIECE:
                        cut = _cut(rest)
                        yield number, _decoded(rest[:cut])
                        rest = rest[cut:]
                    if i < len(whole) - 1:
                        yield number, _decoded(rest)
                        number += 1
            if rest:
                yield number, _decoded(rest)
    except OSError:
        raise Refused("the file is missing or cannot be read")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """The file's bytes without a byte-order mark, UTF-16 being turned into UTF-8."""
    block = file.read(_BLOCK)
    if block[:5] == b"{\\rtf":
        raise Refused("this is rich text; save it as plain text")
    high = -1  # in UTF-16, which byte of each pair is the high one
    if block[:3] == b"\xef\xbb\xbf":
        block = block[3:]
    elif block[:2] in (b"\xff\xfe", b"\xfe\xff"):
        high, block = block.find(b"\xfe"), block[2:]
    else:
        high = block[:2].find(b"\0")
    while block:
        if high >= 0:
            units = [
                block[i + high] << 8 | block[i + 1 - high] for i in range(0, len(block) - 1, 2)
            ]
            # No game has a use for the characters that take two units.
            block = "".join([chr(0xFFFD if u >> 11 == 0x1B else u) for u in units]).encode()
        yield block
        block = file.read(_BLOCK)


def _cut(line: bytes) -> int:
    cut = 1 + max(line.rfind(gap, 0, LONGEST_PIECE) for gap in (b" ", b"\t", b",", b";"))
    if not cut:
        cut = LONGEST_PIECE
        while cut > LONGEST_PIECE - 3 and line[cut] >> 6 == 2:  # inside a UTF-8 character
            cut -= 1
    return cut


def _decoded(line: bytes) -> str:
    """The badge's `decode` knows UTF-8 alone. What is not that came from an older Windows."""
    try:
        return line.decode()
    except UnicodeError:
        return "".join([_WINDOWS[b - 0x80] if b >> 5 == 4 else chr(b) for b in line])
