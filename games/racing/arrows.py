"""A move as a child reads it, in the race and in the coach's words alike."""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, read_line
from pencil.ui.theme import SIGN_DOWN, SIGN_LEFT, SIGN_RIGHT, SIGN_UP


def words(move: str) -> str:
    """How far across and how far down, each with an arrow. `SE2` and `2,2` read the same."""
    if "," in move:
        across, down = map(int, move.split(","))
    else:
        heading, length = read_line(move)
        across, down = ACROSS[heading] * length, DOWN[heading] * length
    sideways = f"{abs(across)}{SIGN_RIGHT if across > 0 else SIGN_LEFT}" if across else ""
    return sideways + (f"{abs(down)}{SIGN_DOWN if down > 0 else SIGN_UP}" if down else "")
