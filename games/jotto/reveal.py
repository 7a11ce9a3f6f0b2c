"""The end of a match of Jotto, and its review: both grids with their secrets."""

from __future__ import annotations

from games.jotto.squares import draw_grid, draw_square
from pencil.ui.board import Board
from pencil.ui.theme import AT_CENTRE, RED, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.jotto.screen import View


def _board(view: View, seat: int) -> Board:
    grid = view.game.grid
    return Board(view.screen, grid, 80 * seat - 38 - 6 * grid.columns, 30, 12)


def draw(view: View) -> None:
    screen = view.screen
    for seat in (1, 2):
        middle, secret = 80 * seat - 38, view.secrets[seat - 1]
        screen.text(middle, 14, view.who(seat), SEAT_COLOURS[seat - 1], AT_CENTRE)
        draw_grid(_board(view, seat), view.game.sheets[seat - 1], secret)
        screen.text(middle, 106, secret[1] if secret else "?", RED, AT_CENTRE)


def draw_call(view: View, owner: int, square: int) -> None:
    mark = view.game.sheets[owner - 1][square]
    draw_square(_board(view, owner), square, mark, view.secrets[owner - 1])


def summary(view: View) -> str:
    lines = [f"{view.whose(i + 1)} word: {s[1]}" for i, s in enumerate(view.secrets) if s]
    if view.game.finder:
        lines.append(f"Found on turn {(view.game.turns + 1) // 2}")
    return "\n".join(lines)
