"""A column of rows to choose from, each with a name and perhaps a value at its right.

The names are Adafruit's labels in a layout. With their libraries those take some 25 KB, so while a
game or the link is loaded the same names are written on the canvas instead.
"""

from __future__ import annotations

from displayio import Bitmap, Palette, TileGrid

from pencil.ui.keys import DY
from pencil.ui.screen import rgb
from pencil.ui.theme import (
    BLUE,
    BOTTOM,
    GREY,
    PENCIL,
    SIGN_DOWN,
    SIGN_LEFT,
    SIGN_RIGHT,
    SIGN_UP,
    TOP,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.screen import Screen

ROW = 11


class Menu:
    """Rows that do not fit go on further pages. `decorate(row, y)` may draw in the `indent`."""

    def __init__(
        self,
        screen: Screen,
        names: list[str],
        x: int = 4,
        y: int = TOP + 3,
        width: int = 152,
        indent: int = 3,
    ) -> None:
        self.screen = screen
        self.names = names
        self.values = [""] * len(names)
        self.arrows = True  # whether the chosen row's value is shown as one that can be turned
        self.decorate: Callable[[int, int], None] | None = None
        self.row = 0
        self._x, self._y, self._width, self._indent = x, y, width, indent
        self._page = (BOTTOM - y) // ROW  # rows to a page
        self._lefts = bytearray(self._page)  # where each value on this page begins
        self._at = -1  # the index of this menu's labels among the screen's widgets, if it has any

    def draw(self) -> None:
        """Draw on a screen that has been cleared."""
        # The highlighter lies under the canvas, so that moving it disturbs no writing.
        yellow = Palette(1)
        yellow[0] = rgb(YELLOW)
        self._marker = TileGrid(
            Bitmap(4, ROW, 2), pixel_shader=yellow, width=self._width // 4, x=self._x
        )
        self.screen.underlay.append(self._marker)
        self._at = -1 if self.screen.crowded else len(self.screen.widgets)
        self._lay_out()

    def _lay_out(self) -> None:
        screen, first, x = self.screen, self.row - self.row % self._page, self._x + self._indent
        last = min(first + self._page, len(self.names)) - 1
        names = [
            screen.font.fit(name, self._width - self._indent)
            for name in self.names[first : last + 1]
        ]
        if self._at >= 0:
            from pencil.ui.labels import column

            screen.widgets.insert(self._at, column(screen.font, x, self._y + 2, ROW, names, PENCIL))
        for row, name in enumerate(names, first):
            if self._at < 0:
                screen.text(x, self._top(row) + 2, name)
            self._draw_value(row)
            if self.decorate:
                self.decorate(row, self._top(row))
        if first:
            screen.text(self._x + self._width - 9, self._y + 2, SIGN_UP, GREY)
        if last + 1 < len(self.names):
            screen.text(self._x + self._width - 9, self._top(last) + 2, SIGN_DOWN, GREY)
        self._point(True)

    def _top(self, row: int) -> int:
        return self._y + row % self._page * ROW

    def _right(self) -> int:
        """Where the values end."""
        return self._x + self._width - 3 - 9 * (len(self.names) > self._page) - 8 * self.arrows

    def _draw_value(self, row: int) -> None:
        if value := self.values[row]:
            font, right = self.screen.font, self._right()
            value = font.fit(
                value, right - self._x - self._indent - font.measure(self.names[row]) - 12
            )
            self._lefts[row % self._page] = left = right - font.measure(value) + 1
            self.screen.text(left, self._top(row) + 2, value, BLUE)

    def _point(self, shown: bool) -> None:
        """Put the highlighter on the chosen row, and show or rub out the arrows by its value."""
        y = self._marker.y = self._top(self.row)
        if self.arrows and self.values[self.row]:
            for x, sign in (
                (self._lefts[self.row % self._page] - 8, SIGN_LEFT),
                (self._right() + 4, SIGN_RIGHT),
            ):
                if shown:
                    self.screen.text(x, y + 2, sign)
                else:
                    self.screen.fill(x, y + 2, 4, 7)

    def set_value(self, value: str) -> None:
        """Change what the chosen row shows."""
        if self.values[self.row]:
            left = self._lefts[self.row % self._page] - 8 * self.arrows
            self.screen.fill(left, self._top(self.row), self._right() + 1 - left, ROW)
        self.values[self.row] = value
        self._draw_value(self.row)
        self._point(True)

    def press(self, button: int) -> bool:
        """Follow up and down. Returns whether the button was one of those."""
        if not DY[button]:
            return False
        self._point(False)
        before, self.row = self.row, (self.row + DY[button]) % len(self.names)
        if before // self._page == self.row // self._page:
            self._point(True)
        else:
            if self._at >= 0:
                self.screen.widgets.pop(self._at)
            self.screen.fill(self._x, self._y, self._width, self._page * ROW)
            self._lay_out()
        return True
