"""A column of rows to choose from, each with a name and perhaps a value at its right."""

from __future__ import annotations

from pencil.ui.keys import DY, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    BLUE,
    BOTTOM,
    INK,
    PAPER,
    SIGN_LEFT,
    SIGN_RIGHT,
    SILVER,
    TOP,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.scene import Host
    from pencil.ui.screen import Screen

ROW = 11


class RowMenu:
    """Rows that do not fit go on further pages. `decorate(row, y)` may draw in the `indent`."""

    def __init__(
        self,
        screen: Screen,
        names: list[str],
        x: int = 4,
        y: int = TOP + 3,
        width: int = 152,
        indent: int = 3,
        bottom: int = BOTTOM,
    ) -> None:
        self.screen = screen
        self.names = names
        self.values = [""] * len(names)
        self.arrows = True  # whether the chosen row's value is shown as one that can be turned
        self.tail = 0  # how many characters a name that is too long keeps of its end
        self.decorate: Callable[[int, int], None] | None = None
        self.row = self._first = 0
        self.pointing = True  # if not, no row is chosen until up or down is pressed
        self._x, self._y, self._width = x, y, width
        self._left = x + indent  # of the names
        self._page = (bottom - y) // ROW  # rows to a page
        self._lefts = bytearray(self._page)  # where each value on this page begins

    def draw(self) -> None:
        first = self._first = self._first_for(self.row)
        last = min(first + self._page, len(self.names)) - 1
        self._point(self.pointing)
        for row in range(first, last + 1):
            self._draw_name(row)
            self._draw_value(row)
            if self.decorate:
                self.decorate(row, self._top(row))
        self._draw_scroll_bar()
        self._draw_arrows(True)

    def _first_for(self, row: int) -> int:
        """The top row of the page that is to show `row`. The last page is a full one."""
        first, page = self._first, self._page
        if not first <= row < first + page:
            first = row if row > first else row - page + 1
        return max(0, min(first, len(self.names) - page))

    def _draw_scroll_bar(self) -> None:
        height, count, x = ROW * self._page, len(self.names), self._x + self._width - 2
        if count > self._page:
            top = self._y + height * self._first // count
            self.screen.fill(x, self._y, 2, height, SILVER)
            self.screen.fill(x, top, 2, max(height * self._page // count, 1), INK)

    def _draw_name(self, row: int) -> None:
        self.screen.text(self._left, self._top(row) + 2, self._name(row))

    def title(self, row: int) -> str:
        return self.names[row]

    def _name(self, row: int) -> str:
        return self.screen.font.fit(
            self.title(row), self._x + self._width - 2 - self._left, self.tail
        )

    def _top(self, row: int) -> int:
        return self._y + (row - self._first) * ROW

    def _right(self) -> int:
        """Where the values end."""
        return self._x + self._width - 3 - 3 * (len(self.names) > self._page) - 8 * self.arrows

    def _draw_value(self, row: int) -> None:
        if value := self.values[row]:
            font, right, gap = self.screen.font, self._right(), 12 if self.arrows else 3
            value = font.fit(value, right - self._left - font.measure(self.names[row]) - gap, 5)
            self._lefts[row - self._first] = left = right - font.measure(value) + 1
            self.screen.text(left, self._top(row) + 2, value, BLUE)

    def _point(self, shown: bool) -> None:
        """Run the highlighter over the chosen name, or rub that out."""
        width = self.screen.font.measure(self._name(self.row)) + 3
        self.screen.fill(
            self._left - 2, self._top(self.row), width, ROW, YELLOW if shown else PAPER
        )

    def _draw_arrows(self, shown: bool) -> None:
        if self.arrows and self.values[self.row]:
            screen, y = self.screen, self._top(self.row) + 2
            for x, sign in (
                (self._lefts[self.row - self._first] - 8, SIGN_LEFT),
                (self._right() + 4, SIGN_RIGHT),
            ):
                screen.send()
                if shown:
                    screen.text(x, y, sign)
                else:
                    screen.fill(x, y, 4, 7)

    def set_value(self, value: str) -> None:
        """Change what the chosen row shows."""
        if self.values[self.row]:
            left = self._lefts[self.row - self._first] - 8 * self.arrows
            self.screen.fill(left, self._top(self.row) + 2, self._right() + 1 - left, 9)
        self.values[self.row] = value
        self._draw_value(self.row)
        self._draw_arrows(True)

    def press(self, button: int) -> bool:
        """Follow up and down. Returns whether the button was one of those."""
        if not DY[button]:
            return False
        row = (self.row + DY[button] * self.pointing) % len(self.names)
        self.pointing = True
        if self._first_for(row) == self._first:
            self._move(self.row, False)
            self._move(row, True)
        else:
            self.row = row
            self.screen.fill(self._x, self._y, self._width, self._page * ROW)
            self.draw()
        return True

    def turn_page(self, way: int) -> None:
        """Choose the nearest row that is out of view that way. The menu must then be redrawn."""
        row = self._first + self._page if way > 0 else self._first - 1
        self.row = max(0, min(row, len(self.names) - 1))

    def _move(self, row: int, onto: bool) -> None:
        self.row = row
        self._point(onto)
        self._draw_name(row)
        self._draw_arrows(onto)
        self.screen.send()


class Choice(Scene):
    """Just rows of things to do: a name, and what to call. It stays open unless that closes it."""

    def __init__(
        self,
        host: Host,
        title: str,
        rows: list[tuple[str, Callable[[], None]]],
        y: int = TOP + 3,
    ) -> None:
        super().__init__(host)
        self.title = title
        self.rows = rows
        self.menu = RowMenu(self.screen, [name for name, _ in rows], y=y)

    def draw(self) -> None:
        self.screen.heading(self.title)
        self.screen.buttons("Choose", "Back")
        self.menu.draw()

    def press(self, button: int) -> None:
        if button == A:
            self.rows[self.menu.row][1]()
        elif button in (B, START):
            self.close()
        else:
            self.menu.press(button)
