"""Dots and Boxes on the home menu."""

from __future__ import annotations

from .art import sketch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

BLURB = "Join the dots.\nClose a box\nto win it."
ICON = (
    b"DD.....DD"
    b"DDDDDDDDD"
    b".D.....D."
    b".D.UUU.D."
    b".D.UUU.D."
    b".D.UUU.D."
    b".D.....D."
    b"DDDDDDDDD"
    b"DD.....DD"
)  # fmt: skip


def preview(screen: Screen, x: int, y: int) -> None:
    sketch(screen, x + 10, y + 6, 11, "+-+.+ |1|.. +-+-+ ..|2| +.+-+")
