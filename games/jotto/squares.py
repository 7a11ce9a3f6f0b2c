"""Draws what is known of a Jotto grid."""

from __future__ import annotations

from games.jotto.rules import EMPTY, JOTTO, UNCALLED
from pencil.ui.theme import AT_CENTRE, INK, PENCIL, RED, SILVER, STAR, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.jotto.rules import Secret
    from pencil.ui.board import Board


def draw_square(board: Board, square: int, mark: str, secret: Secret | None = None) -> None:
    """A called square is shaded. With the `secret`, its letters show, the word's underlined."""
    (x, y), screen = board.centre(square), board.screen
    board.paint(square, WHITE if mark == UNCALLED else YELLOW if mark == JOTTO else SILVER)
    if not secret:
        if mark == JOTTO:
            screen.text(x, y - 3, STAR, RED, AT_CENTRE)
        elif mark != UNCALLED:
            screen.text(x, y - 3, mark, PENCIL, AT_CENTRE)
        return
    letter = secret[0][square]
    ours = letter != EMPTY and letter in secret[1]
    screen.text(x, y - 4, letter, RED if ours else INK, AT_CENTRE)
    if ours:
        screen.fill(x - 3, y + 4, 7, 1, RED)
    if mark != UNCALLED:
        left, top = board.corner(square)
        screen.fill(left, top, 2, 2, PENCIL)


def draw_grid(board: Board, sheet: str, secret: Secret | None = None) -> None:
    board.draw()
    for square, mark in enumerate(sheet):
        if secret or mark != UNCALLED:
            draw_square(board, square, mark, secret)
