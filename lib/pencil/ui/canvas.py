"""One opaque, sixteen-colour bitmap the size of the screen, and ways to draw on it.

It is allocated once, so drawing never takes from the heap. Lines and circles are clipped at the
edges; everything else must lie on the screen, or the badge raises an error.
"""

from __future__ import annotations

from bitmaptools import arrayblit, blit, draw_circle, draw_line, fill_region, readinto
from displayio import Bitmap

from pencil.ui.theme import AT_LEFT, BIG, GREY, HEIGHT, NORMAL, PAPER, PENCIL, SEA, SMALL, WIDTH

# A proportional pixel font. It is our own because `terminalio.FONT` is missing from some builds,
# and has no button signs.

FIRST = 16  # the first character that it has
CELL_WIDTH, CELL_HEIGHT = 8, 9


class Font:
    def __init__(self) -> None:
        self.bitmap = Bitmap(16 * CELL_WIDTH, 12 * CELL_HEIGHT, 2)
        self.advances = bytearray(FIRST + 16 * 12)  # by character
        self.accented = False  # whether the last text had more to it than its glyphs
        with open("/lib/pencil/ui/font.bin", "rb") as file:
            file.readinto(self.advances)
            readinto(self.bitmap, file, 1)

    def codes(self, text: str, small: bool = False) -> bytes:
        """The glyphs of `text`, with a question mark for each that the font lacks."""
        codes = text.encode()
        self.accented = len(codes) != len(text)
        if self.accented:
            from pencil.ui.accents import glyphs

            codes = glyphs(text)
        if small:
            # Not through a list, which takes eight times the heap, in one piece.
            return bytes(code + 96 if 32 <= code < 96 else 159 for code in codes.upper())
        return codes

    def measure(self, text: str, small: bool = False) -> int:
        """The width of `text` in pixels, with the gap after its last glyph."""
        advances, width = self.advances, 0
        for code in self.codes(text, small):
            width += advances[code]
        return width

    def fit(self, text: str, width: int, tail: int = 0) -> str:
        """`text`, cut short with dots if it is wider than `width`, but for its last `tail`."""
        if self.measure(text) <= width:
            return text
        end = ".." + text[len(text) - tail :]
        width, length = width - self.measure(end), 0
        for code in self.codes(text):
            width -= self.advances[code]
            length += width >= 0
        return text[:length] + end

    def fit_name(self, name: str, width: int) -> str:
        """A person's name. If that is too wide, the surname is the first to be cut, to a letter."""
        if " " in name and self.measure(name) > width:
            words = name.split()
            name = words[0] + " " + words[-1][: 1 + words[-1].isdigit()]
        return self.fit(name, width, " " in name)

    def wrap(self, text: str, width: int) -> list[str]:
        """`text` in lines of at most `width` pixels. Adafruit's wrapper would take 6 KB of heap."""
        # It walks the glyphs, since every new string costs the badge a search through its names.
        codes, advances, lines = self.codes(text) + b"\n", self.advances, []
        start = used = word = word_used = 0  # where the line and the word begin, and their widths
        for at, code in enumerate(codes):
            if code != 32 and code != 10:
                word_used += advances[code]
                continue
            if word > start and used + word_used > width:
                lines.append(text[start : word - 1])
                start, used = word, 0
            used += word_used + advances[32]
            if code == 10 or word_used > width:
                lines.append(
                    text[start:at] if word_used <= width else self.fit(text[start:at], width)
                )
                start, used = at + 1, 0
            word, word_used = at + 1, 0
        return lines


LINE_HEIGHT = 10
_SQUARE = 8  # of the paper


class Canvas:
    def __init__(self) -> None:
        self.bitmap = Bitmap(WIDTH, HEIGHT, 16)
        self.font = Font()
        self._scratch = Bitmap(WIDTH, CELL_HEIGHT, 16)

    def fill(self, x: int, y: int, width: int, height: int, colour: int = PAPER) -> None:
        """PAPER rubs out, and leaves the squared paper."""
        bitmap, right, bottom = self.bitmap, x + width, y + height
        if width == WIDTH and height == HEIGHT:
            bitmap.fill(colour)  # fifty times as fast
        else:
            fill_region(bitmap, x, y, right, bottom, colour)
        if colour == PAPER:
            for line in range(x + -x % _SQUARE, right, _SQUARE):
                fill_region(bitmap, line, y, line + 1, bottom, SEA)
            for line in range(y + -y % _SQUARE, bottom, _SQUARE):
                fill_region(bitmap, x, line, right, line + 1, SEA)

    def box(self, x: int, y: int, width: int, height: int, colour: int, inside: int = -1) -> None:
        """An outline, filled with the colour `inside` if that is given."""
        bitmap, right, bottom = self.bitmap, x + width, y + height
        if inside >= 0:
            self.fill(x, y, width, height, colour)
            fill_region(bitmap, x + 1, y + 1, right - 1, bottom - 1, inside)
        else:
            fill_region(bitmap, x, y, right, y + 1, colour)
            fill_region(bitmap, x, bottom - 1, right, bottom, colour)
            fill_region(bitmap, x, y, x + 1, bottom, colour)
            fill_region(bitmap, right - 1, y, right, bottom, colour)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int, thick: int = 1) -> None:
        across = abs(y2 - y1) >= abs(x2 - x1)
        for offset in range(-(thick // 2), (thick + 1) // 2):
            dx, dy = (offset, 0) if across else (0, offset)
            draw_line(self.bitmap, x1 + dx, y1 + dy, x2 + dx, y2 + dy, colour)

    def circle(self, x: int, y: int, radius: int, colour: int) -> None:
        """The centre must be on the screen."""
        draw_circle(self.bitmap, x, y, radius, colour)
        # It leaves its last row and column out of the area that is sent to the glass.
        self.bitmap.dirty(x, y, min(x + radius + 1, WIDTH), min(y + radius + 1, HEIGHT))

    def disc(self, x: int, y: int, radius: int, colour: int) -> None:
        half, limit = radius, radius * radius + radius
        for row in range(radius + 1):
            if row == radius or half * half + (row + 1) * (row + 1) > limit:
                fill_region(self.bitmap, x - half, y - row, x + half + 1, y + row + 1, colour)
                while half and half * half + (row + 1) * (row + 1) > limit:
                    half -= 1

    def sprite(self, x: int, y: int, width: int, pixels: bytes | bytearray) -> None:
        """Rows of the colour letters in `theme`, run together. A full stop is see-through."""
        arrayblit(self.bitmap, pixels, x, y, x + width, y + len(pixels) // width, 46)

    def stamp(self, x: int, y: int, width: int, mask: bytes, colour: int) -> None:
        """A sprite in which "#" stands for `colour`."""
        self.sprite(x, y, width, mask.replace(b"#", bytes((64 + colour,))))

    def text(
        self,
        x: int,
        y: int,
        text: str,
        colour: int = PENCIL,
        align: int = AT_LEFT,
        size: int = NORMAL,
    ) -> int:
        """Write one line with its top at `y`, over what is there. Returns the x after it."""
        scratch, font, advances = self._scratch, self.font.bitmap, self.font.advances
        height = 5 if size == SMALL else CELL_HEIGHT
        # A blit cannot recolour, so the paper around each glyph is cut out of a strip of colour.
        scratch.fill(colour)
        width = 0
        for code in self.font.codes(text, size == SMALL):
            left, top = (code & 15) << 3, ((code - FIRST) >> 4) * CELL_HEIGHT
            advance = advances[code]
            if not advance or width + advance > WIDTH:
                continue
            blit(
                scratch, font, width, 0,
                x1=left, y1=top, x2=left + advance, y2=top + height, skip_source_index=1,
            )  # fmt: skip
            width += advance
        if size == BIG:
            width = self._widen(min(width, WIDTH // 2))
        if width:
            x -= (width - 1) * align // 2
            if colour == GREY and self.bitmap[x | 1, y | 1] == PAPER:
                # Grey is hard to read across the paper's lines, so they are rubbed out.
                fill_region(self.bitmap, x, y, x + width - 1, y + (5, 7, 14)[size], PAPER)
            if size == BIG:
                for row in range(2 * height):
                    self._copy(x, y + row, width, row // 2, row // 2 + 1)
            else:
                self._copy(x, y, width, 0, height)
            if size and self.font.accented:
                from pencil.ui.accents import draw

                draw(self, x, y, text, colour, size)
        return x + width

    def _widen(self, width: int) -> int:
        scratch = self._scratch
        for column in range(2 * width - 1, 0, -1):
            left = column // 2
            blit(scratch, scratch, column, 0, x1=left, y1=0, x2=left + 1, y2=CELL_HEIGHT)
        return 2 * width

    def _copy(self, x: int, y: int, width: int, top: int, bottom: int) -> None:
        blit(
            self.bitmap, self._scratch, x, y,
            x1=0, y1=top, x2=width, y2=bottom, skip_source_index=PAPER,
        )  # fmt: skip

    def wrap(self, text: str, width: int) -> list[str]:
        return self.font.wrap(text, width)

    def prose(
        self, x: int, y: int, width: int, text: str, colour: int = PENCIL, align: int = AT_LEFT
    ) -> int:
        """Write `text` wrapped in a column. Returns the y under it. Slow: not for every button."""
        for line in self.wrap(text, width):
            self.text(x + width * align // 2, y, line, colour, align)
            y += LINE_HEIGHT
        return y
