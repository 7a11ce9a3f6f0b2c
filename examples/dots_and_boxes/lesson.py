"""How to play Dots and Boxes."""

from __future__ import annotations

from .art import sketch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _join(screen: Screen) -> None:
    sketch(screen, 44, 20, 12, "+-+.+.+ ....|.. +.+.+.+ ....... +.+-+.+", 15)


def _close(screen: Screen) -> None:
    sketch(screen, 44, 20, 12, "+-+.+-+ |2|.... +-+-+.+ ..|1|.. +.+-+.+", 25)


def _chain(screen: Screen) -> None:
    sketch(screen, 44, 32, 12, "+-+-+-+ |...... +-+-+-+", 7)


def _cross(screen: Screen) -> None:
    sketch(screen, 32, 32, 12, "+-+-+-+-+ |1|1|...| +-+-+-+-+", 17)


PAGES = (
    ("Join two dots", "Take turns to draw one line. The arrows move it, and B turns it.", _join),
    (
        "Close a box",
        "Draw a box's fourth side, and it is yours. Then you go again! The most boxes wins.",
        _close,
    ),
    (
        "Mind the chains",
        "A third side gives a box away. This one gives away a whole chain of three!",
        _chain,
    ),
    (
        "The double-cross",
        "Leave the last two boxes of a chain. Your rival gets them, but must open the next "
        "chain for you.",
        _cross,
    ),
)
