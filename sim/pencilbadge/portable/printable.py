"""Makes users' text safe to show, so that it cannot steer a terminal or disguise itself."""

# Control characters, and the marks that have no shape or that turn text round.
_UNPRINTABLE = ((0, 0x1F), (0x7F, 0x9F), (0x200B, 0x200F), (0x2028, 0x202E), (0x2060, 0x206F))


def _is_unprintable(character: str) -> bool:
    return any(low <= ord(character) <= high for low, high in _UNPRINTABLE)


def printable(line: str) -> str:
    """`line` with a space for each tab, and a question mark for each unprintable character."""
    return "".join(["?" if _is_unprintable(each) else each for each in line.replace("\t", " ")])
