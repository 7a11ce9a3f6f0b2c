"""A column of Adafruit's labels, which floats above the canvas."""

from __future__ import annotations

from adafruit_display_text.label import Label
from adafruit_displayio_layout.layouts.linear_layout import LinearLayout

from pencil.ui.font import CELL_HEIGHT, CELL_WIDTH, FIRST
from pencil.ui.screen import rgb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.font import Font


class Glyphs:
    """Our font as a label wants it. It is its own glyph: a label reads one before the next."""

    ascent, descent = 7, 2
    height, dx, dy, shift_y = CELL_HEIGHT, 0, -2, 0

    def __init__(self, font: Font) -> None:
        self.bitmap = font.bitmap
        self._advances = font.advances
        self.tile_index = self.shift_x = self.width = 0

    def get_bounding_box(self) -> tuple[int, int]:
        return CELL_WIDTH, CELL_HEIGHT

    def get_glyph(self, code: int) -> Glyphs:
        if not FIRST <= code < 128:
            code = 63
        self.tile_index = code - FIRST
        self.shift_x = self._advances[code]
        # A label spends a tile on every glyph that has a width, so a space is given none.
        self.width = 0 if code == 32 else CELL_WIDTH
        return self


def column(font: Font, x: int, y: int, pitch: int, lines: list[str], colour: int) -> LinearLayout:
    glyphs = Glyphs(font)
    layout = LinearLayout(x, y, padding=pitch - CELL_HEIGHT)
    for line in lines:
        layout.add_content(Label(glyphs, text=line or " ", color=rgb(colour), base_alignment=True))
    return layout
