"""How to solve a fleet puzzle, in pictures."""

from __future__ import annotations

from pencil.club.puzzles.board import PuzzleBoard, draw_fleet
from pencil.club.puzzles.progress import Attempt
from pencil.club.puzzles.puzzle import EASY, Geometry, Puzzle
from pencil.ui.theme import GREY, SIGN_A, SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.screen import Screen


def _picture(rows: str, caption: str = "") -> Callable[[Screen], None]:
    """In `rows`, S is a shown piece, s a marked one and ? a hidden one; ~ is marked as water."""

    def draw(screen: Screen) -> None:
        geometry, text = Geometry(EASY, 5), rows.replace(" ", "")

        def mask(signs: str) -> int:
            return sum([1 << geometry.square(i // 5, i % 5) for i in range(25) if text[i] in signs])

        attempt = Attempt(Puzzle(geometry, 0, mask("Ss?"), mask("S")))
        attempt.mark(mask("Ss"), mask("~"))
        PuzzleBoard(screen, attempt, 12, 16, 9).draw()
        if caption:
            screen.prose(76, 20, 80, caption, GREY)
        else:
            draw_fleet(screen, 84, 24, (3, 2, 1, 1), [])

    return draw


PAGES = (
    (
        "Find the fleet",
        "These ships lie across or down. Each number says how many squares of its line are ship.",
        _picture("sss~s ~~~~~ s~~~~ s~~s~ ~~~~~"),
    ),
    (
        "Count",
        "A line that has its number is water everywhere else. A 0 is the best place to start!",
        _picture(
            "S??.? ~~~~~ ?.~.. ?.~?. ~~~~~", f"{SIGN_A} marks a ship. {SIGN_SELECT} marks water."
        ),
    ),
    (
        "Ships never touch",
        "Not even at a corner. You never need to guess: if you are stuck, ask for a hint.",
        _picture(
            "Ss?.? ~~~.. ?.~~~ ?.~S~ ..~~~", "Black pieces are given. Round sides face the water."
        ),
    ),
)
