"""Chooses the badge's words from SCOWL's lists and the two reviewed files beside this one."""

import re
from pathlib import Path

from pencil.core.table import LEVELS

HERE = Path(__file__).parent
# Where Debian's and Ubuntu's package `scowl` puts the lists and their notice.
LISTS = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")

_SIZES = (10, 20, 35, 40, 50, 55, 60, 70)  # SCOWL's levels: the higher, the rarer the word


def listed(lowest: int, highest: int, folder: Path = LISTS) -> set[str]:
    """The words of 3 to 16 plain small letters at these levels, in either spelling, as capitals."""
    return {
        word.decode().upper()
        for spelling in ("english", "american", "british")
        for size in _SIZES
        if lowest <= size <= highest
        for word in (folder / f"{spelling}-words.{size}").read_bytes().split()
        if re.fullmatch(rb"[a-z]{3,16}", word)
    }


def entries(path: Path) -> list[str]:
    """What a file holds apart from its comments, as capitals."""
    return re.sub(";.*", "", path.read_text(encoding="ascii")).upper().split()


def everyday() -> dict[str, str]:
    """The level of each word that the badge may pick."""
    graded, level = {}, ""
    for entry in entries(HERE / "everyday.txt"):
        if entry.strip("[]").lower() in LEVELS and entry[0] == "[":
            level = entry[1:-1].lower()
        elif entry in graded or not level:
            raise ValueError(f"everyday.txt must have {entry.lower()} under exactly one level")
        else:
            graded[entry] = level
    return graded


def fit_to_say(words: set[str]) -> set[str]:
    """`words` less those of withheld.txt."""
    withheld = re.compile("|".join(entries(HERE / "withheld.txt")).replace("*", ".*"))
    return {word for word in words if not withheld.fullmatch(word)}


def dictionary(folder: Path = LISTS) -> set[str]:
    """Levels up to 35, and up to 50 for the short words, which Jotto must be generous with."""
    chosen = everyday()
    rarer = {word for word in listed(40, 50, folder) if len(word) <= 4 or word in chosen}
    words = fit_to_say(listed(10, 35, folder) | rarer)
    if missing := sorted(chosen.keys() - words):
        raise ValueError(
            f"everyday.txt has {missing[0].lower()}, which is withheld or not in SCOWL"
        )
    return words
