"""The whole display: squared paper, the canvas, a cursor, the heading and the button bar."""

from __future__ import annotations

from bitmaptools import arrayblit
from displayio import Bitmap, Group, Palette, TileGrid

from pencil.ui.canvas import Canvas
from pencil.ui.theme import (
    AT_RIGHT,
    BOTTOM,
    HEIGHT,
    INK,
    PAPER,
    PENCIL,
    RED,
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
        palette.make_transparent(PAPER)
        square, tints = _tiles(_SQUARE, rgb(PAPER), 0xE6EEF0)
        corners, tint = _tiles(_CORNERS, None, rgb(RED))
        self._cursor = Group()
        for tile in range(4):
            self._cursor.append(
                TileGrid(corners, pixel_shader=tint, tile_width=4, tile_height=4, default_tile=tile)
            )
        # A scene's own layers, below the canvas and above it. `clear` empties both.
        self.underlay, self.widgets = Group(), Group()
        self.crowded = False  # a game or the link is loaded, so there is no room for labels
        self._heading = self._drawn = ("", "", INK, "")
        self._buttons = self._explained = ("", "", "", "", "")
        self.mark = ""  # a sign that stays in the corner of every heading
        root = Group()
        root.append(TileGrid(square, pixel_shader=tints, width=WIDTH // 8, height=HEIGHT // 8))
        root.append(self.underlay)
        root.append(TileGrid(self.bitmap, pixel_shader=palette))
        root.append(self._cursor)
        root.append(self.widgets)
        self.fill(0, 0, WIDTH, TOP, INK)
        self.fill(0, BOTTOM, WIDTH, HEIGHT - BOTTOM, PENCIL)
        self.clear()
        display.auto_refresh = False
        display.root_group = root

    def clear(self) -> None:
        """Rub out everything between the heading and the button bar."""
        self.fill(0, TOP, WIDTH, BOTTOM - TOP)
        self.hide_cursor()
        for group in (self.underlay, self.widgets):
            while len(group):
                group.pop()

    def heading(self, text: str, right: str = "", colour: int = INK) -> None:
        self._heading = (text, right, colour, self.mark)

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

    def show(self) -> None:
        """Send what has changed to the glass.

        A bitmap has one dirty rectangle, so the scene and each bar are sent one after another.
        """
        self._display.refresh()
        if self._heading != self._drawn or self.mark != self._drawn[3]:
            self._draw_heading()
            self._display.refresh()
        if self._buttons != self._explained:
            self._draw_buttons()
            self._display.refresh()

    def _draw_heading(self) -> None:
        text, right, colour, _ = self._heading
        drawn, font = self._drawn, self.font
        self._drawn = self._heading = (text, right, colour, self.mark)
        right += self.mark
        room = WIDTH - 5 - (font.measure(right) + 2 if right else 0)
        old_room = WIDTH - 7 - font.measure(drawn[1] + drawn[3])
        if text == drawn[0] and colour == drawn[2] and font.measure(text) <= min(room, old_room):
            self.fill(old_room + 3, 0, WIDTH - old_room - 3, TOP, colour)
        else:
            self.fill(0, 0, WIDTH, TOP, colour)
            self.text(3, 2, font.fit(text, room), WHITE)
        self.text(WIDTH - 3, 2, right, YELLOW, AT_RIGHT)

    def _draw_buttons(self) -> None:
        words = self._explained = self._buttons
        text = "  ".join([_SIGNS[i] + " " + word for i, word in enumerate(words) if word])
        if len(text) > 26 and words[4] and self.font.measure(text) > WIDTH - 4:
            text = text[: -len(words[4]) - 1]  # START opens the menu, as everybody soon knows
        self.fill(0, BOTTOM, WIDTH, HEIGHT - BOTTOM, PENCIL)
        self.text(3, BOTTOM + 2, text, WHITE)
