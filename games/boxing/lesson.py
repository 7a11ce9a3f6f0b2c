"""How to play Boxing, in pictures."""

from __future__ import annotations

from games.boxing.ring import Ring
from games.boxing.rules import Boxer
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, GREY, PENCIL, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

_NUMBERS = b"\0\x0c\x07\x0f\x04\x09\x0d\x02\x0e\x01\x06\x0b\x03\x0a\x05\x08"


def _ring(screen: Screen, trail: tuple[int, ...], *caption: str) -> None:
    """The top three rows of a ring, with a caption beside them."""
    boxer, ring = Boxer(_NUMBERS, True), Ring(screen, 6, 16, 1, rows=3)
    for value in trail:
        boxer.punch(value)
    ring.draw_boxer(boxer, True)
    for i, line in enumerate(caption):
        screen.text(86, 30 + 10 * i, line, GREY)


def _fill(screen: Screen) -> None:
    _ring(screen, (), "From S you", "can reach", "12, 9 or 4.")


def _punch(screen: Screen) -> None:
    for y, lead, reply, said, colour in (
        (18, "9", "12", "Red's round", RED),
        (46, "9", "9", "Blue's round", BLUE),
    ):
        screen.text(16, y, lead, BLUE, AT_CENTRE, BIG)
        screen.text(38, y + 4, "then", GREY, AT_CENTRE)
        screen.text(64, y, reply, RED, AT_CENTRE, BIG)
        screen.text(86, y + 4, said, colour)
    screen.fill(6, 39, 148, 1, PENCIL)


def _again(screen: Screen) -> None:
    _ring(screen, (12, 13, 9, 12), "Back on 12!", "But not to 9", "or 13 from it.")


def _stuck(screen: Screen) -> None:
    _ring(screen, (12, 7, 15, 13, 2, 15), "Stuck on 15:", "all three of its", "lines are used.")


PAGES = (
    (
        "Fill your ring",
        "Put 1 to 15 in your ring in secret, with S in a corner. Then both rings are shown. "
        "Your pencil starts on S.",
        _fill,
    ),
    (
        "Punch with numbers",
        "The leader draws to a number next door, then the other does. Only a higher one beats it.",
        _punch,
    ),
    (
        "Each line only once",
        "You may visit a number again, but never along a line that is already drawn, "
        "and never back to S.",
        _again,
    ),
    (
        "Most rounds wins",
        "The bout ends when either of you is stuck, or at the agreed time. "
        "Ahead? Get stuck on purpose!",
        _stuck,
    ),
)
