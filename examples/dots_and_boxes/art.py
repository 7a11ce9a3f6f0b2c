"""How dots, lines and boxes look: in a match, on the cover and in the lesson."""

from __future__ import annotations

from pencil.ui.theme import INK, PINK, RULE, SEA, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def token(screen: Screen, x: int, y: int, radius: int, seat: int) -> None:
    """A seat's mark, which has a shape as well as a colour."""
    colour = SEAT_COLOURS[seat - 1]
    if seat == 1:
        screen.disc(x, y, radius, colour)
    else:
        for slant in (radius - 1, 1 - radius):
            screen.line(x - radius + 1, y - slant, x + radius - 1, y + slant, colour, 3)


class Page:
    """Cells, numbered as in the rules. The first dot is at x, y, and a box is 2 * `half` wide."""

    def __init__(self, screen: Screen, span: int, x: int, y: int, half: int) -> None:
        self.screen, self.span, self.x, self.y, self.half = screen, span, x, y, half

    def centre(self, cell: int) -> tuple[int, int]:
        return self.x + cell % self.span * self.half, self.y + cell // self.span * self.half

    def area(self, line: int, reach: int) -> tuple[int, int, int, int]:
        """The rectangle between a line's dots, `reach` to each side of it."""
        x, y = self.centre(line)
        across, down = (reach, self.half - 3) if line // self.span % 2 else (self.half - 3, reach)
        return x - across, y - down, 2 * across + 1, 2 * down + 1

    def line(self, line: int, colour: int) -> None:
        """Draw a line. In `WHITE` it is rubbed out, and leaves a faint guide."""
        self.screen.fill(*self.area(line, 1), colour)
        if colour == WHITE:
            self.screen.fill(*self.area(line, 0), RULE)

    def box(self, box: int, seat: int) -> None:
        x, y = self.centre(box)
        inner = self.half - 3
        self.screen.fill(x - inner, y - inner, 2 * inner + 1, 2 * inner + 1, (SEA, PINK)[seat - 1])
        token(self.screen, x, y, self.half * 2 // 5, seat)

    def draw(self, owners: bytes | bytearray) -> None:
        right, bottom = self.centre(len(owners) - 1)
        self.screen.fill(self.x - 4, self.y - 4, right - self.x + 9, bottom - self.y + 9, WHITE)
        for cell, seat in enumerate(owners):
            if cell % 2:
                self.line(cell, INK if seat else WHITE)
            elif seat:
                self.box(cell, seat)
            elif not cell // self.span % 2:
                x, y = self.centre(cell)
                self.screen.disc(x, y, 2, INK)


def sketch(screen: Screen, x: int, y: int, half: int, picture: str, newest: int = 0) -> None:
    """Draw rows such as "+-+ |2| +.+": a dot, a line, seat 2's box, and `.` for nothing."""
    rows = picture.split()
    page = Page(screen, len(rows[0]), x, y, half)
    page.draw(bytes(2 if sign == "2" else 1 if sign in "1-|" else 0 for sign in "".join(rows)))
    if newest:
        page.line(newest, SEAT_COLOURS[0])
