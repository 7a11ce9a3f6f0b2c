"""The owner's tracks: those drawn on the badge, and `tracks/*.txt` on the drive."""

from __future__ import annotations

from games.racing.rules import LONGEST_NAME
from pencil import files
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track
    from pencil.store import Store


FOLDER = "tracks"
BLOB = "track"  # the store keeps each drawn one as its text, such as `road 4 s12 e9 s8`
DRAWN, FILE = "drawn ", "file "
# What spreadsheets and typists put between squares, and word processors around them.
_GAPS = (" ", "\t", ",", '"', "\u00a0", "\u200b", "\ufeff", "\x0c", "\x1a")


def name_of(file: str) -> str:
    """What the menus call a file: `big bend` for `Big_Bend.TXT`."""
    kept = [c if "a" <= c <= "z" or "0" <= c <= "9" else " " for c in file[:-4].lower()]
    return " ".join("".join(kept).split())[:LONGEST_NAME].strip() or "track"


def choices(store: Store) -> list[tuple[str, str]]:
    drawn = [(DRAWN + name, name) for name in store.blobs(BLOB)]
    return drawn + [(FILE + file, name_of(file)) for file in files.text_files(FOLDER)]


def fetch(store: Store, value: str, skipped: list[int] | None = None) -> str:
    """The whole track, spelled so that it can go into a save or to another badge."""
    if value.startswith(DRAWN):
        name = value[len(DRAWN) :]
        return name + " = " + store.blob(BLOB, name).decode()
    if not value.startswith(FILE):
        return value
    from games.racing.rows import pack  # the set-up only lists the tracks

    file = value[len(FILE) :]
    try:
        track = read(FOLDER + "/" + file, [] if skipped is None else skipped)
    except Refused as reason:
        raise Refused(f"{name_of(file)}: {reason}")
    return name_of(file) + " = packed " + pack(track)


def read(path: str, skipped: list[int]) -> Track:
    """The track in a file, however it was saved. Lines of words around it go into `skipped`.

    A faulty row refuses the whole track, since leaving it out would make a different one.
    """
    from games.racing.rows import Rows

    rows, last, previous = Rows(), 0, 0
    for number, line in files.lines(path):
        if number == previous:  # the rest of a very long line
            if last == number and line.strip("".join(_GAPS)):
                raise Refused(f"line {number}: this line is too long to be a row")
            continue
        previous = number
        row = _squares(line)
        if not row:
            continue
        if (rows.finishes or not rows.count) and _is_prose(row):
            if len(skipped) < 10:
                skipped.append(number)
            continue
        last = number
        try:
            rows.add(row)
        except Refused as reason:
            raise Refused(f"line {number}: {reason}")
    if not rows.count:
        raise Refused("line 1: there is no track here; draw one with # . S and F")
    if not rows.finishes:
        raise Refused(f"line {last}: the bottom row has no finish, F")
    return rows.track()


def _squares(line: str) -> str:
    """A line without its gaps and its comment."""
    if not line.strip("#."):  # as most rows are
        return line
    for gap in _GAPS:
        line = line.replace(gap, "")
    cells = line.split(";")
    # Some spreadsheets part their cells with the sign that otherwise begins a comment.
    row = "".join(cells) if len(cells[0]) == 1 and len(max(cells, key=len)) == 1 else cells[0]
    return row.replace("\u2026", "...").lower()  # three dots, as a word processor leaves them


def _is_prose(row: str) -> bool:
    return 2 * sum([row.count(mark) for mark in "#.sf"]) <= len(row)
