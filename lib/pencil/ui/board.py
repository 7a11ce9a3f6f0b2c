"""A grid of squares on the screen, with its coordinates and a cursor."""

from __future__ import annotations

from pencil.ui.keys import step
from pencil.ui.theme import AT_CENTRE, GREY, INK, NORMAL, RULE, SILVER, SMALL, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.grid import Grid
    from pencil.ui.screen import Screen


class Board:
    """Lines are `cell` apart, from (x, y). Coordinates take 8 pixels to the left and 7 above."""

    def __init__(
        self, screen: Screen, grid: Grid, x: int, y: int, cell: int, ground: int = WHITE
    ) -> None:
        self.screen = screen
        self.grid = grid
        self.x, self.y, self.cell, self.ground = x, y, cell, ground
        self.at = 0  # the cursor's square

    def corner(self, square: int) -> tuple[int, int]:
        """The top left pixel inside a square, whose inside is `cell` - 1 each way."""
        columns, cell = self.grid.columns, self.cell
        return self.x + square % columns * cell + 1, self.y + square // columns * cell + 1

    def centre(self, square: int) -> tuple[int, int]:
        x, y = self.corner(square)
        return x + self.cell // 2 - 1, y + self.cell // 2 - 1

    def draw(self, coordinates: bool = True) -> None:
        screen, grid, cell = self.screen, self.grid, self.cell
        self.wipe(0, 0, grid.rows, grid.columns)
        if coordinates:
            size, high = (NORMAL, 7) if cell > 9 and grid.lettered_rows else (SMALL, 5)
            for i in range(grid.rows):
                name = chr(65 + i) if grid.lettered_rows else str(i + 1)
                y = self.y + i * cell + (cell + 1 - high) // 2
                screen.text(self.x - 4, y, name, GREY, AT_CENTRE, size)
            for i in range(grid.columns):
                name = str(i + 1) if grid.lettered_rows else chr(65 + i)
                x = self.x + i * cell + cell // 2
                if len(name) > 1 and cell < 10:  # a full-width 1 would run into its neighbour
                    screen.fill(x - 2, self.y - 6, 1, 5, GREY)
                    x, name = x + 1, name[1]
                screen.text(x, self.y - 6, name, GREY, AT_CENTRE, SMALL)

    def wipe(self, top: int, left: int, bottom: int, right: int) -> None:
        """Make a block of squares blank again, lines and all. `bottom` and `right` lie outside."""
        screen, cell, grid = self.screen, self.cell, self.grid
        x, y = self.x + left * cell, self.y + top * cell
        width, height = (right - left) * cell + 1, (bottom - top) * cell + 1
        screen.fill(x, y, width, height, self.ground)
        for row in range(top, bottom + 1):
            screen.fill(x, self.y + row * cell, width, 1, RULE if 0 < row < grid.rows else INK)
        inner = (top == 0) + (bottom == grid.rows)
        for column in range(left, right + 1):
            if 0 < column < grid.columns:
                screen.fill(self.x + column * cell, y + (top == 0), 1, height - inner, RULE)
            else:
                screen.fill(self.x + column * cell, y, 1, height, INK)

    def paint(self, square: int, colour: int = -1) -> None:
        """Fill the inside of a square, by default with the ground."""
        x, y = self.corner(square)
        self.screen.fill(x, y, self.cell - 1, self.cell - 1, self.ground if colour < 0 else colour)

    def go(self, square: int) -> None:
        self.at = square
        x, y = self.corner(square)
        self.screen.cursor(x - 1, y - 1, self.cell + 1, self.cell + 1)

    def press(self, button: int) -> None:
        """Follow the d-pad."""
        self.go(step(self.at, button, self.grid.rows, self.grid.columns))


# Draws a ship along a line of squares, in any of the eight directions.

_SUBMARINE = b"...DD.....D.....DDD...D###D.D#####D.DDDDD."


def draw_ship(board: Board, squares: bytes, colour: int = SILVER, deck: bool = True) -> None:
    """A hull with its bow at the last square and, with `deck`, a turret on each square."""
    screen, cell = board.screen, board.cell
    (x1, y1), (x2, y2) = board.centre(squares[0]), board.centre(squares[-1])
    if cell < 8:
        screen.line(x1, y1, x2, y2, colour, cell - 2)
        for square in squares if x1 == x2 or y1 == y2 else ():
            board.paint(square, colour)
        return
    if len(squares) == 1:
        screen.stamp(x1 - 3, y1 - 3, 7, _SUBMARINE, colour)
        return
    dx, dy = (x2 > x1) - (x2 < x1), (y2 > y1) - (y2 < y1)
    slanted = bool(dx and dy)
    reach, beam = (cell - 2) // 2, 3 if cell > 9 or slanted else 2
    # The hull is planks side by side, which stop shorter the further they lie from the keel. On
    # a diagonal they step by half a pixel each way, so as to leave no gaps.
    for inset, paint in ((0, INK), (1, colour)):
        for plank in range(inset - beam, beam + 1 - inset):
            ox, oy = (
                (-dy * (plank // 2), dx * ((plank + 1) // 2))
                if slanted
                else (-dy * plank, dx * plank)
            )
            out = abs(plank)
            stern = reach - inset - ((out + 1) // 2 if slanted else out + inset == beam)
            bow = reach - inset - (out if slanted else out + (out + inset > 2))
            screen.line(
                x1 + ox - dx * stern,
                y1 + oy - dy * stern,
                x2 + ox + dx * bow,
                y2 + oy + dy * bow,
                paint,
            )
    for i in range(len(squares) - 1 if deck else 0):
        x, y = x1 + dx * (i * cell + 2), y1 + dy * (i * cell + 2)
        if beam > 2 and not slanted:
            screen.fill(x - 1, y - 1, 3, 3, INK)
        screen.line(x, y, x + 3 * dx, y + 3 * dy, INK)
