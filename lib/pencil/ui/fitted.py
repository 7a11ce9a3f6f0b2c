"""The screen on a display that is larger than the canvas, or on a board with other buttons."""

from __future__ import annotations

from bitmaptools import blit, fill_region
from displayio import Bitmap, Group, TileGrid

from pencil.ui.screen import Screen
from pencil.ui.signs import relabel
from pencil.ui.theme import BOTTOM, HEIGHT, PENCIL, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

_BAR = HEIGHT - BOTTOM - 1  # rows of the button bar that are needed


def largest_scale(display: BusDisplay) -> int:
    return max(1, min(display.width // WIDTH, (display.height - _BAR) // (BOTTOM - 2)))


class Fitted(Screen):
    """The canvas is scaled, in the middle of a black border.

    Where it is a little too tall, as twice 128 is for 240, the heading loses two blank rows, and
    the button bar is shown at its own size. That is a copy, since a grid that shows only part of
    a bitmap is sent whole at every change.
    """

    def __init__(self, display: BusDisplay, scale: int = 0, labels: str = "") -> None:
        super().__init__(display)
        relabel(self.font, labels)
        scale = scale or largest_scale(display)
        root, self._shown = self._root, Group()
        root.scale, root.x = scale, (display.width - scale * WIDTH) // 2
        root.y = (display.height - scale * HEIGHT) // 2
        self._shown.append(root)
        self._strip = None
        if root.y < 0:
            top = display.height - _BAR
            root.y, self._line = top - scale * BOTTOM, 3
            self._strip, paper = Bitmap(WIDTH, _BAR, 16), root[0]
            assert isinstance(paper, TileGrid)
            self._shown.append(
                TileGrid(self._strip, pixel_shader=paper.pixel_shader, x=root.x + 3, y=top)
            )

    def _draw_buttons(self) -> None:
        super()._draw_buttons()
        if self._strip is not None:
            blit(self._strip, self.bitmap, 0, 0, x1=0, y1=HEIGHT - _BAR, x2=WIDTH, y2=HEIGHT)
            fill_region(self.bitmap, 0, BOTTOM, WIDTH, HEIGHT, PENCIL)
