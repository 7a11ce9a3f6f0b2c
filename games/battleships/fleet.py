"""The classes of ship, and a fleet as a count of each."""

from __future__ import annotations

from pencil.core.game import Refused, number

# A class is its index in these. Of two classes of one length, the first is the one that is meant
# when a ship is not named.
NAMES = ("carrier", "battleship", "cruiser", "torpedo boat", "minesweeper", "submarine")
LENGTHS = (5, 4, 3, 2, 2, 1)
MOST_OF_A_CLASS = 36  # submarines on every other square of the largest sea


def read_class(text: str) -> int:
    """The class called `text`: singular or plural, with or without a space or dash inside."""
    letters = "".join(c for c in text.lower() if c not in " -_")
    for kind, name in enumerate(NAMES):
        name = name.replace(" ", "")
        if letters in (name, name + "s"):
            return kind
    raise Refused(f"{text.strip()[:20] or 'that'} is not a class of ship ({', '.join(NAMES)})")


def read_fleet(text: str) -> list[int]:
    """Read `1 carrier, 2 cruiser` as a count for each class."""
    counts = [0] * len(NAMES)
    for item in text.split(","):
        words = item.split()
        if len(words) < 2:
            raise Refused("a fleet is counts and classes, such as 1 carrier, 2 cruiser")
        kind = read_class(" ".join(words[1:]))
        counts[kind] += number(words[0], 0, MOST_OF_A_CLASS, f"the count of {NAMES[kind]}s")
    if not sum(counts):
        raise Refused("a fleet needs at least one ship")
    return counts


def write_fleet(counts: list[int]) -> str:
    return ", ".join(f"{count} {NAMES[kind]}" for kind, count in enumerate(counts) if count)
