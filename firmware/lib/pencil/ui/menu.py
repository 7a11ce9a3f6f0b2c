"""A column of rows to choose from, each with a name and perhaps a value at its right.

The names are Adafruit's labels in a layout. With their libraries those take some 25 KB, so while a
game or the link is loaded the same names are written on the canvas instead.
"""

from __future__ import annotations

from pencil.ui.keys import DY
from pencil.ui.theme import (
    AT_RIGHT,
    BLUE,
    BOTTOM,
    GREY,
    PAPER,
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
        self._at = -1  # the index of this menu's labels among the screen's widgets, if it has any

    def draw(self) -> None:
        """Draw on a screen that has been cleared."""
        self._at = -1 if self.screen.crowded else len(self.screen.widgets)
        self._lay_out()

    def _lay_out(self) -> None:
        screen, first = self.screen, self.row - self.row % self._page
        rows = range(first, min(first + self._page, len(self.names)))
        if self._at >= 0:
            from pencil.ui.labels import column

            x, names = self._x + self._indent, [self._name(row) for row in rows]
            screen.widgets.insert(self._at, column(screen.font, x, self._y + 2, ROW, names, PENCIL))
        for row in rows:
            self._draw_row(row)

    def _name(self, row: int) -> str:
        return self.screen.font.fit(self.names[row], self._width - self._indent)

    def _draw_row(self, row: int) -> None:
        screen, y, chosen = self.screen, self._y + row % self._page * ROW, row == self.row
        screen.fill(self._x, y, self._width, ROW, YELLOW if chosen else PAPER)
        if self._at < 0:
            screen.text(self._x + self._indent, y + 2, self._name(row))
        right = self._x + self._width - 3
        if len(self.names) > self._page:
            right -= 9
            if row % self._page == 0 and row:
                screen.text(right + 3, y + 2, SIGN_UP, GREY)
            elif (row + 1) % self._page == 0 and row + 1 < len(self.names):
                screen.text(right + 3, y + 2, SIGN_DOWN, GREY)
        if value := self.values[row]:
            room = right - self._x - self._indent - screen.font.measure(self.names[row]) - 20
            value = screen.font.fit(value, room)
            if chosen and self.arrows:
                screen.text(right, y + 2, f"{SIGN_LEFT} {value} {SIGN_RIGHT}", PENCIL, AT_RIGHT)
            else:
                screen.text(right - 8 * self.arrows, y + 2, value, BLUE, AT_RIGHT)
        if self.decorate:
            self.decorate(row, y)

    def set_value(self, value: str) -> None:
        """Change what the chosen row shows."""
        self.values[self.row] = value
        self._draw_row(self.row)

    def press(self, button: int) -> bool:
        """Follow up and down. Returns whether the button was one of those."""
        if not DY[button]:
            return False
        before, self.row = self.row, (self.row + DY[button]) % len(self.names)
        if before // self._page == self.row // self._page:
            self._draw_row(before)
            self._draw_row(self.row)
        else:
            if self._at >= 0:
                self.screen.widgets.pop(self._at)
            self.screen.fill(self._x, self._y, self._width, self._page * ROW)
            self._lay_out()
        return True
