"""The marks that shots leave on a sea, in play and in the lesson."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, BLUE, ORANGE, RED, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.ui.board import Board

_WAVES = b".##....#..#..#....##..##....#..#..#....##."
_BLAST = b"R..R..R.ROOOR..OYYYO.ROYHYOR.OYYYO..ROOOR.R..R..R"


def water(board: Board, square: int) -> None:
    x, y = board.centre(square)
    if board.cell < 8:
        board.screen.fill(x, y, board.cell - 3, board.cell - 3, BLUE)
    else:
        board.screen.stamp(x - 3, y - 3, 7, _WAVES, BLUE)


def hit(board: Board, square: int, name: str = "") -> None:
    """A blast, or on a blank sheet the letter of the class that was hit."""
    screen, (x, y) = board.screen, board.centre(square)
    if board.cell < 8:
        board.paint(square, RED)
        screen.sprite(x - 1, y - 1, 3, b"Y.Y.Y.Y.Y")
    elif not name:
        screen.sprite(x - 3, y - 3, 7, _BLAST)
    else:
        board.paint(square, RED)
        letter = "A" if name == "carrier" else name[0].upper()  # C is for a cruiser
        screen.text(x, y - 3, letter, WHITE, AT_CENTRE)


def strike(board: Board, square: int, is_hit: bool) -> Iterator[int]:
    """Rings that spread within a square, and leave it to be drawn afresh."""
    x, y = board.centre(square)
    for radius in range(board.cell // 2):
        if is_hit:
            board.screen.disc(x, y, radius, ORANGE if radius & 1 else YELLOW)
        else:
            board.paint(square)
            board.screen.circle(x, y, radius, BLUE)
        yield 50
