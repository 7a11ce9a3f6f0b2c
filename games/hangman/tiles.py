"""A word as a row of tiles across the screen."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, INK, PENCIL, SEA
from pencil.words import BLANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def tile(
    screen: Screen, y: int, word: str, place: int, colour: int = INK, ground: int = SEA
) -> None:
    """One letter of `word`, on the line that waits for it. A tile is 12 pixels high."""
    pitch = min(14, 156 // len(word))
    x = 81 - len(word) * pitch // 2 + place * pitch
    screen.fill(x, y, pitch - 2, 11, ground)
    screen.fill(x, y + 11, pitch - 2, 1, PENCIL)
    if word[place] != BLANK:
        screen.text(x + (pitch - 2) // 2, y + 2, word[place], colour, AT_CENTRE)


def draw(screen: Screen, y: int, word: str) -> None:
    for place in range(len(word)):
        tile(screen, y, word, place)
