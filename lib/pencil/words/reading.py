"""Reads a word list as people lay one out, telling its words from its titles and its clues.

Whatever is left out, or could be meant another way, gets a note.
docs/teaching/words.md has the rulings.
"""

from __future__ import annotations

from pencil.text import files
from pencil.words.entries import DIGITS, Line, names_a_list, quote, word_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.words.tables import WordTable

    Entry = tuple[int, str, str, str]  # line, word, clue and note; any but the first may be ""

LARGEST = 256 * 1024  # bytes
_HEAD, _AHEAD = 8, 3  # lines that may hold a table's header; lines that tell if one is a title
_WRAPPED = 60  # characters, from which a line may have been broken by its margin


def _is_title(line: Line, before: Line | None, ahead: list[Line], first: bool) -> bool:
    """`first` is whether no word has come yet."""
    after = ahead[0] if ahead else None
    if line.sign == ":" == line.text.rstrip("*_")[-1:] and not line.marker.strip("*_#"):
        return True
    if after and not after.gap and len(after.text) > 2 and not after.text.strip("=-~"):
        return first or line.gap
    if line.marker:  # decorated on both sides, as in `** Animals **`, when the rest are not
        ends = line.marker[0] in "*=_~-" and line.text.endswith(line.marker)
        return ends and bool(after and not after.text.endswith(line.marker)) and line.gap
    if names_a_list(line, [each for each in (before, after) if each and not each.gap], first):
        return True
    if not after or (len(line.cells) > 1 and not (first and line.capital)):
        return False
    if after.marker and (first or not line.clue):
        return line.gap or first or after.marker.rstrip(".):") in ("1", "a")
    if not (line.capital and (line.gap or first)):
        return False
    if first and any(each.marker for each in ahead):
        return True
    if line.clue or len(line.cells) > 1:
        return first and after.gap and len(ahead) > 1 and not (ahead[1].gap or after.clue)
    block = len(after.cells) > 1 or (len(ahead) > 1 and not ahead[1].gap)
    long = len(after.cells) > 2 or (len(ahead) > 2 and not ahead[2].gap)
    if after.gap and block and (long or not after.capital):
        return True
    return bool(after.clue and (first or block)) or (" " in line.text and not after.capital)


def _goes_on(line: Line, above: Line) -> bool:
    """Whether `line` is the rest of the clue `above`, or a remark that hangs under its word."""
    if line.gap or line.clue:
        return False
    if line.marker[:1] in DIGITS and line.marker:
        return False
    if line.indent > above.indent and (above.clue or above.marker not in ("", line.marker)):
        return True
    broken = len(above.text) >= _WRAPPED or above.text.endswith(above.sign)
    return bool(above.sign) and not line.marker and broken


def _is_headed_by_clues(line: Line) -> bool:
    return any(cell in ("Clue", "Meaning", "Definition") for cell in line.cells) and not line.marker


class WordList:
    """A file that cannot be read at all is refused, here or by `entries`."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._table: WordTable | None = None
        self._doubt = (0, "")
        self._notices: list[tuple[int, str]] = []
        head: list[Line] = []
        for line in self._lines(0):
            if line.text:
                head.append(line)
            if len(head) == _HEAD:
                break
        self._clued = any(line.clue for line in head)
        self._runs_on = len({line.number for line in head}) < len(head) and not self._clued
        if any(len(line.cells) > 1 or "," in line.text for line in head):
            from pencil.words import tables

            self._table, self._doubt = tables.find(head, not path.lower().endswith(".txt"))
        if head and not self._table and _is_headed_by_clues(head[0]):
            self._doubt = (head[0].number, "this heads clues, and no words; all below it are used")

    def _lines(self, start: int) -> Iterator[Line]:
        """Blank lines and comments come as lines with no text, so that no slice is long."""
        gap, last, skipped = True, 0, 0
        for number, text in files.lines(self._path, LARGEST, start, self._notices):
            if text.lstrip()[:1] == "#" and text.lstrip().lstrip("#")[:1] in " \t":
                skipped = number if number != last else skipped
            line = Line(number, "" if number == skipped else text, gap)
            last, line.text = number, line.text if line.text.strip(",;\t") else ""
            gap = gap if number == skipped else not line.text
            yield line

    def entries(self, start: int = 0) -> Iterator[Entry]:
        """From the top, or from the first entry that is sure after so many bytes."""
        table = self._table
        if self._doubt[1] and not start:
            yield self._doubt[0], "", "", self._doubt[1]
        del self._notices[:]
        found = self._cells(table, start) if table else self._words(start)
        told = 0
        for entry in found:
            for number, notice in self._notices[told:]:
                told += 1
                yield number, "", "", notice
            yield entry

    def _cells(self, table: WordTable, start: int) -> Iterator[Entry]:
        lines = files.lines(self._path, LARGEST, start, self._notices)
        quoted = files.count(self._path, b'"', start) & 1 if start else 0
        return table.entries(lines, 2 if start else table.top, quoted)

    def _words(self, start: int) -> Iterator[Entry]:
        ahead: list[Line] = []
        before: Line | None = None
        above = before  # the last line that was not the rest of another
        first, lines = not start, self._lines(start)
        while True:
            for line in lines:
                if not line.text:
                    yield line.number, "", "", ""
                    continue
                ahead.append(line)
                if len(ahead) > _AHEAD:
                    break
            if not ahead:
                return
            line, note = ahead.pop(0), ""
            same = bool(before and before.number == line.number)  # a piece of a very long line
            if start and (line.number < 3 and not (self._runs_on and before)):
                above = line
            elif (same and above and above.clue) or (start and self._clued and not line.clue):
                pass
            elif above and not same and _goes_on(line, above):
                note = " belongs to the line above, so it is not a word"
            elif line.text[0] == "(" and line.text[-1] == ")" and " " in line.text[3:]:
                note = " is in brackets, so it is not a word"
            elif not same and line.cells[0] and _is_title(line, before, ahead, first):
                note, above = " looks like a title, so it is not a word", None
            else:
                above = line
                for entry in _entries(line, ahead):
                    first = first and not entry[1]
                    yield entry
            before = line
            yield line.number, "", "", note and quote(line.text) + note


def _entries(line: Line, ahead: list[Line]) -> Iterator[Entry]:
    """The words of a line, with a note on any that might have been meant otherwise."""
    lone = line.gap and len(line.cells) == 1 and not (line.marker or line.clue)
    lone = lone and len(ahead) > 1 and not ahead[1].gap
    odd = lone and line.capital and not (ahead[0].capital or ahead[1].capital)
    for cell in line.cells:
        word, note = word_of(cell)
        if word.count(" ") and word.count(" ") + word.count("-") > 1:
            note = quote(cell) + " is used as one phrase; put commas between separate words"
        elif line.clue and any(line.sign in more for more in line.clue.split(",")[1:]):
            note = quote(cell) + " has all the rest as its clue; give each word its own line"
        elif word and lone and (ahead[0].gap or odd):
            note = quote(cell) + " is used as a word; if it is a title, put # before it"
        yield line.number, word, line.clue if word else "", note
