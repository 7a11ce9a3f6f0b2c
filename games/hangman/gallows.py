"""The gallows: thirteen pencil lines, 50 pixels wide and 48 high."""

from __future__ import annotations

from pencil.ui.theme import BROWN, PENCIL, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

FRAME, HEAD = 6, 7  # the first six lines are timber, and line 7, from 0, is a circle
# From x, y to x, y: ground, post, two struts, beam, brace; rope, head, body, arms and legs.
STROKES = (
    (0, 47, 49, 47), (11, 46, 11, 1), (2, 46, 11, 36), (20, 46, 11, 36), (10, 1, 39, 1),
    (11, 12, 22, 1), (36, 2, 36, 8), (36, 14, 36, 14), (36, 20, 36, 32), (36, 22, 29, 28),
    (36, 22, 43, 28), (36, 32, 30, 41), (36, 32, 42, 41),
)  # fmt: skip


def stroke(screen: Screen, x: int, y: int, line: int, quarters: int = 4, colour: int = 0) -> None:
    """One line, or its first few quarters while the pencil is still on it."""
    x1, y1, x2, y2 = STROKES[line]
    timber = line < FRAME
    colour = colour or (BROWN if timber else PENCIL)
    if line != HEAD:
        x2, y2 = x1 + (x2 - x1) * quarters // 4, y1 + (y2 - y1) * quarters // 4
        screen.line(x + x1, y + y1, x + x2, y + y2, colour, 1 + timber)
    elif quarters == 4:
        screen.circle(x + x1, y + y1, 5, colour)


def draw(screen: Screen, x: int, y: int, lines: int) -> None:
    """So many lines, over a faint sketch of the timber still to come."""
    for line in range(lines, FRAME):
        stroke(screen, x, y, line, colour=SEA)
    for line in range(lines):
        stroke(screen, x, y, line)
