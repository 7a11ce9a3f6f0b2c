"""How the set-up explains the options of Hangman."""

from __future__ import annotations

from pencil.ui.theme import BLUE, BROWN, INK, RED, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

LABELS = {"ends": "Ends of word", "errors": "Errors allowed"}
_SAID = {
    "shown": "You start with the first and last letters.",
    "hidden": "You start with no letters. That is harder.",
    "gallows": "Each wrong letter adds a line to a gallows.",
    "rocket": "Each wrong letter adds a line to a rocket.",
    "everyday": "The robot thinks of an everyday word.",
}
# Thirteen lines each, in the order of drawing: x and y at one end and at the other.
_LINES = {
    "gallows": b"\0\x1e\x14\x1e" b"\4\x1e\4\1" b"\4\1\x10\1" b"\4\6\x09\1" b"\x10\1\x10\6"
    b"\x0e\6\x12\6" b"\x0e\6\x10\x0b" b"\x12\6\x10\x0b" b"\x10\x0b\x10\x13"
    b"\x10\x0d\x0c\x10" b"\x10\x0d\x14\x10" b"\x10\x13\x0d\x19" b"\x10\x13\x13\x19",
    "rocket": b"\0\x1e\x14\x1e" b"\6\x18\x0e\x18" b"\6\x18\6\x09" b"\x0e\x18\x0e\x09"
    b"\6\x09\x0a\1" b"\x0e\x09\x0a\1" b"\6\x12\2\x1d" b"\x0e\x12\x12\x1d" b"\6\x09\x0e\x09"
    b"\x09\x0d\x0b\x0d" b"\x09\x0e\x0b\x0e" b"\x08\x19\x09\x1c" b"\x0c\x19\x0b\x1c",
}  # fmt: skip


def explain(key: str, value: str) -> str:
    if key == "errors":
        return f"The guesser loses with {value} wrong letters."
    return _SAID.get(value, "The robot takes its word from your list.")


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """The lines that wrong letters will add are red. Beside them is a word at the start."""
    lines, given = _LINES[options["picture"]], 13 - int(options["errors"])
    for line in range(13):
        x1, y1, x2, y2 = lines[4 * line : 4 * line + 4]
        screen.line(x + x1, y + y1, x + x2, y + y2, BROWN if line < given else RED)
    for place, letter in enumerate("B  D" if options["ends"] == "shown" else "    "):
        screen.text(x + 25 + 5 * place, y + 13, letter, BLUE, size=SMALL)
        screen.fill(x + 25 + 5 * place, y + 19, 4, 1, INK)
