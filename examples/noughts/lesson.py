"""How to play noughts and crosses."""

from __future__ import annotations

from pencil.ui.theme import AT_CENTRE, BIG, BLUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _row(screen: Screen) -> None:
    screen.text(80, 36, "X X X", BLUE, AT_CENTRE, BIG)


PAGES = (("Three in a row", "Take turns to mark a square. A line of three wins.", _row),)
