"""Redraws the font's signs for the buttons, so that every text names those that the board has."""

from __future__ import annotations

from bitmaptools import fill_region

from pencil.ui.canvas import CELL_HEIGHT, CELL_WIDTH, FIRST
from pencil.ui.theme import SIGN_A, SIGN_B, SIGN_SELECT, SIGN_START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.canvas import Font


def _write(font: Font, x: int, text: str, ink: int) -> int:
    """Write `text` in small capitals into the font's row of signs. Returns the x after it."""
    bitmap = font.bitmap
    for code in font.codes(text, True):
        left, top = (code & 15) * CELL_WIDTH, ((code - FIRST) >> 4) * CELL_HEIGHT
        for i in range(5 * font.advances[code]):
            if bitmap[left + i // 5, top + i % 5]:
                bitmap[x + i // 5, 1 + i % 5] = ink
        x += font.advances[code]
    return x


def relabel(font: Font, labels: str) -> None:
    """`labels` has a letter each for A, B, SELECT and START.

    A space leaves that sign as it is. A NUL means that the board has no such button, and SELECT is
    held down instead.
    """
    for sign, label in zip((SIGN_A, SIGN_B, SIGN_SELECT, SIGN_START), labels):
        if label == " ":
            continue
        first = ord(sign[0])
        x = left = (first - FIRST) * CELL_WIDTH
        fill_region(font.bitmap, x, 0, x + len(sign) * CELL_WIDTH, CELL_HEIGHT, 0)
        if label == "\0":
            x, label = _write(font, x, "HOLD", 1), labels[2].strip() or "S"
        fill_region(font.bitmap, x + 1, 0, x + 6, 7, 1)
        fill_region(font.bitmap, x, 1, x + 7, 6, 1)
        _write(font, x + (8 - font.measure(label, True)) // 2, label, 0)
        for cell in range(len(sign)):
            font.advances[first + cell] = max(0, min(x + 8 - left - cell * CELL_WIDTH, CELL_WIDTH))
