"""The whole display: squared paper, the canvas, a cursor, the heading and the button bar."""

from __future__ import annotations

from adafruit_display_text.label import Label
from bitmaptools import arrayblit
from displayio import Bitmap, Group, Palette, TileGrid

from pencil.ui import theme
from pencil.ui.canvas import Canvas
from pencil.ui.theme import AT_RIGHT, BOTTOM, HEIGHT, INK, PENCIL, TOP, WHITE, WIDTH, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

# Red, green and blue of each colour in `theme`.
_COLOURS = (
    b"\xfb\xf8\xec\xa9\xc8\xe4\xd0\x28\x1c\xd2\xea\xf8\x1c\x30\x60\x14\x68\xd0\x90\x40\xb0\x10\x88\x58"
    b"\xff\xff\xff\xff\xe4\x5c\x88\x54\x28\x28\x28\x30\xc8\xcc\xd0\x74\x7c\x88\xf8\xbc\xb8\xf0\x88\x10"
)
_SQUARE = b"########" + b"#......." * 7
_CORNERS = b"########" * 2 + b"##....##" * 4 + b"########" * 2


def _tiles(pixels: bytes, off: int | None, on: int) -> tuple[Bitmap, Palette]:
    bitmap, palette = Bitmap(8, 8, 2), Palette(2)
    arrayblit(bitmap, pixels)
    palette[1] = on
    if off is None:
        palette.make_transparent(0)
    else:
        palette[0] = off
    return bitmap, palette


def rgb(colour: int) -> int:
    return int.from_bytes(_COLOURS[3 * colour : 3 * colour + 3], "big")


class Screen(Canvas):
    """Nothing reaches the glass before `show`, so a half-drawn scene is never seen."""

    def __init__(self, display: BusDisplay) -> None:
        super().__init__()
        self._display = display
        palette = Palette(16)
        for colour in range(16):
            palette[colour] = rgb(colour)
        palette.make_transparent(theme.PAPER)
        square, tints = _tiles(_SQUARE, rgb(theme.PAPER), 0xE6EEF0)
        corners, tint = _tiles(_CORNERS, None, rgb(theme.RED))
        self._cursor = Group()
        for tile in range(4):
            self._cursor.append(
                TileGrid(corners, pixel_shader=tint, tile_width=4, tile_height=4, default_tile=tile)
            )
        self.widgets = Group()  # a scene's own labels and layouts; `clear` empties it
        self._title = self.label("", WHITE, 3, 2)
        self._bar = self.label("", WHITE, 3, BOTTOM + 2)
        self._heading = self._drawn = ("", "", INK, "")
        self._buttons = ""
        self.mark = ""  # a sign that stays in the corner of every heading
        root = Group()
        root.append(TileGrid(square, pixel_shader=tints, width=WIDTH // 8, height=HEIGHT // 8))
        root.append(TileGrid(self.bitmap, pixel_shader=palette))
        for layer in (self._cursor, self.widgets, self._title, self._bar):
            root.append(layer)
        self.fill(0, 0, WIDTH, TOP, INK)
        self.fill(0, BOTTOM, WIDTH, HEIGHT - BOTTOM, PENCIL)
        self.clear()
        display.auto_refresh = False
        display.root_group = root

    def label(self, text: str, colour: int, x: int = 0, y: int = 0) -> Label:
        """A label whose capitals have their top at `y`."""
        return Label(self.font, text=text, color=rgb(colour), x=x, y=y + 7, base_alignment=True)

    def clear(self) -> None:
        """Rub out everything between the heading and the button bar."""
        self.fill(0, TOP, WIDTH, BOTTOM - TOP)
        self.hide_cursor()
        while len(self.widgets):
            self.widgets.pop()

    def heading(self, text: str, right: str = "", colour: int = INK) -> None:
        self._heading = (text, right, colour, self.mark)

    @property
    def refusing(self) -> bool:
        return self._heading[2] == theme.RED

    def buttons(
        self, a: str = "", b: str = "", select: str = "", start: str = "", pad: str = ""
    ) -> None:
        """Say what each button does. START's word is dropped if room is short."""
        signs = (theme.SIGN_PAD, theme.SIGN_A, theme.SIGN_B, theme.SIGN_SELECT, theme.SIGN_START)
        words = (pad, a, b, select, start)
        text = "  ".join([signs[i] + " " + word for i, word in enumerate(words) if word])
        if len(text) > 26 and start and self.font.measure(text) > WIDTH - 4:
            text = text[: -len(start) - 1]
        self._buttons = text

    def cursor(self, x: int, y: int, width: int, height: int) -> None:
        """Put brackets around a rectangle. They float above the canvas, so need no rubbing out."""
        cursor = self._cursor
        cursor.x, cursor.y = x - 1, y - 1
        cursor[1].x = cursor[3].x = width - 2
        cursor[2].y = cursor[3].y = height - 2
        cursor.hidden = False

    def hide_cursor(self) -> None:
        self._cursor.hidden = True

    def show(self) -> None:
        """Send what has changed to the glass."""
        if self._bar.text != self._buttons:
            self._bar.text = self._buttons
        if self._heading != self._drawn or self.mark != self._drawn[3]:
            # A bitmap has one dirty rectangle, so the heading is kept out of the scene's.
            self._display.refresh()
            self._draw_heading()
        self._display.refresh()

    def _draw_heading(self) -> None:
        text, right, colour, _ = self._heading
        drawn = self._drawn
        self._drawn = self._heading = (text, right, colour, self.mark)
        right += self.mark
        width = self.font.measure(right)
        if self._drawn[1:] != drawn[1:]:
            wiped = self.font.measure(drawn[1] + drawn[3]) + 3 if colour == drawn[2] else WIDTH
            self.fill(WIDTH - wiped, 0, wiped, TOP, colour)
            self.text(WIDTH - 3, 2, right, YELLOW, AT_RIGHT)
        text = self.font.fit(text, WIDTH - 5 - (width and width + 2))
        if self._title.text != text:
            self._title.text = text
