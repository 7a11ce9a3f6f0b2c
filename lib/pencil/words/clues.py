"""Keeps a clue from giving its word away."""

from __future__ import annotations

from pencil.words import letters_of, unaccented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Spelling = Callable[[str, str], str]  # a word and its clue as a game's secret, or ""


def hidden_in(clue: str, word: str) -> str:
    """`clue` with a blank for `word`, and for longer words that hold it if it has three letters."""
    if not clue:
        return ""
    if len(clue.encode()) != len(clue):
        from pencil.text import latin

        clue = latin.tidy(clue)
    if min(clue.encode() + b" ") < 32:  # no record can hold a control character
        clue = bytes([max(byte, 32) for byte in clue.encode()]).decode()
    clue = " ".join(clue.split())
    plain = b" " + unaccented(clue).encode().upper() + b" "
    whole = unaccented(word).encode().upper()
    parts = whole.replace(b"-", b" ").replace(b"'", b" ").split()
    for part in [whole, letters_of(word).encode()] + [part for part in parts if len(part) > 2]:
        end = 0
        while (start := plain.find(part, end + 1)) > 0:
            end = start + len(part)
            while plain[start - 1 : start].isalpha():
                start -= 1
            while plain[end : end + 1].isalpha():
                end += 1
            if len(part) > 2 or end - start == len(part):
                clue = clue[: start - 1] + "___" + clue[end - 1 :]
                plain, end = plain[:start] + b"___" + plain[end:], start + 2
    return clue


def secret(spell: Spelling, word: str, clue: str) -> str:
    """Its clue does not say the word, and has no sign that a record cannot hold."""
    return spell(word, hidden_in(clue.replace(";", ",").replace("#", ""), word))
