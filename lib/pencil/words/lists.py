"""The owner's word lists: `words/*.txt` on the drive, read a word at a time."""

from __future__ import annotations

from pencil import files
from pencil.core.game import Refused
from pencil.words import LONGEST, SHORTEST, is_letters
from pencil.words.option import EVERYDAY, LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.core.rng import Rng
    from pencil.core.table import Slices

FOLDER = "words"

# The plain letter under each character from U+00C0 to U+017F.
_LATIN = (
    "AAAAAA?CEEEEIIIIDNOOOOO?OUUUUY??AAAAAA?CEEEEIIIIDNOOOOO?OUUUUY?Y"
    "AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIII??JJKKKLLLLLLL"
    "LLLNNNNNNNNNOOOOOO??RRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS"
)
# Characters that stand for something else: ligatures, and what word processors put in.
_SPELLED = (
    ("\u00c6\u00e6", "AE"),
    ("\u0152\u0153", "OE"),
    ("\u0132\u0133", "IJ"),
    ("\u00de\u00fe", "TH"),
    ("\u00df\u1e9e", "SS"),
    ("\ufb01", "FI"),
    ("\ufb02", "FL"),
    ("\u2018\u2019\u201c\u201d", "'"),
    ("\u2013\u2014\u2022\u00b7\u25cf\uf0b7", "-"),
    ("\u00a0\u202f", " "),
    ("\ufeff\u200b\u00ad", ""),
)
_DIGITS = "0123456789"
_TRIMMINGS = " \x0c\x1a\"'()[].:!*-#"  # quotes, bullets and stops around a word


def fold(text: str) -> str:
    """`text` in plain capitals, without accents. What has no plain form becomes `?`."""
    if len(text.encode()) == len(text):
        return text.upper()
    return "".join([_plain(character) for character in text]).upper()


def _plain(character: str) -> str:
    code = ord(character)
    if code < 0x80:
        return character
    if 0x300 <= code < 0x370:  # an accent saved apart from its letter, as macOS does
        return ""
    for fancy, plain in _SPELLED:
        if character in fancy:
            return plain
    return _LATIN[code - 0xC0] if 0xC0 <= code < 0x180 else "?"


def read(path: str) -> Iterator[tuple[int, str, str]]:
    """Each entry of a list as (line, word, ""), or as (line, what was written, why it is no use).

    A file that cannot be read at all is refused. A line with nothing on it gives (line, "", ""),
    so that a caller can always yield to the buttons in good time.
    """
    note = 0
    for number, line in files.lines(path):
        if line.lstrip()[:2].rstrip() in ("#", "##"):
            note = number
        for entry in ("",) if number == note else _entries(line):
            word = fold(entry).strip(_TRIMMINGS)
            if not is_letters(word):
                word = _unnumbered(word)
            reason = _fault(word) if word else ""
            yield number, entry.strip() if reason else word, reason


def _entries(line: str) -> list[str]:
    line = line.replace("\t", ",").replace(";", ",").replace("|", ",")
    if "0" <= line.lstrip()[:1] <= "9":  # `1. cat 2. dog`
        for digit in _DIGITS:
            line = line.replace(" " + digit, "," + digit)
    return line.split(",")


def _unnumbered(entry: str) -> str:
    """`CAT` from `12) CAT`, and nothing from a lone number. `3RD` stays as it is."""
    rest = entry.lstrip(_DIGITS)
    return rest.lstrip(_TRIMMINGS) if rest[:1] in _TRIMMINGS else entry


def _fault(word: str) -> str:
    if " " in word:
        return "has a space; put a comma or a new line between words"
    if not is_letters(word):
        return "has something other than the letters A to Z"
    if len(word) < SHORTEST:
        return f"is shorter than {SHORTEST} letters"
    return f"is longer than {LONGEST} letters" if len(word) > LONGEST else ""


def name_of(file: str) -> str:
    """What the menus and the `list` option call a file: `week 1` for `Week_1.TXT`."""
    kept = [c if c in _DIGITS or is_letters(c) else " " for c in fold(file[:-4])]
    return " ".join("".join(kept).lower().split())[:LONGEST_NAME].strip() or "list"


def _found() -> list[tuple[str, str]]:
    """The name and file of each list on the drive. Files that would share a name are numbered."""
    names: list[str] = []
    found = files.text_files(FOLDER)
    for file in found:
        name = first = name_of(file)
        copies = 1
        while name in names or name == EVERYDAY:
            copies += 1
            name = f"{first[: LONGEST_NAME - 3].strip()} {copies}"
        names.append(name)
    return list(zip(names, found))


def path_of(name: str) -> str:
    """Where the list called `name` is, or "" if this drive has none."""
    file = dict(_found()).get(name)
    return f"{FOLDER}/{file}" if file else ""


def choices(store: object) -> list[tuple[str, str]]:
    """The lists as the set-up screen offers them."""
    return [(name, name) for name, _ in _found()]


def fetch(store: object, name: str) -> str:
    """Only a list's name goes into a match; its words stay on the drive."""
    return name


def pick(name: str, usable: Callable[[str], bool], rng: Rng) -> Slices[str]:
    """An evenly drawn `usable` word of the list called `name`, or "" if there is none."""
    chosen, best, path = "", 0, path_of(name)
    try:
        for _, word, reason in read(path) if path else ():
            yield
            # The highest lot wins, so only a few words need the slow test.
            lot = 1 + rng.below(0x10000) if word and not reason else 0
            if lot > best and usable(word):
                chosen, best = word, lot
    except Refused:
        pass  # the words before the trouble are still good
    return chosen
