"""The points on the screen, and the line between them."""

from __future__ import annotations

from pencil.ui.board import Board
from pencil.ui.theme import INK, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.linedrawing.rules import Stroke
    from pencil.ui.screen import Screen

# How a point may look, 7 pixels each way. All have one outline, so each covers any other.
FREE = b"..HHH...HHHHH.HHMMMHHHHMMMHHHHMMMHH.HHHHH...HHH.."
OPEN = b"..GGG...GYYYG.GYYYYYGGYYYYYGGYYYYYG.GYYYG...GGG.."
USED = b"..KKK...KKKKK.KKKKKKKKKKKKKKKKKKKKK.KKKKK...KKK.."
END = b"..KKK...KKKKK.KKHHHKKKKHHHKKKKHHHKK.KKKKK...KKK.."
STUCK = b"..RRR...RRRRR.RRHRHRRRRRHRRRRRHRHRR.RRRRR...RRR.."


def pencil_line(screen: Screen, x: int, y: int, dx: int, dy: int, seat: int) -> None:
    """Seat 1 draws a solid line, and seat 2 a hollow one."""
    screen.line(x, y, x + dx, y + dy, SEAT_COLOURS[seat - 1], 3)
    if seat == 2:
        screen.line(x, y, x + dx, y + dy, WHITE)


class Points(Board):
    """A board with a point in the middle of each square, and no ruled lines."""

    def wipe(self, top: int, left: int, bottom: int, right: int) -> None:
        """Blank the whole sheet; a part of it is never wiped alone."""
        cell = self.cell
        self.screen.box(self.x, self.y, right * cell + 1, bottom * cell + 1, INK, WHITE)

    def centre(self, square: int) -> tuple[int, int]:
        cell, columns = self.cell, self.grid.columns
        return (
            self.x + square % columns * cell + cell // 2,
            self.y + square // columns * cell + cell // 2,
        )

    def go(self, square: int) -> None:
        self.at = square
        x, y = self.centre(square)
        self.screen.cursor(x - 6, y - 6, 13, 13)

    def point(self, point: int, look: bytes) -> None:
        x, y = self.centre(point)
        self.screen.sprite(x - 3, y - 3, 7, look)

    def stroke(self, stroke: Stroke, seat: int, quarters: int = 4) -> None:
        """Draw so much of a stroke. Its points must be drawn afterwards."""
        (x, y), (to_x, to_y) = self.centre(stroke[0]), self.centre(stroke[1])
        dx, dy = (to_x - x) // 4 * quarters, (to_y - y) // 4 * quarters
        pencil_line(self.screen, x, y, dx, dy, seat)

    def thread(self, stroke: Stroke, colour: int) -> None:
        """A thin line that stops short of its points, and so can be rubbed out in white."""
        (x, y), (to_x, to_y) = self.centre(stroke[0]), self.centre(stroke[1])
        dx, dy = 4 * (to_x - x) // self.cell, 4 * (to_y - y) // self.cell
        self.screen.line(x + dx, y + dy, to_x - dx, to_y - dy, colour)
