"""Printable sheets. Each game's `paper.py` has `draw(page, players)`, and `RULES`, or
`rules(game)` if its options change them. A word game has `draw_list(booklet, game, words)` too.

A game draws in millimetres, from the top left of an area of WIDTH x HEIGHT that suits A4 and Letter
alike. The title goes above that area, and the rules below it.
"""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from pencil.core import catalog
from pencil.core.grid import Grid
from pencil.core.rng import Rng
from pencil.text import latin
from pencilbadge.games import desktop_part

PAPERS = {"a4": A4, "letter": LETTER}
WIDTH, HEIGHT = 180, 196
INK, RULE, TINT = HexColor(0x22304A), HexColor(0x8FB0D0), HexColor(0xE9F0F7)

_TITLE_HEIGHT, _RULES_HEIGHT = 16, 44
_RULES_STYLE = ParagraphStyle("rules", fontSize=9.5, leading=12, leftIndent=6 * mm, textColor=INK)


class Page:
    """One sheet. `y` grows downwards, and for text it is the baseline."""

    def __init__(self, canvas: Canvas, paper: tuple[float, float]) -> None:
        self._canvas = canvas
        self.game: Any = None  # the match that it is for, with the options chosen
        self._left = (paper[0] - WIDTH * mm) / 2
        self._top = (paper[1] + (HEIGHT + _RULES_HEIGHT - _TITLE_HEIGHT) * mm) / 2

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * mm, self._top - y * mm

    def _pen(self, colour: Color) -> None:
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(0.9 if colour == INK else 0.5)

    def text(
        self, x: float, y: float, text: str, size: float = 9, bold: bool = False, align: float = 0
    ) -> float:
        """`align` is the share of the text that lies left of `x`. Returns where it ends."""
        font, text = "Helvetica-Bold" if bold else "Helvetica", _printable(text)
        width = self._canvas.stringWidth(text, font, size) / mm
        self._canvas.setFont(font, size)
        self._canvas.setFillColor(INK)
        self._canvas.drawString(*self._at(x - width * align, y), text)
        return x + width * (1 - align)

    def prose(self, x: float, y: float, width: float, text: str, size: float = 10) -> None:
        for row, line in enumerate(simpleSplit(_printable(text), "Helvetica", size, width * mm)):
            self.text(x, y + row * size * 0.42, line, size)

    def heading(self, x: float, y: float, text: str) -> None:
        self.text(x, y, text, 11, bold=True)

    def blank(self, x: float, y: float, label: str, width: float) -> None:
        """A label, and a line to write on."""
        self.line(self.text(x, y, label) + 1.5, y + 0.5, x + width, y + 0.5, RULE)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: Color = INK) -> None:
        self._pen(colour)
        self._canvas.line(*self._at(x1, y1), *self._at(x2, y2))

    def circle(
        self, x: float, y: float, radius: float, filled: bool = False, colour: Color = INK
    ) -> None:
        self._pen(colour)
        self._canvas.setFillColor(colour)
        self._canvas.circle(*self._at(x, y), radius * mm, fill=filled)

    def shade(self, x: float, y: float, width: float, height: float, colour: Color) -> None:
        self._canvas.setFillColor(colour)
        self._canvas.rect(*self._at(x, y + height), width * mm, height * mm, stroke=0, fill=1)

    def slab(self, x: float, y: float, width: float, height: float) -> None:
        """A rectangle of solid ink."""
        self._pen(INK)
        self._canvas.setFillColor(INK)
        self._canvas.rect(*self._at(x, y + height), width * mm, height * mm, fill=1)

    def boxes(
        self, x: float, y: float, rows: int, columns: int, cell: float, tinted: bool = False
    ) -> None:
        """Squared paper in a frame."""
        right, bottom = x + columns * cell, y + rows * cell
        frame = (*self._at(x, bottom), columns * cell * mm, rows * cell * mm)
        if tinted:
            self._canvas.setFillColor(TINT)
            self._canvas.rect(*frame, stroke=0, fill=1)
        for row in range(1, rows):
            self.line(x, y + row * cell, right, y + row * cell, RULE)
        for column in range(1, columns):
            self.line(x + column * cell, y, x + column * cell, bottom, RULE)
        self._pen(INK)
        self._canvas.rect(*frame)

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
        y: float = HEIGHT + 9.5
        for number, rule in enumerate(rules, 1):
            paragraph = Paragraph(rule, _RULES_STYLE, bulletText=f"{number}.")
            y += paragraph.wrapOn(self._canvas, WIDTH * mm, _RULES_HEIGHT * mm)[1] / mm
            paragraph.drawOn(self._canvas, *self._at(0, y))


def _printable(text: str) -> str:
    """The fonts that every PDF reader has know Western letters alone; others lose their accents."""
    return "".join(c if c.encode("cp1252", "ignore") else latin.plain(c) for c in text)


class Booklet:
    def __init__(self, title: str, paper: str) -> None:
        self._out, self._paper, self._title = io.BytesIO(), PAPERS[paper], title
        self._canvas = Canvas(self._out, self._paper, invariant=True)
        self._canvas.setTitle(f"{title} sheets")
        self._canvas.setAuthor("Pencilbadge")
        self._begun = False

    def page(self, title: str = "", named: bool = False) -> Page:
        """A new one. If it is `named`, it has a line for its player's name."""
        if self._begun:
            self._canvas.showPage()
        self._begun, page = True, Page(self._canvas, self._paper)
        page.text(0, -7, title or self._title, 24, bold=True)
        if named:
            page.blank(WIDTH - 70, -7, "Name", 70)
        page.line(0, -3.5, WIDTH, -3.5)
        return page

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._out.getvalue()


def sheets(
    name: str,
    players: int,
    paper: str,
    options: dict[str, str] | None = None,
    words: dict[str, str] | None = None,
) -> bytes:
    """A PDF with a page for each player who has a secret to keep, or else one page to share."""
    sheet, booklet = desktop_part(name, "paper"), Booklet(catalog.title(name), paper)
    rules, options = catalog.rules(name), options or {}
    game = rules(players, rules.resolve(dict(options), False, Rng(0)))
    told = sheet.rules(game) if hasattr(sheet, "rules") else sheet.RULES
    if words:
        sheet.draw_list(booklet, game, words)
        return booklet.pdf()
    own_sheets = len(game.keepers) > 1
    for _ in range(players if own_sheets else 1):
        page = booklet.page(named=own_sheets)
        page.game = game
        if "track" in options:
            sheet.draw_track(page, game)
        else:
            sheet.draw(page, players)
        page.rules(told)
    return booklet.pdf()
