"""A proportional pixel font, for the canvas and for Adafruit's labels alike.

It is our own because `terminalio.FONT` is missing from some builds, and has no button signs.
"""

from __future__ import annotations

from bitmaptools import arrayblit
from displayio import Bitmap

FIRST = 16  # the first character that it has
CELL_WIDTH, CELL_HEIGHT = 8, 9


class Font:
    def __init__(self) -> None:
        self.bitmap = Bitmap(16 * CELL_WIDTH, 11 * CELL_HEIGHT, 2)
        self.advances = bytearray(FIRST)  # by character
        y = 0
        with open(__file__.rsplit("font.", 1)[0] + "font.txt", "rb") as file:
            while line := file.readline():
                if line[0] in (35, 46):
                    # "#" is odd and "." is even, and a one-bit bitmap keeps just the low bit.
                    arrayblit(self.bitmap, line, 0, y, 16 * CELL_WIDTH, y + 1)
                    y += 1
                elif line[0] != 59:
                    self.advances.extend(bytes(int(word) for word in line.split()))

    def codes(self, text: str, small: bool = False) -> bytes:
        """The glyphs of `text`, with a question mark for each that the font lacks."""
        codes = (text.upper() if small else text).encode()
        if small:
            return bytes([code + 96 if 32 <= code < 96 else 159 for code in codes])
        if len(codes) != len(text):
            return bytes([min(ord(c), 128) % 128 or 63 for c in text])
        return codes

    def measure(self, text: str, small: bool = False) -> int:
        """The width of `text` in pixels, with the gap after its last glyph."""
        advances, width = self.advances, 0
        for code in self.codes(text, small):
            width += advances[code]
        return width

    def fit(self, text: str, width: int) -> str:
        """`text`, cut short with dots if it is wider than `width`."""
        if self.measure(text) <= width:
            return text
        text = text[: width // 2]
        while text and self.measure(text) > width - 4:
            text = text[:-1]
        return text + ".."

    def wrap(self, text: str, width: int) -> list[str]:
        """`text` in lines of at most `width` pixels. Adafruit's wrapper would take 6 KB of heap."""
        lines = []
        for paragraph in text.split("\n"):
            line, used = "", 0
            for word in paragraph.split(" "):
                needs = self.measure(" " + word)
                if line and used + needs > width + 3:
                    lines.append(line)
                    line, used = "", 0
                line += (" " if line else "") + (word if needs <= width else self.fit(word, width))
                used += needs
            lines.append(line)
        return lines
