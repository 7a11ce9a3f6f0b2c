"""Accented Latin letters. The badge's `str` knows ASCII alone, and it has no `unicodedata`."""

# For each character of two ranges, the plain letter under it and its mark. A mark is its place in
# _COMBINING as a letter, with r for a stroke, and is a capital if a second mark goes with it.
_FIRST, _LAST, _MORE, _END = 0xC0, 0x21B, 0x1E80, 0x1EF9
_LETTERS = (
    b"AAAAAAACEEEEIIIIDNOOOOO?OUUUUYTsaaaaaaaceeeeiiiidnooooo?ouuuuytyAaAaAaCcCcCcCcDdDdEeEeEe"
    b"EeEeGgGgGgGgHhHhIiIiIiIiIi??JjKkkLlLlLlLlLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUu"
    b"UuUuWwYyYZzZzZzs????????????????????????????????Oo?????????????Uu???????????????????????"
    b"?????AaIiOoUuUuUuUuUu?AaAa????GgKkOoOo??j???Gg??NnAa????AaAaEeEeIiIiOoOoRrRrUuUuSsTtWwWw"
    b"WwWwWwXxXxYyZzZzZzhtwy??????AaAaAaAaAaAaAaAaAaAaAaAaEeEeEeEeEeEeEeEeIiIiOoOoOoOoOoOoOoOo"
    b"OoOoOoOoUuUuUuUuUuUuUuYyYyYyYy"
)
_MARKS = (
    b"abcdhj-pabchabchrdabcdh-rabchb--abcdhj-pabchabchrdabcdh-rabchb-heeffqqbbccggllllrreeffgg"
    b"qqllccffggppccrrddeeffqqg---ccpp-bbppll--rrbbppll---eeffkk--bbppllbbccppllppllrrddeeffjj"
    b"kkqqcccchbbggll---------------------------------mm-------------mm-----------------------"
    b"-----llllllllHHHHHHHH-HHGG----llllqqQQ--l---bb--aaJJ----------------------------ooooaabb"
    b"hhggnngghhggccnn---hjj------nniiCCCCCCCCNNFFFFFFFFNNnniiddCCCCCCCCNNiinnnniiCCCCCCCCNNMM"
    b"MMMMMMMMnniiMMMMMMMMMMaanniidd"
)
_COMBINING = b"\x00\x01\x02\x03\x04\x06\x07\x08\x09\x0a\x0b\x0c\x1b\x23\x26\x27\x28"  # after U+0300
# Pairs that are written as one letter, in the order of their glyphs, and how they are spelled out.
JOINED = "\u00c6\u00e6\u0152\u0153\u00de\u00fe\u00df"
_APART = "AEaeOEoeTHthss"
# Characters that stand for something plainer: printers' ligatures, and what word processors put in.
_SPELLED = (
    ("\u0132\u0133", "ij"),
    ("\u1e9e", "\u00df"),
    ("\ufb01", "fi"),
    ("\ufb02", "fl"),
    ("\u2026", "..."),
    ("\u2018\u2019\u02bc\u00b4\u2032", "'"),
    ("\u201c\u201d\u201e\u00ab\u00bb", '"'),
    ("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    ("\u00a0\u202f\u2002\u2003\u2009", " "),
    ("\ufeff\u200b\u00ad", ""),
)
_SECOND = _LAST - _FIRST + 1  # where the second range begins in the tables


def is_ascii(text: str) -> bool:
    return len(text.encode()) == len(text)


def beyond_ascii(text: str) -> str:
    """Only those characters, since taking a string letter by letter is slow on the badge."""
    kept = bytearray()
    for byte in text.encode():  # a comprehension would be one call deeper
        if byte > 127:
            kept.append(byte)
    return kept.decode()


def parts(code: int) -> tuple[int, int]:
    """The codes of a character's plain letter and of its mark; of "?" and "-" if it has none."""
    if _FIRST <= code <= _LAST or _MORE <= code <= _END:
        at = code - _FIRST if code <= _LAST else code - _MORE + _SECOND
        return _LETTERS[at], _MARKS[at]
    return code if code < 0x80 else 63, 45


def _joined(letter: str, combining: int) -> str:
    """A letter with an accent that was saved apart from it, as macOS does."""
    mark = bytes((97 + _COMBINING.find(bytes((combining - 0x300,))),))
    at = _MARKS.find(mark)
    while at >= 0 and letter and _LETTERS[at] != ord(letter):
        at = _MARKS.find(mark, at + 1)
    if at < 0 or not letter:
        return letter
    return chr(_FIRST + at if at < _SECOND else _MORE + at - _SECOND)


def tidy(text: str) -> str:
    """`text` with each accent joined to its letter, and plain signs for fancy ones."""
    for character in beyond_ascii(text):
        code = ord(character)
        if 0x300 <= code < 0x370:
            before, _, after = text.partition(character)
            text = before[:-1] + _joined(before[-1:], code) + after
        elif parts(code)[0] == 63 or code == 0x1E9E:
            for fancy, spelled in _SPELLED:
                text = text.replace(character, spelled) if character in fancy else text
    return text


def _other_case(code: int, sign: int) -> int:
    """The capital of a small letter if `sign` is -1, and the reverse if it is 1."""
    letter, mark = parts(code)
    if not 97 <= letter + 16 * (sign + 1) <= 122 or code == 0xDF:
        return code
    for step in (32,) if code < 0xFF else (1, -121):  # the last is for y with two dots
        if parts(code + sign * step) == (letter + 32 * sign, mark):
            return code + sign * step
    return letter + 32 * sign


def upper(text: str) -> str:
    """Tidy capitals, with their accents."""
    text = tidy(text).encode().upper().decode()
    for character in beyond_ascii(text):
        text = text.replace(character, chr(_other_case(ord(character), -1)))
    return text


def lower(text: str) -> str:
    """Tidy small letters, with their accents."""
    text = tidy(text).encode().lower().decode()
    for character in beyond_ascii(text):
        text = text.replace(character, chr(_other_case(ord(character), 1)))
    return text


def plain(text: str) -> str:
    """Each character without its accent, or `?` if it has no plain form."""
    for character in beyond_ascii(text):
        text = text.replace(character, chr(parts(ord(character))[0]))
    return text


def spelled_out(text: str) -> str:
    """With two letters for each joined pair."""
    for character in beyond_ascii(text):
        if (at := JOINED.find(character)) >= 0:
            text = text.replace(character, _APART[2 * at : 2 * at + 2])
    return text
