"""Reads a track file, however it was saved.

A gap in a line may only part two squares, or it may be a wall. Here the gaps are closed up, which
settles most files. `blank_walls.py` reads one again if its gaps differ from row to row.
"""

from __future__ import annotations

from games.racing.track.packing import TrackBuilder
from pencil.core.game import Refused
from pencil.text import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.racing.track import Track

    Notes = list[tuple[int, str]]  # a line's number, and what was made of it

GAPS = " \t,"  # what spreadsheets and typists put between squares
_UNSEEN = ('"', "\u200b", "\ufeff", "\x0c", "\x1a")  # and what gets put around them
_LARGEST_FILE = 64 * 1024  # bytes
_LONGEST_LINE = 400  # letters, after which only gaps or a comment may follow
_MOST_SKIPPED = 10  # that are named


def has_cells(line: str) -> bool:
    """Some spreadsheets part their cells with the sign that otherwise begins a comment."""
    if ";" not in line:
        return False
    cells = closed_up(line).split(";")
    return len(max(cells, key=len)) == 1 and bool(cells[0] or not "".join(cells).strip("#.sf"))


def closed_up(line: str) -> str:
    return line.replace(" ", "").replace("\t", "").replace(",", "")


class TrackFile(TrackBuilder):
    """The rows of a file, as `squares` makes them out, and the lines of words around them."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path
        self.notes: Notes = []
        self.numbers: list[int] = []  # of each row's line
        self.lengths = bytearray()
        self.walled = False  # whether any wall is drawn as #
        self.uneven = False  # whether the gaps differ from row to row
        self.spaced = True  # whether there is a gap after every square
        self._size: tuple[int, ...] = ()  # a size line's number, and the two numbers on it
        self._pattern = ""  # the last row with gaps in it, with a dot for each square

    def squares(self, line: str) -> str:
        """The row that a line stands for, or "" if it has none."""
        if has_cells(line):
            self.uneven |= ";;" in (";" + closed_up(line)).rstrip(";")
            return "" if closed_up(line)[0] == ";" else closed_up(line).replace(";", "")
        line = line.partition(";")[0].rstrip(GAPS)
        row = closed_up(line)
        if row and not row.strip("#.sf"):
            pattern = "."
            if row != line:
                pattern = line.replace("#", ".").replace("s", ".").replace("f", ".")
            self.uneven |= self._pattern not in ("", pattern)
            self._pattern = pattern
            self.spaced &= ".." not in pattern and (row != line or len(row) == 1)
        return row

    def take(self, row: str) -> None:
        self.add(row)
        self.lengths.append(len(row))

    def read(self) -> None:
        words = (0, "")  # the first line of words below a row
        parted, together = 0, True  # where a second track would begin; whether no rows are apart
        marked = (0, 0)  # how many starts and finishes there were by then
        for number, line, cut in _lines(self.path):
            try:
                row = self.squares(line)
                marks = row.replace(" ", "")
                if not marks:
                    continue
                if 2 * sum([marks.count(mark) for mark in "#.sf"]) <= len(marks):
                    self._skip(number, line)
                    if self.count and not words[0]:
                        words = number, marks
                    continue
                if words[0]:
                    number, row = words  # which is refused
                if self.count and number > self.numbers[-1] + 1 and together:
                    together = False
                    if self.starts and self.finishes:
                        parted, marked = number, (len(self.starts), len(self.finishes))
                self.take(row)
                if cut:
                    raise Refused("this line is too long to be a row")
            except Refused as reason:
                raise Refused(f"line {number}: {reason}")
            self.numbers.append(number)
            self.walled |= "#" in row
        if words[0] and not (self.starts and self.finishes):  # so that was a faulty row
            raise Refused(f"line {words[0]}: a row has only #, dots, S and F in it")
        if parted and len(self.starts) > marked[0] and len(self.finishes) > marked[1]:
            raise Refused(f"line {parted}: a second track begins here; give it a file of its own")

    def _skip(self, number: int, line: str) -> None:
        for sign in ",;x\u00d7":
            line = line.replace(sign, " ")
        size = line.split()
        if len(size) == 2 and not (self.count or self._size or "".join(size).strip("0123456789")):
            self._size = number, int(size[0][:9]), int(size[1][:9])
        elif len(self.notes) < _MOST_SKIPPED:
            self.notes.append((number, "skipped, as it is not a row of the track"))

    def odd_rows(self) -> list[int]:
        """The rows that are not of the commonest length."""
        lengths = list(self.lengths)
        usual = max(lengths, key=lengths.count, default=0)
        return [y for y, length in enumerate(lengths) if length != usual]

    def track(self) -> Track:
        if not self.count:
            raise Refused("line 1: there is no track here; draw one with # . S and F")
        try:
            track = super().track()
        except Refused as reason:
            raise Refused(f"line {self.numbers[-1 if self.starts else 0]}: {reason}")
        size, self._size = self._size, ()
        if size and sorted(size[1:]) != sorted((track.rows, track.columns)):
            found = f"{track.rows} rows of {track.columns}"
            self.notes.append(
                (size[0], f"the size is given as {size[1]} by {size[2]}, not {found}")
            )
        return track


def _lines(path: str) -> Iterator[tuple[int, str, bool]]:
    """Each line's number, its tidied text, and whether more than gaps was cut off its end."""
    last, line, cut = 0, "", False
    for number, piece in files.lines(path, _LARGEST_FILE):
        if number != last:
            yield last, line, cut
            last, line, cut = number, "", False
        if piece.strip("#."):  # as most rows are not
            for sign in _UNSEEN:
                piece = piece.replace(sign, "")
            # A word processor makes one letter of three dots.
            piece = piece.replace("\u2026", "...").lower()
        if len(line) < _LONGEST_LINE:
            line += piece
        elif piece.strip(GAPS + ";"):
            cut = ";" not in line or has_cells(line)
    yield last, line, cut
