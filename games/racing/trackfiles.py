"""Reads a track from a text file, however it was typed and saved."""

from __future__ import annotations

from games.racing.rows import Rows
from pencil import files
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track

# What spreadsheets and typists put between squares, and word processors around them.
_GAPS = ' \t,"\u00a0\u200b\ufeff\x0c\x1a'


def read(path: str, skipped: list[int]) -> Track:
    """The track in a file. Lines of words above or below it are listed in `skipped`.

    A faulty row refuses the whole track, since leaving it out would make a different one.
    """
    rows, last, previous = Rows(), 0, 0
    for number, line in files.lines(path):
        if number == previous:  # the rest of a very long line
            if last == number and line.strip(_GAPS):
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
    for gap in _GAPS:
        line = line.replace(gap, "")
    cells = line.split(";")
    # Some spreadsheets part their cells with the sign that otherwise begins a comment.
    row = "".join(cells) if len(cells[0]) == 1 and len(max(cells, key=len)) == 1 else cells[0]
    return row.replace("\u2026", "...").lower()  # three dots, as a word processor leaves them


def _is_prose(row: str) -> bool:
    return 2 * sum([row.count(mark) for mark in "#.sf"]) <= len(row)
