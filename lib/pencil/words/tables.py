"""A word list that is a table: finds its columns, and reads its rows, quoted cells and all."""

from __future__ import annotations

from pencil.words.entries import DIGITS, Line, names_a_list, quote, unmarked, word_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from pencil.words.reading import Entry

_SIGNS = ("\t", ";", "|", ",", "   ")
_WORD, _CLUE, _NUMBER = 1, 2, 3
# What a header may call each kind of column, between spaces and without a final s.
_NAMES = (
    " word term spelling vocabulary vocab phrase answer keyword ",
    " clue meaning definition hint description translation ",
    " # n no nr num number id rank count frequency ",
)
_MOST_CELLS, _LONGEST_CELL = 40, 200


def _unquoted(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell[1:-1].replace('""', '"').strip() if cell[:1] == '"' == cell[1:][-1:] else cell


def _rows(
    lines: Iterable[tuple[int, str]], sign: str, quoted: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and cells; with no cells if a quotation mark is never closed."""
    row, first, last = ['"'] * quoted, 0, 0
    for number, text in lines:
        if row and number != last and not quoted:
            yield first, [_unquoted(cell) for cell in row]
            row = []
        first = first if row else number
        for i, part in enumerate(text.split(sign)):
            if row and (quoted or not i):
                row[-1] = row[-1][:_LONGEST_CELL] + (sign if i else " " * (number != last)) + part
            elif len(row) < _MOST_CELLS and (part or sign != _SIGNS[-1]):
                row.append(part)
            if '"' in part and row[-1].lstrip()[:1] == '"':
                quoted ^= part.count('"') & 1
        last = number
    if row:
        yield first, [] if quoted else [_unquoted(cell) for cell in row]


def _role(cell: str) -> int:
    """`Spelling words` and `Word (English)` are words, but `Word class` is not."""
    name = (cell.lower().split("(")[0].replace("_", " ").strip(" *.:" + DIGITS).split() or ["?"])[
        -1
    ]
    name = f" {name.split('/')[0].rstrip('s')} "
    return sum([(i + 1) * (name in names) for i, names in enumerate(_NAMES)])


def _used(row: list[str]) -> list[int]:
    """The columns that hold more than a number."""
    return [i for i, cell in enumerate(row) if unmarked(cell)]


class WordTable:
    """It begins at line `top`. Each of `columns` is that of a word and that of its clue, or -1."""

    def __init__(self, sign: str, top: int, row: list[str], roles: list[int], header: bool) -> None:
        self.sign, self.top, self._width = sign, top, len(row)
        self._header = row if header else []
        words = [i for i, role in enumerate(roles) if role == _WORD]
        clues = [i for i, role in enumerate(roles) if role == _CLUE]
        # Beside a column of words, `Term` is a school's.
        words = [i for i in words if "term" not in row[i].lower()] or words
        if clues and len(clues) < len(words):
            words = words[:1]
        self.columns = list(zip(words, clues + [-1] * len(words)))

    def entries(self, lines: Iterable[tuple[int, str]], top: int, quoted: int) -> Iterator[Entry]:
        """`top` is where it begins among `lines`; `quoted`, whether they begin within quotes."""
        for number, row in _rows(lines, self.sign, quoted):
            used, note = _used(row), ""
            if not row:
                note = "a quotation mark is never closed, so the rest is not read"
            elif not used:
                pass
            elif number < top:
                note = quote(row[used[0]]) + " is above the table, so it is not a word"
            elif row == self._header:
                note = "this is the header, so it is not words" if number == top else ""
            elif used[-1] >= self._width and self.columns[-1][1] != self._width - 1:
                note = "there are more cells than headings; put quotes around a cell with a comma"
            else:
                yield from self._row(number, row + [""] * (self._width - len(row)))
                continue
            yield number, "", "", note

    def _row(self, number: int, row: list[str]) -> Iterator[Entry]:
        if not any(row[column] for column, _ in self.columns):
            yield number, "", "", quote(row[_used(row)[0]]) + " has no word in the word's column"
        for column, beside in self.columns:
            word, note = word_of(row[column])
            last = beside == self._width - 1  # it may have had commas, and no quotes
            clue = ", ".join([cell for cell in row[beside : None if last else beside + 1] if cell])
            clue = clue if word and beside >= 0 else ""
            if (
                not clue
                and " " in row[column]
                and names_a_list(Line(0, row[column], True), [], False)
            ):
                word, note = "", quote(row[column]) + " looks like a title, so it is not a word"
            yield number, word, clue, note


def find(head: list[Line], spreadsheet: bool) -> tuple[WordTable | None, tuple[int, str]]:
    """The table that begins among a file's first lines, if any, and a line that needs a note."""
    doubt = (0, "")
    for sign in _SIGNS:
        if not any(sign in line.source for line in head):
            continue
        lines = [(line.number, line.source) for line in head]
        rows = [(at, row) for at, row in _rows(lines, sign) if _used(row)]
        for i, (at, row) in enumerate(rows):
            roles = [_role(cell) for cell in row]
            # `word, world, work` is no header, unless it is a spreadsheet's or has capitals.
            alike = [len(other) for _, other in rows[i + 1 : i + 2]] == [len(row)]
            styled = spreadsheet or all(cell[:1] < "a" for cell in row)
            short = all(len(cell.split()) < 4 and ":" not in cell[:-1] for cell in row)
            named = _CLUE in roles or _NUMBER in roles or (alike and styled)
            if _WORD in roles and len(row) > 1 and short and named:
                return WordTable(sign, at, row, roles, True), doubt
            if len(_used(row)) > 1 and alike:
                break
        while rows and len(_used(rows[0][1])) < 2:
            rows.pop(0)
        columns = [[row[i] for i in _used(row)] for _, row in rows]
        if len(rows) < 2 or min(map(len, columns)) < 2 or any(line.clue for line in head):
            continue
        (at, row), pairs = rows[0], max(map(len, columns)) == 2
        spaces = [cells[1].count(" ") - cells[0].count(" ") for cells in columns]
        if (pairs and max(spaces) > 1) or 2 * sum([more > 0 for more in spaces]) > len(rows):
            roles = [0] * len(row)
            roles[_used(row)[0]], roles[_used(row)[1]] = _WORD, _CLUE
            note = "there is no header, but the second column looks like clues, and is read so"
            return WordTable(sign, at, row[: _used(row)[1] + 1], roles, False), (at, note)
        if pairs and (len(rows) > 2 or spreadsheet):
            doubt = (at, "there is no header, so both columns are words; for clues, add: word,clue")
    return None, doubt
