"""The whole display: the canvas, a cursor, the heading and the button bar."""

from __future__ import annotations

from bitmaptools import arrayblit
from displayio import Bitmap, Group, Palette, TileGrid

from pencil.ui.canvas import Canvas
from pencil.ui.theme import (
    AT_RIGHT,
    BOTTOM,
    HEIGHT,
    INK,
    ORANGE,
    PAPER,
    PENCIL,
    RED,
    RULE,
    SIGN_A,
    SIGN_B,
    SIGN_PAD,
    SIGN_SELECT,
    SIGN_START,
    TOP,
    WHITE,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

# Red, green and blue of each colour in `theme`.
_COLOURS = (
    b"\xfb\xf8\xec\xa9\xc8\xe4\xd0\x28\x1c\xd2\xea\xf8\x1c\x30\x60\x14\x68\xd0\x90\x40\xb0\x10\x88\x58"
    b"\xff\xff\xff\xff\xe4\x5c\x88\x54\x28\x28\x28\x30\xc8\xcc\xd0\x74\x7c\x88\xf8\xbc\xb8\xf0\x88\x10"
)
_SIGNS = (SIGN_PAD, SIGN_A, SIGN_B, SIGN_SELECT, SIGN_START)
_CORNERS = b"########" * 2 + b"##....##" * 4 + b"########" * 2


def _rgb(colour: int) -> int:
    return int.from_bytes(_COLOURS[3 * colour : 3 * colour + 3], "big")


class Screen(Canvas):
    """Nothing reaches the glass before `show` or `send`, so a half-drawn scene is never seen."""

    _line = 2  # the top of the heading's text

    def __init__(self, display: BusDisplay) -> None:
        super().__init__()
        self._display = display
        palette, tint, corners = Palette(16), Palette(2), Bitmap(8, 8, 2)
        for colour in range(16):
            palette[colour] = _rgb(colour)
        tint[1] = _rgb(RED)
        tint.make_transparent(0)
        # "#" is odd and "." is even, and a one-bit bitmap keeps just the low bit.
        arrayblit(corners, _CORNERS, 0, 0, 8, 8)
        self._cursor = Group()
        for tile in range(4):
            self._cursor.append(
                TileGrid(corners, pixel_shader=tint, tile_width=4, tile_height=4, default_tile=tile)
            )
        self._root = self._shown = Group()
        self._root.append(TileGrid(self.bitmap, pixel_shader=palette))
        self._root.append(self._cursor)
        self._heading = ("", "", INK, "")
        self._buttons = ("", "", "", "", "")
        self._accented = False  # the heading may have accents above its letters
        self.mark = ""  # a sign that stays in the corner of every heading
        display.auto_refresh = False
        self.clear()

    def clear(self) -> None:
        """Rub out everything. The heading and the button bar are drawn again by `show`."""
        self.fill(0, 0, WIDTH, HEIGHT)
        self.hide_cursor()
        self._whole = True  # whether all of the glass is to be drawn
        self._drawn = ("", "", PAPER, "")
        self.charge = -1  # if a scene sets this percentage, the heading shows a small battery
        self._explained: tuple[str, ...] = ()
        self._ends = [WIDTH, WIDTH]  # of the text in the heading and in the bar

    def heading(self, text: str, right: str = "", colour: int = INK) -> None:
        self._heading = (text, right, colour, self.mark)

    def progress(self, percent: int) -> None:
        """Show at once how far some slow work is. The next `show` brings the heading back."""
        heading = self._heading
        self.heading("Reading the file...", f"{percent}%")
        self.show()
        self._heading = heading

    @property
    def refusing(self) -> bool:
        return self._heading[2] == RED

    def buttons(
        self, a: str = "", b: str = "", select: str = "", start: str = "", pad: str = ""
    ) -> None:
        """Say what each button does."""
        self._buttons = (pad, a, b, select, start)

    def cursor(self, x: int, y: int, width: int, height: int) -> None:
        """Put brackets around a rectangle. They float above the canvas, so need no rubbing out."""
        cursor = self._cursor
        cursor.x, cursor.y = x - 1, y - 1
        cursor[1].x = cursor[3].x = width - 2
        cursor[2].y = cursor[3].y = height - 2
        cursor.hidden = False

    def hide_cursor(self) -> None:
        self._cursor.hidden = True

    def send(self) -> None:
        """Send what has been drawn so far, before drawing somewhere else.

        A bitmap has one dirty rectangle, and every pixel in it costs 4 microseconds.
        """
        if not self._whole:
            self._display.refresh()

    def show(self) -> None:
        """Bring the glass up to date."""
        if self._heading != self._drawn or self.mark != self._drawn[3]:
            self.send()
            self._draw_heading()
        if self._buttons != self._explained:
            self.send()
            self._draw_buttons()
        if self._whole:
            # Setting the root group again makes displayio send the screen once, and not once for
            # each layer.
            self._display.root_group = None  # type: ignore[assignment]
            self._display.root_group = self._shown
            self._whole = False
        self._display.refresh()

    def _draw_heading(self) -> None:
        text, right, colour, _ = self._heading
        drawn, font, y = self._drawn, self.font, self._line
        self._drawn = self._heading = (text, right, colour, self.mark)
        right += self.mark
        corner, before = font.measure(right), font.measure(drawn[1] + drawn[3])
        text = font.fit(text, WIDTH - 5 - (corner + 2 if right else 0))
        if colour != drawn[2]:
            self.fill(0, 0, WIDTH, TOP, colour)
        elif self._heading[0] == drawn[0] and self._ends[0] <= WIDTH - 4 - max(corner, before):
            self.fill(WIDTH - 3 - before, y, before + 1, 9, colour)
            text = ""
        else:
            top = 0 if self._accented else y
            self.fill(3, top, WIDTH - 4 if before else self._ends[0] - 3, y + 9 - top, colour)
        if text or not self._heading[0]:
            self._ends[0], self._accented = self.text(3, y, text, WHITE), font.accented
        if self.charge >= 0:
            ink, x = RULE if self.charge > 10 else ORANGE, WIDTH - 18 - 9 * bool(self.mark)
            self.fill(WIDTH - 27, y, 25, 9, colour)
            self.box(x, y, 14, 7, ink)
            self.fill(x + 14, y + 2, 1, 3, ink)
            self.fill(x + 2, y + 2, self.charge // 10, 3, ink)
        self.text(WIDTH - 3, y, right, YELLOW, AT_RIGHT)

    def _draw_buttons(self) -> None:
        if self._explained:
            self.fill(3, BOTTOM + 2, self._ends[1] - 3, 9, PENCIL)
        else:
            self.fill(0, BOTTOM, WIDTH, HEIGHT - BOTTOM, PENCIL)
        self._explained = self._buttons
        pairs = [(_SIGNS[i], word) for i, word in enumerate(self._buttons) if word]
        text, x = (
            "".join([part for sign, word in pairs for part in (sign, " ", word, "  ")][:-1]),
            3,
        )
        if self.font.measure(text) <= WIDTH - 3:
            x = self.text(x, BOTTOM + 2, text, WHITE)
        else:  # a full bar is set closer
            used = self.font.measure("".join([sign + word for sign, word in pairs])) + len(pairs)
            gap = max(2, (WIDTH - 3 - used) // max(len(pairs) - 1, 1))
            for sign, word in pairs:
                if x < WIDTH - 24 or (x < WIDTH - 8 and len(sign) == 1):
                    x = self.text(x, BOTTOM + 2, sign, WHITE) + 1
                    if self.font.measure(word) > (room := WIDTH + 1 - x):
                        # START can do without its word, since it always opens a menu.
                        word = "" if sign == SIGN_START or room < 9 else self.font.fit(word, room)
                    x = self.text(x, BOTTOM + 2, word, WHITE) + gap
        self._ends[1] = min(x, WIDTH)
