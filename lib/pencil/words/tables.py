"""A word list that is a table: finds its columns, and reads its rows, quoted cells and all."""

from __future__ import annotations

from pencil.words.entries import (
    CELL_SIGNS,
    DIGITS,
    WORD_NAMES,
    Line,
    among,
    entries_of,
    masked,
    names_a_list,
    quote,
    unmarked,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from pencil.words.entries import Entry

    Row = tuple[int, list[bytes]]  # its first line, and its cells

_WORD, _CLUE, _NUMBER = 1, 2, 3
# What a heading may call each kind of column, without a final s.
_NAMES = (
    WORD_NAMES + b"phrase answer ",
    b" clue meaning definition hint description translation sentence d\xc3\xa9finition traduction"
    b" bedeutung definici\xc3\xb3n significado traducci\xc3\xb3n ",
    b" # n no nr num number id rank count frequency ",
)
_LANGUAGES = b" english french german spanish "
_MOST_CELLS, _LONGEST_CELL = 40, 200
_CARDS = "there is no heading, so the second column is read as clues"


def _rows(lines: Iterable[tuple[int, bytes]], sign: bytes) -> Iterator[Row]:
    """`lines` end with a line 0. A row has no cells if its quotation mark is never closed."""
    row: list[bytes] = []
    first = last = quoted = 0
    for number, text in lines:
        if row and number != last and not (quoted and number):
            for i, cell in enumerate(row):
                row[i] = cell = cell.strip()
                if cell[:1] == b'"' == cell[1:][-1:]:
                    row[i] = cell[1:-1].replace(b'""', b'"').strip()
            yield first, [] if quoted else row
            row = []
        first = first if row else number
        for i, part in enumerate(text.split(sign)):
            if row and (quoted or not i):
                if len(row[-1]) < _LONGEST_CELL:
                    row[-1] += (sign if i else b" " * (number != last)) + part
            elif len(row) < _MOST_CELLS and (part or sign != CELL_SIGNS[-1]):
                row.append(part)
            if b'"' in part and row[-1].lstrip()[:1] == b'"':
                quoted ^= part.count(b'"') & 1
        last = number


def _role(cell: bytes) -> int:
    """`Spelling words` and `Word (English)` are words, but `Word class` is not."""
    parts = cell.lower().split(b"(")[0].replace(b"_", b" ").strip(b" *.:" + DIGITS).split()
    name = parts[-1].split(b"/")[0].rstrip(b"s") if 0 < len(parts) < 4 else b"?"
    return sum([role * among(name, names) for role, names in enumerate(_NAMES, 1)])


def _used(row: list[bytes]) -> list[int]:
    """The columns that hold more than a number."""
    return [i for i, cell in enumerate(row) if cell.isalpha() or unmarked(cell)]


def _without_html(cell: bytes) -> bytes:
    while 0 <= (start := cell.find(b"<")) < (end := cell.find(b">", start + 1)):
        breaks = cell[start + 1 : start + 3] in (b"br", b"di")
        cell = cell[:start] + b" " * breaks + cell[end + 1 :]
    while (start := cell.find(b"[sound:")) >= 0:
        cell = cell[:start] + cell[start:].partition(b"]")[2]
    for name, sign in ((b"nbsp", b" "), (b"#x27", b"'"), (b"quot", b'"'), (b"amp", b"&")):
        cell = cell.replace(b"&" + name + b";", sign)
    return cell.strip()


class WordTable:
    """It begins with the row `top`, which is a heading if `headed`."""

    def __init__(self, sign: bytes, top: Row, headed: bool, width: int) -> None:
        self._sign, self._top, self._width = sign, top[0], width
        self._heading = top[1] if headed else []
        self.note = ""  # on the table as a whole
        self.columns: list[tuple[int, int]] = []  # of a word, and of its clue or -1
        self.doubt: list[list[str]] = []
        self.html = False

    def entries(self, lines: Iterable[tuple[int, bytes]], title: int) -> Iterator[Entry]:
        """`title` is the last line of any title."""
        if self.note:
            yield self._top, b"", b"", b"", self.note
        last = self._width - 1
        for number, row in _rows(lines, self._sign):
            note = ""
            if not row:
                note = "a quotation mark is never closed, so the rest is not read"
            elif number < self._top and (self._heading or number <= title):
                note = quote(b" ".join(row)) + " is above the table, so it is not a word"
            elif row == self._heading:
                note = "this is the heading, so it is not words" * (number == self._top)
            elif self.columns[-1][1] != last and any(row[last + 1 :]):
                note = "there are more cells than above; put quotes around a cell with a comma"
            else:
                row = list(map(_without_html, row)) if self.html else row
                row += [b""] * (self._width - len(row))
                for column, beside in self.columns:
                    word, clue = row[column], row[beside] if beside >= 0 else b""
                    if beside == last and any(row[last + 1 :]) and self._sign == b",":
                        clue = b", ".join(filter(None, row[last:]))  # it had commas, and no quotes
                    if not clue and names_a_list(word):
                        note = quote(word) + " looks like a title, so it is not a word"
                    elif word.isalpha():
                        yield from entries_of(number, word, clue)
                    else:
                        for cell in masked(word).split(b","):
                            yield from entries_of(number, cell.strip(), clue)
                if not any(row[column] for column, _ in self.columns) and _used(row):
                    note = quote(row[_used(row)[0]]) + " has no word in the words' column"
            if note:
                yield number, b"", b"", b"", note


def _by_heading(sign: bytes, rows: list[Row], spreadsheet: bool) -> WordTable | None:
    found = None
    for at, (number, row) in enumerate(rows):
        roles = list(map(_role, row))
        words = [i for i, role in enumerate(roles) if role == _WORD]
        clues = [i for i, role in enumerate(roles) if role == _CLUE]
        # `word, world, work` is no heading, unless it is a spreadsheet's or has capitals.
        styled = not at and len(rows) > 1 and (spreadsheet or max(row)[:1] < b"a")
        if words and (clues or _NUMBER in roles or styled) and not (found and not clues):
            # Beside another column of words, `Term` is a school's.
            words = [i for i in words if b"term" not in row[i].lower()] or words
            words = words[:1] if 0 < len(clues) < len(words) else words
            found = WordTable(sign, (number, row), True, len(row))
            found.columns = list(zip(words, clues + [-1] * len(words)))
        if at or (found and clues):  # only a title may stand above a heading
            break
    return found


def _is_table(sign: bytes, rows: list[Row], lines: int, spreadsheet: bool) -> bool:
    """Whether most of the first `lines` are rows of cells, and not lists of words or clues."""
    count = 0
    for _, row in rows:
        second = row[_used(row)[1]]
        count += len(Line(sign.join(row)).cells) > 1 and not second[:1].isdigit()
    many = max([len(_used(row)) for _, row in rows]) > 2
    return count > 1 and 2 * count > lines and (spreadsheet or not (many and sign in b",;"))


def _is_cards(sign: bytes, rows: list[Row], word: int, clue: int) -> bool:
    """Whether two columns are plainly words and clues from the first row on, as Quizlet's are."""
    cells = [row[i] for _, row in rows for i in (word, clue) if i < len(row)]
    small = [cell[:1].islower() for cell in cells]
    if (any(small) and not any(small[:2])) or among(cells[0].lower(), _LANGUAGES):
        return False  # the first row may be a heading
    longer = [row for _, row in rows if b"".join(row[clue:]).count(b" ") > row[word].count(b" ")]
    return sign == b"\t" or 2 * len(longer) > len(rows)


def _sign(head: list[tuple[int, bytes]]) -> bytes:
    """What parts the cells: a tab if most lines have one, or else the sign that comes first."""
    firsts = []
    for _, text in head:
        found = [(text.find(sign), sign) for sign in CELL_SIGNS if sign in text.strip()]
        firsts += [b"\t" if b"\t" in text.strip() else min(found)[1]] if found else []
    return max(CELL_SIGNS, key=firsts.count)


def find(
    head: list[tuple[int, bytes]], comments: bytes, answer: str, spreadsheet: bool
) -> WordTable | None:
    """The table that begins among a file's first lines, if any. `comments` may tell its columns."""
    sign, anki = _sign(head), b"#separator:" in comments
    rows = [row for row in _rows(head + [(0, b"")], sign) if len(row[1]) - row[1].count(b"") > 1]
    if told := comments.partition(b"#words column:")[2].partition(b"\n")[0]:
        answer = told.decode().strip()[:2].strip(" ,;") + "h" * (b"heading" in told)
    if not (answer or anki) and (table := _by_heading(sign, rows, spreadsheet)):
        return table
    rows = [row for row in rows if len(_used(row[1])) > 1]
    wanted = rows and (answer or anki or _is_table(sign, rows, len(dict(head)), spreadsheet))
    if answer == "0" or not wanted:
        return None
    width = max([len(row) for _, row in rows])
    used = sorted({i for _, row in rows for i in _used(row)})
    if anki:  # it names the columns that are its own, as in `#deck column:3`
        used = [i for i in used if f" column:{i + 1}\n".encode() not in comments] or used
    table = WordTable(sign, rows[0], answer[-1:] == "h", width)
    table.html = b"#html:true" in comments
    told_of = [i for i in used if answer.rstrip("h") == str(i + 1)]
    if answer == "0h":
        table.columns = [(i, -1) for i in range(width)]
    elif told_of or anki:
        at = used.index((told_of + used)[0])
        table.columns = [(used[at], used[(at + 1) % len(used)] if len(used) > 1 else -1)]
    elif len(used) == 2 and _is_cards(sign, rows, *used):
        table.columns, table.note = [(used[0], used[1])], _CARDS
    else:
        for i in range(width):
            cells = [b"".join(row[i : i + 1]).decode()[:30] for _, row in rows[:4]]
            table.doubt.append(cells if i in used else [])
    return table
