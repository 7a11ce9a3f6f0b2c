"""The pen with which `paper.py` draws a PDF."""

import io

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from pencil.text import latin
from pencilbadge.paper import HEIGHT, INK, RULES_HEIGHT, TITLE_HEIGHT, WIDTH, line_width

PAPERS = {"a4": A4, "letter": LETTER}
_FONTS = ("Helvetica", "Helvetica-Bold")


def _printable(text: str) -> str:
    """The fonts that every PDF reader has know Western letters alone; others lose their accents."""
    return "".join(c if c.encode("cp1252", "ignore") else latin.plain(c) for c in text)


class PdfPen:
    def __init__(self, paper: str) -> None:
        width, height = PAPERS[paper]
        self._out = io.BytesIO()
        self._canvas = Canvas(self._out, (width, height), invariant=True)
        self._canvas.setAuthor("Pencilbadge")
        self._left = (width - WIDTH * mm) / 2
        self._top = (height + (HEIGHT + RULES_HEIGHT - TITLE_HEIGHT) * mm) / 2
        self._begun = False

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * mm, self._top - y * mm

    def _dip(self, stroke: str, fill: str) -> tuple[bool, bool]:
        """Returns whether there is a stroke, and whether there is a fill."""
        if stroke:
            self._canvas.setStrokeColor(stroke)
            self._canvas.setLineWidth(line_width(stroke) * mm)
        if fill:
            self._canvas.setFillColor(fill)
        return bool(stroke), bool(fill)

    def new_page(self, booklet_title: str) -> None:
        if self._begun:
            self._canvas.showPage()
        self._begun = True
        self._canvas.setTitle(f"{booklet_title} sheets")

    def measure(self, text: str, size: float, bold: bool) -> float:
        return float(self._canvas.stringWidth(_printable(text), _FONTS[bold], size) / mm)

    def text(self, x: float, y: float, text: str, size: float, bold: bool) -> None:
        self._dip("", INK)
        self._canvas.setFont(_FONTS[bold], size)
        self._canvas.drawString(*self._at(x, y), _printable(text))

    def line(self, x1: float, y1: float, x2: float, y2: float, stroke: str) -> None:
        self._dip(stroke, "")
        self._canvas.line(*self._at(x1, y1), *self._at(x2, y2))

    def circle(self, x: float, y: float, radius: float, stroke: str, fill: str) -> None:
        self._canvas.circle(*self._at(x, y), radius * mm, *self._dip(stroke, fill))

    def rect(self, x: float, y: float, w: float, h: float, stroke: str, fill: str) -> None:
        self._canvas.rect(*self._at(x, y + h), w * mm, h * mm, *self._dip(stroke, fill))

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._out.getvalue()
