"""A menu's rows are Adafruit's labels in a layout, which float above the canvas."""

from __future__ import annotations

from adafruit_display_text.label import Label
from adafruit_displayio_layout.layouts.linear_layout import LinearLayout

from pencil.ui.canvas import CELL_HEIGHT, CELL_WIDTH, FIRST
from pencil.ui.rows import ROW, RowMenu
from pencil.ui.screen import rgb
from pencil.ui.theme import PENCIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.canvas import Font

# One column serves every menu, since making a label takes longer than changing its text.
column = LinearLayout(0, 0, padding=ROW - CELL_HEIGHT)


class Glyphs:
    """Our font as a label wants it. It is its own glyph: a label reads one before the next."""

    ascent, descent = 7, 2

    def __init__(self, font: Font) -> None:
        self.bitmap = font.bitmap
        self._advances = font.advances
        self.height, self.dx, self.dy = CELL_HEIGHT, 0, -2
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


class Menu(RowMenu):
    def _write(self, rows: range) -> None:
        self.screen.lay_over(None)
        # An empty label has no height, and the layout would close up over it.
        names = [self._name(row) or " " for row in rows]
        for label, name in zip(column, names + [" "] * len(column)):
            if label.text != name:
                label.text = name
        glyphs = column[0].font if len(column) else Glyphs(self.screen.font)
        for name in names[len(column) :]:
            column.add_content(Label(glyphs, text=name, color=rgb(PENCIL), base_alignment=True))
        column.x, column.y = self._left, self._y + 2
        self.screen.lay_over(column)

    def _rewrite(self, row: int) -> None:
        """The highlighter passes beneath a label, and leaves it as it is."""
