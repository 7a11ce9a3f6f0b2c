"""How to play Jotto, in pictures."""

from __future__ import annotations

from games.jotto.squares import draw_grid
from pencil.core.grid import Grid
from pencil.ui.board import Board
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, GREEN, PENCIL, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _board(screen: Screen) -> Board:
    return Board(screen, Grid(4, 4), 14, 22, 12)


def _hide(screen: Screen) -> None:
    draw_grid(_board(screen), "?" * 16, ("KBWEOSDMAHRUIGTC", "BIRD"))
    screen.text(115, 29, "Your word", PENCIL, AT_CENTRE)
    screen.text(115, 43, "BIRD", RED, AT_CENTRE, BIG)


def _call(screen: Screen) -> None:
    draw_grid(_board(screen), "???E??*?????????")
    screen.text(72, 24, "A4: E", PENCIL)
    screen.text(72, 34, "not in the word", PENCIL)
    screen.text(72, 49, "B3: Jotto!", RED)
    screen.text(72, 59, "it is in the word", RED)


def _guess(screen: Screen) -> None:
    draw_grid(_board(screen), "K?WEOS*MAH*U*?TC")
    screen.text(115, 24, "Letters left", PENCIL, AT_CENTRE)
    screen.text(115, 36, "B D G I R", BLUE, AT_CENTRE)
    screen.text(115, 52, "BIRD?", GREEN, AT_CENTRE, BIG)


PAGES = (
    (
        "Hide a word",
        "You each think of a word, and hide the letters of the alphabet in a grid.",
        _hide,
    ),
    (
        "Call a square",
        "You hear its letter. But if that letter is in their word, all you hear is Jotto!",
        _call,
    ),
    (
        "Guess the word",
        "The word is made of the letters left. A guess takes a turn, and the first right one wins.",
        _guess,
    ),
)
