"""The roster: a teacher's file with the names of a class. See docs/teaching/classroom.md."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.table import LONGEST_NAME
from pencil.store.players import is_reserved
from pencil.text import files, latin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOST_PUPILS = 64
_LARGEST = 8 * 1024  # bytes
# Headings, in small letters with no spaces or accents. The first list wins over the second.
_FIRST_NAME = b" firstname forename givenname preferredname first prenom vorname nombre voornaam "
_WHOLE_NAME = b" name fullname pupil pupilname student studentname child childname eleve nom "
_SURNAME = b" lastname surname familyname last name nom nachname apellido achternaam "
_SIGNS = b"abcdefghijklmnopqrstuvwxyz0123456789 -'."
_NUMBERING, _BULLET = b"0123456789.)-* ", b"\xe2\x80\xa2"

# Cells are bytes, since every new string costs the badge a search through all its names.


def _plain(cell: bytes) -> bytes:
    """In small letters, without accents."""
    return (latin.plain(cell.decode()).encode() if cell and max(cell) > 127 else cell).lower()


def _cells(line: str) -> list[bytes]:
    """A line's columns. A comma between quotation marks stays in its cell."""
    pieces = latin.tidy(line).encode().replace(_BULLET, b"*").split(b'"')
    for at in range(0, len(pieces), 2):
        pieces[at] = pieces[at].replace(b",", b"\t").replace(b";", b"\t")
    return [b" ".join(cell.split()) for cell in b"".join(pieces).split(b"\t")]


def _ends_in_an_open_cell(row: str) -> bool:
    pieces = row.encode().replace(b'""', b"").split(b'"')
    return len(pieces) % 2 == 0 and pieces[-2][-1:] in b",;\t"


def _rows(path: str, notes: list[tuple[int, str]] | None) -> Iterator[tuple[int, list[bytes]]]:
    """A cell in quotation marks, such as an address, may go on over several lines."""
    first, row = 0, ""
    for number, line in files.lines(path, _LARGEST, notices=notes):
        first, row = (first, row + " " + line) if row else (number, line)
        if not _ends_in_an_open_cell(row):
            if any(cells := _cells(row)) and cells[0][:2] != b"# ":
                yield first, cells
            row = ""
    if row:
        raise Refused(f"line {first}: a quotation mark is never closed")


def _column(cells: list[bytes], headings: bytes) -> list[int]:
    """The place of the first cell that has one of these headings, if any has."""
    keys = [b"".join(_plain(cell).replace(b"_", b" ").strip(b":*").split()) for cell in cells]
    return [at for at, key in enumerate(keys) if b" " + key.rstrip(b"s") + b" " in headings][:1]


def _header(path: str) -> tuple[int, int, list[int]]:
    """The line of the headings, how many there are, and the columns that make a name."""
    found: tuple[int, int, list[int]] = (0, 0, [])
    for _, (number, cells) in zip(range(5), _rows(path, None)):  # a title may stand above them
        surname = _column(cells, _SURNAME)
        alone = [] if cells[1:] else surname
        if first := _column(cells, _FIRST_NAME) or _column(cells, _WHOLE_NAME) or alone:
            found = number, len(cells), first + (surname if surname != first else [])
    return found


def _name(cells: list[bytes], width: int, columns: list[int]) -> str:
    """A row's name, or "" if it has none. A number before a name is no part of it."""
    parts = [cells[at] for at in columns if at < len(cells)] if columns else cells
    parts = [kept for part in parts if (kept := part.lstrip(_NUMBERING))]
    if any(cells[width:]) if columns else len(parts) > 1:
        raise Refused("its columns need headings, such as First name and Surname")
    surname, _, first = b" ".join(parts).partition(b",")  # a register's way: Lovelace, Ada
    whole = (first + b" " + surname).strip()
    name = whole.decode()
    if _plain(whole).strip(_SIGNS):
        raise Refused(f"{name} has a letter or sign that the badge cannot show")
    if len(name) > LONGEST_NAME:
        words = name.split()
        initial = " " + words[-1][0] if words[1:] else ""
        name = words[0][: LONGEST_NAME - len(initial)] + initial
    if is_reserved(name):
        raise Refused(f"the badge keeps the name {name} for itself")
    return name


def read(path: str, notes: list[tuple[int, str]] | None = None) -> list[str]:
    """The names, in the file's order. One bad line refuses all, so no pupil is left out unseen."""
    top, width, columns = _header(path)
    names: list[str] = []
    for number, cells in _rows(path, notes):
        try:
            name = _name(cells, width, columns) if number > top else ""
            if name in names:
                raise Refused(f"there are two pupils called {name}; add a letter or a digit to one")
        except Refused as reason:
            raise Refused(f"line {number}: {reason}")
        if name:
            names.append(name)
        if len(names) > MOST_PUPILS:
            raise Refused(f"it has more than {MOST_PUPILS} names")
    if not names:
        raise Refused("it has no names")
    return names
