"""Draws a ship along a line of squares, in any of the eight directions."""

from __future__ import annotations

from pencil.ui.theme import INK, SILVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.board import Board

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
