"""Reads the owner's text files, however they were saved, without holding one whole in RAM."""

from __future__ import annotations

import os

from pencil.core.game import Progress, Refused
from pencil.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

LARGEST_FILE = 32 * 1024  # bytes
LONGEST_PIECE = 256  # bytes of one line that are handed over at once
MOST_FILES = 200  # of one folder

_ENDINGS = (b".txt", b".csv", b".tsv")
_MISSING = "the file is missing or cannot be read"
_NOT_UTF = (
    "the file is not UTF-8, so it is read as Windows-1252; if a letter is wrong, save it as UTF-8"
)
_BLOCK = 128
_BLOCKS_A_STEP = 64  # of the progress that is shown
_FOLDER = 0x4000  # in the mode that os.stat gives
# Windows-1252 is Latin-1 but for these, from 0x80 up.
_WINDOWS = (
    "\u20ac?\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152?\u017d?"
    "?\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153?\u017e\u0178"
)
# What the desktop's Python takes for white space, and the badge's does not.
_SPACES = (
    "\x85 \u00a0 \u1680 \u2000 \u2001 \u2002 \u2003 \u2004 \u2005 \u2006"
    " \u2007 \u2008 \u2009 \u200a \u202f \u205f \u3000"
)
_CONTROLS = (b"\x1c", b"\x1d", b"\x1e", b"\x1f")
_SUSPECT = {0xC0, 0xC1, 0xE0, 0xED}  # see `_as_utf8`


def is_listed(name: str) -> bool:
    """macOS leaves a hidden `._name.txt` beside each file, and Word a `~$name.txt`."""
    data = name.encode()  # every new string costs a search through all names
    return data[-4:].lower() in _ENDINGS and data[0] != 46 and data[:2] != b"~$"


def listed(folder: str) -> list[str]:
    """The names of the text files in `folder`, in any order; none if it is missing."""
    try:
        names = memory.list_folder(folder)
    except OSError:
        return []
    if names is None:
        raise Refused(f"the folder {folder} has too many files; keep it to {MOST_FILES}")
    for at in range(len(names) - 1, -1, -1):  # a second list might find no gap in the heap
        if not is_listed(names[at]):
            del names[at]
    return names


def _sorting(name: str) -> bytes:
    """Bytes that sort as people count, with `week 9` before `week 10`, and end in the name."""
    key, length = bytearray(), -1  # where the length of the number in hand is counted
    for code in _plain(name[:-4]).encode().lower():
        if not 47 < code < 58:
            length = -1
        elif length < 0:
            length = len(key)
            key.append(1)
        if code > 96 or (length >= 0 and (code > 48 or key[length] > 1)):
            key.append(code)
            if length >= 0:
                key[length] += 1
    return bytes(key) + b"\0" + name.encode()


def text_files(folder: str, prefix: str = "") -> list[str]:
    """The text files in `folder`, in order: one more than MOST_FILES if there are too many."""
    found: list[Any] = listed(folder)
    for i, name in enumerate(found):  # in place, and since the badge works out a key many times
        found[i] = _sorting(name)
    found.sort()
    del found[MOST_FILES + 1 :]
    for i, key in enumerate(found):
        if i % 32 == 31:
            memory.collect()
        found[i] = (prefix.encode() + key[key.find(b"\0") + 1 :]).decode()
    return found


def too_many(found: list[str]) -> str:
    """Drops what `text_files` found beyond the limit, and says so."""
    if sum("." in value for value in found) <= MOST_FILES:
        return ""
    found.pop()
    return f"There are more than {MOST_FILES} files in the folder. The rest are left out."


def _plain(text: str) -> str:
    if len(text.encode()) == len(text):
        return text
    from pencil.text import latin

    return latin.plain(latin.spelled_out(latin.tidy(text)))


def title_of(file: str) -> str:
    """What the menus call a file: `week 1` for `Week_1.TXT`. It keeps its accents."""
    title = b" ".join(file.encode().rsplit(b".", 1)[0].replace(b"_", b" ").lower().split()).decode()
    if len(title.encode()) == len(title):
        return title
    from pencil.text import latin

    return latin.tidy(title)


def name_of(file: str, longest: int) -> str:
    """What a match calls a file, in small letters, digits and spaces. A long name keeps its end."""
    codes = _plain(file[:-4]).encode().lower()
    kept = bytes([code if 96 < code < 123 or 47 < code < 58 else 32 for code in codes])
    name = b" ".join(kept.split()).decode()
    if len(name) <= longest:
        return name
    end = name[-(longest // 2) :]
    end = end[end.find(" ") + 1 :]
    return name[: longest - len(end) - 1].strip() + " " + end


def unfit_for_a_game(name: str) -> str:
    """Why a folder cannot be a game's, or ""."""
    plain = "a" <= name[:1] <= "z" and not name.strip("abcdefghijklmnopqrstuvwxyz_0123456789")
    return "" if plain and len(name) <= 20 else "a game's name is up to 20 of a-z, 0-9 and _"


def size(path: str) -> int:
    """In bytes. Refusals read well after the file's name and a colon."""
    try:
        status = os.stat(path)
    except OSError:
        raise Refused(_MISSING)
    if status[0] & _FOLDER:
        raise Refused("this is a folder, not a file")
    return status[6]


def exists(path: str) -> bool:
    try:
        return size(path) >= 0
    except Refused:
        return False


def lines(
    path: str, largest: int = LARGEST_FILE, notices: list[tuple[int, str]] | None = None
) -> Iterator[tuple[int, str]]:
    """Each line of a file, with its number, from 1, and without its ending.

    A line longer than LONGEST_PIECE comes in pieces that share its number, cut after a space, tab,
    comma or semicolon where there is one. Every kind of space but a tab becomes a plain one. The
    first line that is not UTF-8 goes into `notices`.
    """
    return map(lambda line: (line[0], line[1].decode()), byte_lines(path, largest, notices))  # noqa: C417


def byte_lines(
    path: str, largest: int, notices: list[tuple[int, str]] | None, blanks: bool = True
) -> Iterator[tuple[int, bytes]]:
    """As `lines`, in UTF-8. Without `blanks`, it may skip lines that hold only separators."""
    total = size(path)
    if total > largest:
        raise Refused(f"the file is larger than {largest // 1024} KB")
    try:
        with open(path, "rb") as file:
            number, rest, after_return = 1, b"", False
            for count, block in enumerate(_blocks(file), 1):
                if not count % _BLOCKS_A_STEP and Progress.show:
                    Progress.show(100 * count * _BLOCK // total)
                if b"\0" in block:
                    raise Refused("this is not a plain text file")
                # A CRLF may straddle two blocks.
                rest += block[1:] if after_return and block[0] == 10 else block
                after_return = block[-1] == 13
                if b"\r" in rest:
                    rest = rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                if not (blanks or rest.strip(b"\n ,\t;")):
                    number, rest = number + rest.count(b"\n"), rest[rest.rfind(b"\n") + 1 :]
                if not rest:
                    continue
                for space in _CONTROLS if min(rest.replace(b"\n", b" ")) < 32 else ():
                    rest = rest.replace(space, b" ")
                plain = max(rest) < 128
                if not plain:  # Unicode's line and paragraph separators, which macOS may write
                    rest = rest.replace(b"\xe2\x80\xa8", b"\n").replace(b"\xe2\x80\xa9", b"\n")
                whole = rest.split(b"\n")
                last = number + len(whole) - 1
                for rest in whole:
                    while len(rest) > LONGEST_PIECE:
                        cut = _cut(rest)
                        yield number, _as_utf8(number, rest[:cut], notices)
                        rest = rest[cut:]
                    if number < last:
                        yield number, rest if plain else _as_utf8(number, rest, notices)
                        number += 1
            if rest:
                yield number, _as_utf8(number, rest, notices)
    except OSError:
        raise Refused(_MISSING)


def _as_utf8(number: int, line: bytes, notices: list[tuple[int, str]] | None) -> bytes:
    if not line or max(line) < 128:
        return line
    try:
        line.decode()  # the badge's `decode` knows UTF-8 alone
        # It also lets through these pairs of bytes, which UTF-8 forbids and Windows-1252 does not.
        pair = 0
        for byte in line if max(line) > 0xEF or _SUSPECT.intersection(line) else b"":
            pair = (pair & 0xFF) << 8 | byte
            overlong = 0xC000 <= pair < 0xC200 or 0xE000 <= pair < 0xE0A0 or 0xF000 <= pair < 0xF090
            if overlong or 0xEDA0 <= pair < 0xEE00 or pair >= 0xF490:
                raise UnicodeError
    except UnicodeError:
        if notices == []:
            notices.append((number, _NOT_UTF))
        line = "".join([_WINDOWS[b - 0x80] if b >> 5 == 4 else chr(b) for b in line]).encode()
    for space in _SPACES.encode().split(b" ") if max(line) > 0xE0 or b"\xc2" in line else ():
        line = line.replace(space, b" ")
    return line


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
        if block:
            yield block
        block = file.read(_BLOCK)


def _cut(line: bytes) -> int:
    cut = 1 + max(line.rfind(gap, 0, LONGEST_PIECE) for gap in (b" ", b"\t", b",", b";"))
    if not cut:
        cut = LONGEST_PIECE
        while cut > LONGEST_PIECE - 3 and line[cut] >> 6 == 2:  # inside a UTF-8 character
            cut -= 1
    return cut
