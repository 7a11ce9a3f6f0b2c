"""How marks look. Each has a sign and a word as well as a colour."""

from __future__ import annotations

from pencil.ui.theme import BROWN, GREEN, INK, RED, STAR, TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

LEAP = 10  # the moves that up and down skip in a review

# By mark.
SIGNS = ("", STAR, TICK, "?", "??", "=", "~")
WORDS = ("", "best", "good", "slip", "mistake", "even", "unknown")
INKS = (INK, GREEN, INK, BROWN, RED, INK, INK)

_PLAYED = b"..RRR...RHHHR.RHHRHHRRHRRRHRRHHRHHR.RHHHR...RRR.."
_BETTER = b"GGGYGGGGGGYGGGYYYYYYYGYYYYYGGGYYYGGGYYGYYGGYGGGYG"


def pin(screen: Screen, x: int, y: int, better: bool) -> None:
    """Around (x, y): a target for the move that was made, or a star for the better one."""
    screen.sprite(x - 3, y - 3, 7, _BETTER if better else _PLAYED)
