"""One line of a word list: its bullet or number, its words, and its clue."""

from __future__ import annotations

from pencil.words import ALPHABET, capitals, fault, unaccented

DIGITS = "0123456789"
_LETTERS = ALPHABET + ALPHABET.lower()
_TRIMMINGS = ' \x0c\x1a"()[]{}.:!?*-#_'  # quotes and stops around a word
_COUNT = DIGITS + "X%."
_BETWEEN = ("\t", ";", "|", " \u2022", " \u00b7", "   ")  # part words as a comma does
_BEFORE_CLUE = (":", "=", " -", "- ", "\t-", "--", "->", "\u2012", "\u2013", "\u2014", "\u2015",
                "\u2212", " \u2010", " \u2011", "\u2192")  # fmt: skip
_ARROWS = " \t:=->\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2192"


def _unsigned(text: str) -> str:
    """`text` from its first letter or digit, of any script."""
    for at, character in enumerate(text):
        code = ord(character)
        if 47 < code < 58 or 96 < code | 32 < 123:
            return text[at:]
        if 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xE000 or code >> 8 == 0xFB:
            return text[at:]
    return ""


def unmarked(text: str) -> str:
    """`cat` from `- cat`, `12) cat`, `(iv) cat`, `b. cat` or `[x] cat`. `3rd` stays as it is."""
    while text := _unsigned(text):
        rest = text.lstrip(DIGITS)
        if rest == text or rest[:1] in _LETTERS:  # `a)`, `iv.`, `1a)` or `Q1.`, but not `a cat`
            short = min(rest[1:].lstrip(DIGITS), rest.lstrip("ivx"), rest.lstrip("IVX"), key=len)
            stop = short[:1] in (")", "]", "\t") or short[:2] in (". ", ".\t")
            if rest and not (stop and len(rest) - len(short) < 5 and _unsigned(short)):
                break
            rest = short
        elif _unsigned(rest[0]):
            break
        text = rest
    return text


def _blanked(text: str) -> str:
    """`text` with a `\\0` for each character of the notes in brackets that follow a word."""
    for opening, closing in ("()", "[]", "{}"):
        end = 0
        while (start := text.find(opening, end)) >= 0:
            end = text.find(closing, start) + 1 or len(text)
            if text[:start].rstrip()[-1:] not in ",;|":
                text = text[:start] + "\0" * (end - start) + text[end:]
    return text


def word_of(cell: str) -> tuple[str, str]:
    """The word in a cell, in capitals, or else why it is no use. A lone number is neither."""
    word = cell.upper()
    if cell.strip(_LETTERS):
        body = unmarked(cell)
        quoted = "'" in capitals(cell[: len(cell) - len(body)])
        parts = capitals(_blanked(body).replace("\0", "")).replace("`", "'").split()
        if len(parts) > 1 and not _unsigned(parts[-1]).replace("\u00d7", "").strip(_COUNT):
            parts.pop()  # a count, or a tick
        word = " ".join(parts).strip(_TRIMMINGS + "'" * quoted)
    reason = fault(unaccented(word)) if word else ""
    return ("", quote(cell) + " " + reason) if reason else (word, "")


def quote(text: str) -> str:
    text = text.strip().strip('"')
    return '"' + (text if len(text) < 25 else text[:22] + "...") + '"'


class Line:
    """`gap` is whether a blank line, or the top of the file, comes before it."""

    def __init__(self, number: int, text: str, gap: bool) -> None:
        self.number, self.gap = number, gap
        self.source = text
        self.text = body = text.strip()
        self.indent = len(text) - len(text.lstrip())
        self.marker = self.sign = self.clue = ""  # the sign is what comes before the clue
        self.cells = [body]
        if body.strip(_LETTERS):
            self._part(unmarked(body))
        self.capital = "A" <= unaccented(self.cells[0][:1]) <= "Z"

    def _part(self, body: str) -> None:
        marker = self.text[: len(self.text) - len(body)]
        # The badge's `strip` works on bytes, so it must be given only ASCII characters to remove.
        plain = marker.replace("\u2018", "'").replace("\u201c", '"').replace("\ufeff", "")
        self.marker = plain.strip(" \t\"'([,;|")
        words = _blanked(body)
        if " " not in words and words.count("\u2013") > 1:
            words = words.replace("\u2013", "-")  # hyphens, as a word processor leaves them
        if found := [at for at in map(words.find, _BEFORE_CLUE) if at > 0]:
            at = end = min(found)
            while end < len(body) and body[end] in _ARROWS:
                end += 1
            words, self.sign, clue = words[:at], body[at:end].strip(), body[end:]
            if "=" in self.sign or clue.strip(DIGITS):  # or it is a count
                self.clue = " ".join(clue.split())
                if self.text[0] == '"' == clue[-1:] and clue.count('"') == 1:
                    self.clue = self.clue[:-1]  # a spreadsheet's quotes, around the whole line
        for sign in _BETWEEN:
            words = words.replace(sign, ",")
        if self.marker[:1] in DIGITS and self.marker:  # `1. cat 2. dog`
            for digit in DIGITS:
                words = words.replace(" " + digit, "," + digit)
        quoted = "'" * ("'" in capitals(marker))
        cells = (quoted + words.replace("\0", "")).split(",")
        self.cells = [cell.strip() for cell in cells if cell.strip()] or [""]


# Words that give a title away: with any other word, before a number, and before a colon.
_ABOUT = " spelling spellings words vocabulary vocab wordlist homework "
_COUNTED = (
    " week wk unit list lesson year grade term set group level day part chapter class stage page"
    " test topic round "
)
_FIELDS = " name date class teacher title topic subject theme note notes score "
_HEADERS = " word term list "


def _among(word: str, words: str) -> bool:
    return f" {word} " in words


def _is_counted(line: Line) -> bool:
    return "0" <= line.cells[-1][-1:] <= "9"


def names_a_list(line: Line, near: list[Line], first: bool) -> bool:
    """`Week 3`, `Hard words` or `Name:`. The `near` lines show if `day 3` is a word and count."""
    parts = " ".join(line.cells[:1]).lower().strip(" .!*_=-#").split() or [""]
    if first and (_among(parts[0], _FIELDS) and line.sign == ":"):
        return True
    if len(parts) == 1:
        alone = len(line.cells) == 1 and (first or (line.gap and line.capital))
        return alone and (_among(parts[0], _ABOUT) or (first and _among(parts[0], _HEADERS)))
    counts = near and all(map(_is_counted, near))
    for word, after in zip(parts, parts[1:] + [""]):
        number = 0 < len(after) < 3 or after in ("one", "two", "three", "four", "five", "six")
        if _among(word, _COUNTED) and number and (line.capital or not counts) and after != "of":
            return True
        if _among(word, _ABOUT) and (line.capital or line.gap):
            return True
    return first and parts[-1] == "list"
