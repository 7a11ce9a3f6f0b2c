"""How the set-up shows a match of Salvo, which has no options."""

from __future__ import annotations

from pencil.ui.theme import INK, SEA, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def picture(screen: Screen, x: int, y: int, options: dict[str, str], players: int) -> None:
    """One sea, with a ship of each player's in it."""
    screen.box(x + 7, y, 32, 32, INK, SEA)
    for seat in range(players):
        left, top = x + 11 + seat % 2 * 14, y + 4 + seat * 3 % 8 * 3
        screen.line(left, top, left + 9, top + seat % 3 * 2, SEAT_COLOURS[seat], 3)
