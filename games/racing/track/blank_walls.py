"""Track files in which an empty cell or a space stands for a wall."""

from __future__ import annotations

from games.racing.track import MOST_COLUMNS
from games.racing.track.loader import width_of
from games.racing.track.text_file import GAPS, TrackFile, closed_up, has_cells
from pencil.core.game import Refused


class BlankWalls(TrackFile):
    """A file with each square where it stands. A `pitch` of 2 is a space after every square."""

    def __init__(self, path: str, pitch: int) -> None:
        super().__init__(path)
        self._pitch, self._phase = pitch, -1
        self.indents = bytearray()  # of each row
        self.ends = bytearray()
        self._holed = -1  # the first row with a blank between two squares

    def squares(self, line: str) -> str:
        sign = ";" if has_cells(line) else ""
        line = line if sign else line.partition(";")[0]
        marks = closed_up(line).replace(";", "")
        if not marks or marks.strip("#.sf"):
            return marks  # words, or a row that is refused
        body = line.rstrip(GAPS)
        if sign := sign or ("," if "," in body else "\t" if "\t" in body else ""):
            cells = [cell.strip(GAPS) or " " for cell in line.split(sign)]
            if len(max(cells, key=len)) > 1:
                if sign == "\t":
                    raise Refused("a tab may be any width; type # or spaces for the walls")
                raise Refused("a cell holds more than one square")
            return "".join(cells)
        line = body + " " * (len(line) - len(body))
        if self._pitch == 1:
            return line
        if self._phase < 0:
            self._phase = line.find(marks[0]) & 1
        row = "".join([line[at] for at in range(self._phase, len(line), 2)])
        if closed_up(row) != marks:
            raise Refused("these squares are not straight below the others")
        return row

    def take(self, row: str) -> None:
        body = row.rstrip()
        if self._holed < 0 and " " in body.lstrip():
            self._holed = self.count
        self.add(body.replace(" ", "#"))
        self.indents.append(len(body) - len(body.lstrip()))
        self.ends.append(len(body))
        self.lengths.append(min(len(row), MOST_COLUMNS))

    def first_blank(self, closed: TrackFile) -> int:
        """The first line with a blank that is more than a margin, or 0."""
        margin = min(self.indents, default=0)
        for y, number in enumerate(self.numbers):
            hidden = closed.count and number not in closed.numbers  # taken there for a comment
            if self.indents[y] > margin or y == self._holed or hidden:
                return number
        return 0

    def allow_short_rows(self, closed: TrackFile) -> None:
        """Walls may be left off the ends of the rows. But one odd row is more likely a slip."""
        odd, lengths = closed.odd_rows(), closed.lengths
        short = [y for y, length in enumerate(self.lengths) if length < self.columns]
        if short and len(odd) == 1:
            y = odd[0]
            raise Refused(
                f"line {closed.numbers[y]}: this row has {lengths[y]} squares,"
                + f" but the rest have {lengths[y - 1]}"
            )
        if odd and (short or self.walled):
            y = short[0] if short else list(lengths).index(min(lengths))
            self.notes.append((self.numbers[y], "short rows are filled up with wall"))


def choose_reading(closed: TrackFile) -> TrackFile:
    """Which reading of a file is meant: with its gaps `closed` up, or with them as walls."""
    squared = closed.count and not closed.odd_rows()
    placed = BlankWalls(closed.path, 1 + closed.spaced)
    try:
        placed.read()
    except Refused:
        if squared:
            return closed
        raise
    line = placed.first_blank(closed)
    if not line:
        if squared:
            return closed
        placed.allow_short_rows(closed)
        return placed
    if squared and _is_open(closed):
        ends = list(placed.ends)
        one_slipped = max(map(ends.count, ends)) == placed.count - 1 == closed.count - 1
        if placed.walled and (one_slipped or not _is_open(placed)):
            return closed
        # Owners have downhill .txt tracks whose blanks mean nothing, and those keep their meaning.
        if closed.path[-4:].lower() not in (".csv", ".tsv") and not closed.track().freeform:
            closed.notes.append((line, "blanks are ignored here; if they are walls, type # there"))
            return closed
    if placed.starts and placed.finishes and not _is_open(placed):
        raise Refused(f"line {line}: a blank is a wall, and no road gets through; road is a dot")
    if placed.walled:
        placed.notes.append((line, "blanks are read as walls, like #"))
    return placed


def _is_open(parsed: TrackFile) -> bool:
    return bool(parsed.starts and parsed.finishes and width_of(parsed.track(), 1))
