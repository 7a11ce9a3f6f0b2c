"""How to play Battleships, in pictures."""

from __future__ import annotations

from games.battleships.marks import hit, water
from pencil.core.grid import Grid
from pencil.ui.board import Board, draw_ship
from pencil.ui.theme import BLUE, CROSS, GREEN, GREY, PINK, RED, RULE, SEA, TICK, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _sea(screen: Screen, ground: int) -> Board:
    board = Board(screen, Grid(5, 7), 12, 21, 10, ground)
    board.draw()
    return board


def _hide(screen: Screen) -> None:
    board = _sea(screen, SEA)
    for ship in ((0, 1, 2, 3), (5,), (14, 21, 28)):
        draw_ship(board, bytes(ship))
    for pair in ((24, 25), (33, 34)):
        draw_ship(board, bytes(pair), PINK)
    screen.text(90, 23, TICK + " apart", GREEN)
    screen.text(90, 60, CROSS + " touching", RED)


def _fire(screen: Screen) -> None:
    board = _sea(screen, WHITE)
    water(board, 5)
    hit(board, 17, "cruiser")
    board.go(18)
    screen.text(90, 23, "A6: water", BLUE)
    screen.text(90, 43, "C4: hit,", RED)
    screen.text(90, 53, "a Cruiser!", RED)


def _think(screen: Screen) -> None:
    board = _sea(screen, WHITE)
    draw_ship(board, bytes((16, 17, 18)), PINK)
    for square in (8, 9, 10, 11, 12, 15, 19, 22, 23, 24, 25, 26):
        x, y = board.centre(square)
        screen.fill(x, y, 2, 2, RULE)
    screen.text(90, 33, "Sunk!", RED)
    screen.text(90, 48, "Dots must", GREY)
    screen.text(90, 58, "be water", GREY)


PAGES = (
    (
        "Hide your fleet",
        "Put your ships on your sea. They must not touch, not even at a corner.",
        _hide,
    ),
    (
        "Take turns to fire",
        "Pick a square of the other sea. You hear if it was water, or what kind of ship you hit.",
        _fire,
    ),
    (
        "Sink them all",
        "Hit every square of every ship before they find yours, and you win.",
        _think,
    ),
)
