"""How to play Salvo, in pictures."""

from __future__ import annotations

from games.salvo import drawing
from games.salvo.rules import LENGTHS, NAMES
from pencil.core.grid import Grid
from pencil.ui.board import Board, draw_ship
from pencil.ui.theme import BLUE, GREEN, ORANGE, RED, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

_FLEET = (b"\x06", b"\x1b\x22", b"\x1c\x1d\x1e", b"\x00\x08\x10\x18")


def _sea(screen: Screen, fleet: tuple[bytes, ...] = _FLEET) -> Board:
    board = Board(screen, Grid(5, 7, lettered_rows=False), 12, 23, 9, SEA)
    board.draw()
    for ship in fleet:
        draw_ship(board, ship)
    return board


def _hide(screen: Screen) -> None:
    _sea(screen)
    for length in LENGTHS:
        screen.text(84, 14 + 11 * length, f"{length} {NAMES[length - 1]}")


def _fire(screen: Screen) -> None:
    board = _sea(screen)
    drawing.mark(board, 4, drawing.AIMED)
    drawing.mark(board, 19, drawing.AIMED)
    drawing.mark(board, 29, drawing.AIMED_AT_SELF)
    screen.text(84, 27, "Robot:", RED)
    screen.text(84, 37, "cruiser hit")
    screen.text(84, 50, "You:", BLUE)
    screen.text(84, 60, "destroyer hit")


def _tally(screen: Screen) -> None:
    board = _sea(screen, ())
    for square in (4, 19, 29):
        drawing.mark(board, square, drawing.LIT, 1)
    for square in (9, 21, 33):
        drawing.mark(board, square, drawing.SPENT, 2)
    screen.text(90, 23, "Robot", RED)
    for length in LENGTHS:
        drawing.draw_row(screen, 90, 34, length, b"\1" if length == 2 else b"")
    drawing.point(screen, 90, 34, 2, 0)


def _share(screen: Screen) -> None:
    board = _sea(screen, (b"\x06", b"\x0f\x10\x11\x12"))
    draw_ship(board, b"\x09\x11\x19", ORANGE)
    board.go(17)
    screen.text(84, 27, "Shoot it last,")
    screen.text(84, 37, "but keep one")
    screen.text(84, 47, "more square")
    screen.text(84, 57, "to win!", GREEN)


PAGES = (
    (
        "Hide four ships",
        "They go across, down or slantwise, and may touch. The last fleet afloat wins.",
        _hide,
    ),
    (
        "Fire three shots",
        "A salvo strikes every player, even you! Each says which ships were hit, but not where.",
        _fire,
    ),
    (
        "Read the tally",
        "Salvo 1 hit a cruiser. Its other half is next to a 1! Pick a box to light up its salvo.",
        _tally,
    ),
    (
        "Beware of a tie",
        "Your ship may share a square with theirs. If one salvo sinks both fleets, it is a tie.",
        _share,
    ),
)
