"""Printable sheets. Each game's `paper.py` has `draw(page, players)`, and `RULES`, or
`rules(game)` if its options change them. A word game has `draw_list(booklet, game, words)` too.

A game draws in millimetres, from the top left of an area of WIDTH x HEIGHT that suits A4 and Letter
alike. The title goes above that area, and the rules below it.

A page draws through a `Pen`: `pdf.py` has the desktop's, and `web/guest/sheets.py` the site's. So
this module and the built-in games' `paper.py` keep to what `portable` may use.
"""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, Protocol

    from pencil.core.grid import Grid

    class Pen(Protocol):
        """Lengths are in millimetres, a text's size in points, and "" is no colour."""

        def new_page(self, booklet_title: str) -> None: ...
        def measure(self, text: str, size: float, bold: bool) -> float: ...
        def text(self, x: float, y: float, text: str, size: float, bold: bool) -> None: ...
        def line(self, x1: float, y1: float, x2: float, y2: float, stroke: str) -> None: ...
        def circle(self, x: float, y: float, radius: float, stroke: str, fill: str) -> None: ...
        def rect(self, x: float, y: float, w: float, h: float, stroke: str, fill: str) -> None: ...


WIDTH, HEIGHT = 180, 196
TITLE_HEIGHT, RULES_HEIGHT = 16, 44
INK, RULE, TINT, WHITE = "#22304a", "#8fb0d0", "#e9f0f7", "#ffffff"
_RULES_SIZE, _RULES_PITCH, _RULES_INDENT = 9.5, 4.23, 6


def line_width(colour: str) -> float:
    return 0.32 if colour == INK else 0.18


class Page:
    """One sheet. `y` grows downwards, and for text it is the baseline."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self.game: Any = None  # the match that it is for, with the options chosen

    def text(
        self, x: float, y: float, text: str, size: float = 9, bold: bool = False, align: float = 0
    ) -> float:
        """`align` is the share of the text that lies left of `x`. Returns where it ends."""
        width = self._pen.measure(text, size, bold)
        self._pen.text(x - width * align, y, text, size, bold)
        return x + width * (1 - align)

    def _wrap(self, text: str, width: float, size: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self._pen.measure(lines[-1] + " " + word, size, False) <= width:
                lines[-1] += " " + word
            else:
                lines.append(word)
        return lines

    def prose(self, x: float, y: float, width: float, text: str, size: float = 10) -> None:
        for row, line in enumerate(self._wrap(text, width, size)):
            self.text(x, y + row * size * 0.42, line, size)

    def heading(self, x: float, y: float, text: str) -> None:
        self.text(x, y, text, 11, bold=True)

    def blank(self, x: float, y: float, label: str, width: float) -> None:
        """A label, and a line to write on."""
        self.line(self.text(x, y, label) + 1.5, y + 0.5, x + width, y + 0.5, RULE)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = INK) -> None:
        self._pen.line(x1, y1, x2, y2, colour)

    def circle(
        self, x: float, y: float, radius: float, filled: bool = False, colour: str = INK
    ) -> None:
        self._pen.circle(x, y, radius, colour, colour if filled else "")

    def shade(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self._pen.rect(x, y, width, height, "", colour)

    def slab(self, x: float, y: float, width: float, height: float) -> None:
        """A rectangle of solid ink."""
        self._pen.rect(x, y, width, height, INK, INK)

    def boxes(
        self, x: float, y: float, rows: int, columns: int, cell: float, tinted: bool = False
    ) -> None:
        """Squared paper in a frame."""
        width, height = columns * cell, rows * cell
        if tinted:
            self.shade(x, y, width, height, TINT)
        for row in range(1, rows):
            self.line(x, y + row * cell, x + width, y + row * cell, RULE)
        for column in range(1, columns):
            self.line(x + column * cell, y, x + column * cell, y + height, RULE)
        self._pen.rect(x, y, width, height, INK, "")

    def grid(self, x: float, y: float, grid: Grid, cell: float, tinted: bool = False) -> None:
        """`boxes`, with the game's coordinates above them and to their left."""
        self.boxes(x, y, grid.rows, grid.columns, cell, tinted)
        self.coordinates(x, y, grid, cell)

    def coordinates(self, x: float, y: float, grid: Grid, cell: float) -> None:
        def label(index: int, lettered: bool) -> str:
            return chr(65 + index) if lettered else str(index + 1)

        for row in range(grid.rows):
            middle = y + (row + 0.5) * cell + 1.1
            self.text(x - 1.5, middle, label(row, grid.lettered_rows), align=1)
        for column in range(grid.columns):
            middle = x + (column + 0.5) * cell
            self.text(middle, y - 1.5, label(column, not grid.lettered_rows), align=0.5)

    def letters(self, x: float, y: float, letters: Sequence[str], pitch: float) -> None:
        """A row of letters or numbers to cross off, each centred in its `pitch`."""
        for i, letter in enumerate(letters):
            self.text(x + (i + 0.5) * pitch, y, letter, 11, align=0.5)

    def rules(self, rules: Sequence[str]) -> None:
        self.line(0, HEIGHT + 2, WIDTH, HEIGHT + 2)
        self.heading(0, HEIGHT + 7.5, "How to play")
        y = HEIGHT + 12.85
        for number, rule in enumerate(rules, 1):
            self.text(0, y, f"{number}.", _RULES_SIZE)
            for line in self._wrap(rule, WIDTH - _RULES_INDENT, _RULES_SIZE):
                self.text(_RULES_INDENT, y, line, _RULES_SIZE)
                y += _RULES_PITCH


class Booklet:
    def __init__(self, title: str, pen: Pen) -> None:
        self._title, self._pen = title, pen

    def page(self, title: str = "", named: bool = False) -> Page:
        """A new one. If it is `named`, it has a line for its player's name."""
        self._pen.new_page(self._title)
        page = Page(self._pen)
        page.text(0, -7, title or self._title, 24, bold=True)
        if named:
            page.blank(WIDTH - 70, -7, "Name", 70)
        page.line(0, -3.5, WIDTH, -3.5)
        return page


def draw_sheets(
    pen: Pen, name: str, sheet: Any, players: int, options: dict[str, str], words: Mapping[str, str]
) -> None:
    """A page for each player who has a secret, or else one to share. `sheet` is its `paper.py`."""
    booklet, rules = Booklet(catalog.title(name), pen), catalog.rules(name)
    game = rules(players, rules.resolve(dict(options), False, Rng(0)))
    if words:
        sheet.draw_list(booklet, game, words)
        return
    own_sheets = len(game.keepers) > 1
    for _ in range(players if own_sheets else 1):
        page = booklet.page(named=own_sheets)
        page.game = game
        if "track" in options:
            sheet.draw_track(page, game)
        else:
            sheet.draw(page, players)
        page.rules(sheet.rules(game) if hasattr(sheet, "rules") else sheet.RULES)
