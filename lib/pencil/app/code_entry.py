"""Type a friend's match code, and face what they faced."""

from __future__ import annotations

from pencil.app import seating
from pencil.app.entry import Entry
from pencil.core import codes
from pencil.ui.theme import AT_CENTRE, GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App


class CodeEntry(Entry):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Match code", codes.LONGEST, print, "", codes.LETTERS)

    def draw(self) -> None:
        super().draw()
        self.screen.text(80, 20, "It is on a friend's result screen", GREY, AT_CENTRE)

    def accept(self, text: str) -> None:
        app = self.app
        name, kinds, chosen, seed = codes.read(text)
        table = seating.deal(app, name, kinds, seating.seat_names(app.store, kinds), chosen, seed)
        seating.replacing(app, name, "Start", lambda: app.swap("pencil.app.play.Play", table))
