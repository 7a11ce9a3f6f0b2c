"""The one reader of word lists, for the badge, the site and `pencilbadge check`.

Whatever is left out, or could be meant another way, gets a note. docs/teaching/words.md has the
rules.
"""

from __future__ import annotations

from binascii import crc32

from pencil.core.game import Refused
from pencil.text import files
from pencil.words import LONGEST
from pencil.words.entries import CELL_SIGNS, Line, entries_of, quote, unmarked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.words.entries import Entry
    from pencil.words.tables import WordTable

LARGEST = 256 * 1024  # bytes
DOUBT = "it is not plain which column of this table holds the words"
_HEAD = 6  # lines that tell whether a list is a table, and whether it has a title
_NO_INDENT = 999
_REMEMBERED = 250  # words, by a `Tally`


def _is_comment(text: bytes) -> bool:
    """But `#2 dog` is numbered, and `#,Word` is a table's heading. Excel's `sep=;` is one too."""
    text = text.lstrip()
    if text[:1] != b"#":
        return text[:4] == b"sep=" or text[:3] == b"```"
    return not (text[1:2] and text[1:2] in b"0123456789,;\t")


def _last_title(head: list[tuple[int, bytes]]) -> int:
    """The last of the lines at the top that stand apart from the list below them, or 0."""
    if len(head) < 2 or head[0][0] == head[1][0] or not unmarked(head[0][1])[:1].isupper():
        return 0
    numbers, lines = [number for number, _ in head], [Line(text) for _, text in head[:4]]
    for at, line in enumerate(lines):
        if at and line.is_heading(True) and numbers[at] > numbers[at - 1] + 1:
            return numbers[at]
        if line.marker and not any(each.clue or len(each.cells) > 1 for each in lines[1:at]):
            return numbers[at - 1] if at else 0
    title, below = lines[:2]
    if numbers[1] > numbers[0] + 1:
        block = len(below.cells) > len(title.cells) or numbers[2:3] == [numbers[1] + 1]
        return numbers[0] * (block and not (title.clue and below.clue))
    phrase = title.is_lone_capital() and b" " in title.cells[0] and not title.clue
    return numbers[0] * (phrase and below.cells[0][:1].islower())


class WordList:
    """A file that cannot be read is refused.

    If it is a table whose columns are not plain, `doubt` has the first cells of each, to ask with.
    The `answer` is the number of the words' column, or 0 for all, and then `h` for a heading.
    """

    def __init__(self, path: str, answer: str = "") -> None:
        self._path, self._comments, self._is_empty = path, b"", False
        self._top = -1  # the last line of any title, once the head has been read
        self._spreadsheet = path[-4:].lower() != ".txt"
        self._table: WordTable | None = None
        head = [line for _, line in zip(range(_HEAD), self._lines()) if line[0]]
        self._is_empty, self._top = not head, _last_title(head)
        if any(sign in text.strip() for sign in CELL_SIGNS for _, text in head):
            from pencil.words import tables

            self._table = tables.find(head, self._comments, answer, self._spreadsheet)
        self.doubt = self._table.doubt if self._table else []

    def entries(self) -> Iterator[Entry]:
        if self.doubt:
            raise Refused(DOUBT)
        return self._table.entries(self._lines(), self._top) if self._table else self._listed()

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        """Those that are not comments or blank, and then a line 0."""
        number = comment = 0
        self.notices: list[tuple[int, str]] = []  # on the file itself, as far as it has been read
        lines = () if self._is_empty else files.byte_lines(self._path, LARGEST, self.notices, False)
        try:
            for number, text in lines:
                if number == comment or (not text.isalpha() and _is_comment(text)):
                    comment = number
                    if b":" in text and len(text) < 40 and len(self._comments) < 300:
                        self._comments += text.strip().lower() + b"\n"  # it may tell of columns
                elif text.strip(b" \t,;") and text != b'""':
                    yield number, text
        except Refused as reason:
            if self._top < 0:
                raise
            self.notices.append((number, f"reading stopped after this line: {reason}"))
        yield 0, b""

    def _listed(self) -> Iterator[Entry]:
        """Each line is judged once the next is known."""
        above, number, text = -1, 0, b""
        first, clued, indent = True, 0, _NO_INDENT  # the last two are of the last line of words
        for below, after in self._lines():
            gap = number > above + 1
            # Most lines of most lists are a bare word among others, which needs no more thought.
            bare = text.isalpha() and after.isalpha() and len(text) <= LONGEST
            if bare and not (first or number == clued or (gap and text < b"a")):
                indent = _NO_INDENT
                yield number, text.upper(), text, b"", ""
            elif text and number != clued:  # the pieces of a very long line share its number
                line, note = Line(text), ""
                if line.indent > indent and not (gap or line.clue or line.marker[:1].isdigit()):
                    note = " belongs to the line above, so it is not a word"
                elif number != above and self._is_title(number, line, first, gap, after):
                    note, indent = " looks like a title, so it is not a word", _NO_INDENT
                else:
                    indent = line.indent if line.clue or line.marker else _NO_INDENT
                    clued, remark = number * bool(line.clue), _remark(line, gap or first, after)
                    for cell in line.cells:
                        for entry in entries_of(number, cell, line.clue, remark):
                            first, remark = first and not entry[1], ""
                            yield entry
                if note:
                    yield number, b"", b"", b"", quote(text) + note
            above, number, text = number, below, after

    def _is_title(self, number: int, line: Line, first: bool, gap: bool, after: bytes) -> bool:
        if not line.cells[0]:
            return False
        if (
            number <= self._top
            or line.is_title(first)
            or (first and line.is_heading(self._spreadsheet))
        ):
            return True
        if len(after) > 2 and not after.strip(b"=-~ "):
            return first or gap  # it is underlined
        if line.clue or not line.is_lone_capital():
            return False
        marker = Line(after).marker
        return bool(marker) and (gap or marker.rstrip(b".):") == b"1")


def _remark(line: Line, apart: bool, after: bytes) -> str:
    """A note on a line of words that might have been meant otherwise."""
    if b"," in line.clue and max(map(line.text.count, (b" - ", b": ", b"="))) > 1:
        return quote(line.text) + " has all the rest as its clue; give each word its own line"
    if apart and line.is_lone_capital() and not line.clue and after[:1].islower():
        return quote(line.text) + " is used as a word; if it is a title, put # before it"
    return ""


class Tally:
    """Counts a list's different words, and gives a `mark` that is the same for the same words.

    Only the first so many are remembered, so a later one counts again each time that it comes.
    """

    def __init__(self) -> None:
        self.count = self.mark = 0
        self._seen = b""

    def add(self, word: bytes) -> None:
        mark = crc32(word)
        packed = mark.to_bytes(4, "big")
        if word and packed not in self._seen:
            self.count, self.mark = self.count + 1, self.mark + mark
            if self.count <= _REMEMBERED:
                self._seen += packed
