"""One line of a word list: its bullet or number, its words, and its clue.

The reader works on UTF-8 bytes, since each new `str` costs the badge a search through its names.
"""

from __future__ import annotations

from pencil.words import LONGEST, capitals, fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Its line; the word in capitals, and as it is spelled; its clue; a note. Any may be empty.
    Entry = tuple[int, bytes, bytes, bytes, str]

DIGITS = b"0123456789"
CELL_SIGNS = (b"\t", b";", b"|", b",", b"   ")  # each may part the cells of a table
_MARKERS = b" \t\x0c\x1a!\"#$%&'()*+,-./:;<=>?@[]^_`{|}~" + DIGITS
_TRIMMINGS = b' \x0c\x1a"[]{}.:!?*-#_'  # quotes and stops around a word
_BETWEEN = (b"\t", b";", b"|", b"   ", b" \xe2\x80\xa2", b" \xc2\xb7")  # part words as commas do
_EN_DASH = b"\xe2\x80\x93"
_BEFORE_CLUE = (b":", b"=", b" -", b"- ", b"\t-", b"--", b"->")
# The dashes from U+2012 to U+2015, the minus sign and an arrow.
_DASHES = (b"\xe2\x80\x92", _EN_DASH, b"\xe2\x80\x94", b"\xe2\x80\x95", b"\xe2\x88\x92",
           b"\xe2\x86\x92")  # fmt: skip
# What a heading may call the words, in the languages that schools most often teach.
WORD_NAMES = (
    b" word term spelling vocabulary vocab keyword mot vocabulaire wort vokabel palabra parola"
    b" palavra woord gair "
)
_ABOUT = b" spelling spellings words vocabulary vocab wordlist homework "
_COUNTED = (
    b" week wk unit list lesson year grade term set group level day part chapter class stage page"
    b" test topic round "
)
_FIELDS = b" name date class teacher title topic subject theme score "


def among(word: bytes, words: bytes) -> bool:
    return b" " + word + b" " in words


def quote(text: bytes) -> str:
    shown = text.strip().strip(b'"').decode()
    return '"' + (shown if len(shown) < 25 else shown[:22] + "...") + '"'


def _sign_size(text: bytes) -> int:
    """The bytes of the bullet, tick or other sign beyond ASCII with which `text` begins, or 0."""
    first = text[0] if text else 0
    if first < 0xC2 or text.startswith(b"\xef\xac"):  # that is a ligature, such as fi
        return 0
    return 2 if first == 0xC2 else 4 if first > 0xEF else 3 * (first in (0xE2, 0xEF))


def unmarked(text: bytes) -> bytes:
    """`cat` from `- cat`, `12) cat`, `(iv) cat`, `b. cat` or `[x] cat`. `3rd` stays as it is."""
    while True:
        rest = text.lstrip(_MARKERS)
        first = (rest.split(None, 1) or [b""])[0]
        stem = first.rstrip(b".)]")
        counts = len(stem.rstrip(DIGITS)) == 1 or not stem.lower().strip(b"ivx")
        if size := _sign_size(rest):
            text = rest[size:]
        elif (stem != first != rest and counts) or rest.startswith(b"o\t"):  # `o` is Word's bullet
            text = rest[len(first) :]
        else:
            before = text[: len(text) - len(rest)][-1:]
            belongs = before.isdigit() or (before == b"(" and b")" in rest)
            return before + rest if rest and belongs else rest


def masked(text: bytes) -> bytes:
    """`text` at the same length, with nothing in brackets that could part words or begin a clue.

    Square brackets become spaces. In round ones, & stands for a comma or a slash, and ~ for a dash.
    """
    for opening, closing in ((b"[", b"]"), (b"(", b")")):
        end = 0
        while 0 <= (start := text.find(opening, end)) < (end := text.find(closing, start + 1)):
            inside = text[start : end + 1].replace(_EN_DASH, b"~~~").replace(b"-", b"~")
            for sign in (b",", b";", b"/", b":", b"="):
                inside = inside.replace(sign, b"&")
            inside = inside if opening == b"(" else b" " * len(inside)
            text = text[:start] + inside + text[end + 1 :]
    return text


def _forms(cell: bytes) -> tuple[list[bytes], str]:
    """Both words of `busy/business` or `quick(ly)`, all three of `paint (-ed, -ing)`; a note."""
    forms: list[bytes] = []
    note = ""
    for part in cell.split(b"/"):
        before, _, rest = part.partition(b"(")
        inside, closed, after = rest.partition(b")")
        after = after.partition(b"(")[0]
        if forms and (len(part.strip()) == 1 or part.lstrip()[:1] == b"-"):
            note = "has a lone ending, which is left out; write each form in full"
            continue
        forms.append(before + after if closed else part)
        touches = before[-1:].strip() or after[:1].isalpha()
        for extra in inside.split(b"&") if closed and inside.strip(DIGITS) else ():
            extra = extra.strip()
            if extra[:1] == b"~":
                forms.append(before.rstrip() + extra.lstrip(b"~") + after)
                note = "has its endings added just as they are, as in " + quote(forms[-1])
            elif touches and b"." not in extra:
                forms.append(before + extra + after)
            else:
                note = "is read without what is in brackets"
    return forms, note


def _entry(number: int, form: bytes, clue: bytes, note: str) -> Entry:
    parts = unmarked(form).replace(b"`", b"'").split()
    if len(parts) > 1:
        count = parts[-1].replace(b"\xc3\x97", b"").lstrip(b"x")  # as in `x3`, or with a times sign
        if count[:1].isdigit() or _sign_size(count) == len(count) > 0:
            parts.pop()
    word = b" ".join(parts).decode()
    if len(word) != len(word.encode()):
        from pencil.text import latin

        word = latin.tidy(word)
    quoted = form.lstrip()[:1] == b"'" or b"\xe2\x80\x98" in form[:4]
    spelled = word.encode().strip(_TRIMMINGS + b"'" * quoted)
    word = capitals(spelled.decode())
    if word and (reason := fault(word)):
        return number, b"", b"", b"", quote(form) + " " + reason
    if spelled.count(b" ") and spelled.count(b" ") + spelled.count(b"-") > 1:
        note = quote(form) + " is used as one phrase; put commas between separate words"
    return number, word.encode(), spelled, clue if word else b"", note


def entries_of(number: int, cell: bytes, clue: bytes, note: str = "") -> list[Entry]:
    """The words of one masked cell, or else why it is no use. A lone number is neither."""
    if cell.isalpha() and len(cell) <= LONGEST:
        return [(number, cell.upper(), cell, clue, note)]
    forms, remark = _forms(cell)
    if remark:
        shown = cell.replace(b"~~~", b"~").replace(b"~", b"-").replace(b"&", b",")
        note = quote(shown) + " " + remark
    entries: list[Entry] = []
    for form in forms:
        entries.append(_entry(number, form, clue, "" if entries else note))
    return entries


def names_a_list(cell: bytes) -> bool:
    """Whether it reads like `Week 3` or `Hard words`."""
    parts = cell.lower().strip(_TRIMMINGS).split() if b" " in cell else []
    for word, after in zip(parts, parts[1:] + [b""]):
        numbered = after[:1].isdigit() or among(after, b" one two three four five six ")
        if among(word, _ABOUT) or (numbered and among(word, _COUNTED)):
            return len(parts) > 1
    return False


class Line:
    """A line that is not a table's, in its parts."""

    def __init__(self, text: bytes) -> None:
        self.indent = len(text) - len(text.lstrip())
        self.text = text = text.strip().rstrip(b",;\t")
        body = unmarked(text)
        marker = text[: len(text) - len(body)].strip(b" \t\"'([,;|")
        # `**Animals**` has a decoration, and not a bullet.
        self.marker = b"" if text.endswith(marker) else marker
        if body.count(_EN_DASH) > 1 and b" " not in body:
            body = body.replace(_EN_DASH, b"-")  # hyphens, as a word processor leaves them
        words = masked(body) if b"(" in body or b"[" in body else body
        signs = _BEFORE_CLUE + _DASHES if b"\xe2" in words else _BEFORE_CLUE
        self.clue = b""
        if found := [at for at in map(words.find, signs) if at > 0]:
            words, clue = words[: min(found)], body[min(found) :].lstrip(b" \t:=->")
            clue = clue[3:].lstrip() if clue[:3] in _DASHES else clue
            if text[:1] == b'"' == clue[-1:] and clue.count(b'"') == 1:
                clue = clue[:-1]  # a spreadsheet's quotes, around the whole line
            self.clue = clue if clue.strip(DIGITS) or b"=" in body else b""  # or it is a count
        self.cells = [words.strip()]
        if not self.cells[0].isalpha():
            for sign in _BETWEEN:
                words = words.replace(sign, b",")
            for digit in DIGITS if marker[:1].isdigit() else b"":  # `1. cat 2. dog`
                words = words.replace(bytes((32, digit)), bytes((44, digit)))
            quoted = text[:1] == b"'" or text.startswith(b"\xe2\x80\x98")
            cells = (b"'" * quoted + words).split(b",")
            self.cells = [cell.strip() for cell in cells if cell.strip(_MARKERS)] or [b""]

    def is_lone_capital(self) -> bool:
        """Whether it is a single word or phrase, with a capital and no bullet, as a title is."""
        return len(self.cells) == 1 and not self.marker and self.cells[0][:1].isupper()

    def is_heading(self, spreadsheet: bool) -> bool:
        """Such as `Word`. Outside a spreadsheet, `word` or `term` may begin a list of spellings."""
        name = self.cells[0].strip(_TRIMMINGS)
        styled = spreadsheet or name < b"a" or name[-1:] == b"s"
        return styled and len(self.cells) == 1 and among(name.lower().rstrip(b"s"), WORD_NAMES)

    def is_title(self, first: bool) -> bool:
        """Whether it is one whatever stands around it. `first` is whether no word has come yet."""
        name = self.cells[0].lower().strip(_TRIMMINGS)
        if self.marker:
            return False
        if first and among(name, _FIELDS) and b":" in self.text:
            return True
        named = (first or self.cells[0] < b"a") and names_a_list(self.cells[0])
        return named or self.text.rstrip(b'*_"')[-1:] == b":"
