"""Noughts and crosses on the home menu."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, BIG, BLUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Get three\nin a row."
ICON = (b"..K...K.." * 2 + b"KKKKKKKKK" + b"..K...K..") * 2 + b"..K...K.."


def preview(screen: Screen, x: int, y: int) -> None:
    screen.text(x + 32, y + 21, "XOX", BLUE, AT_CENTRE, BIG)
