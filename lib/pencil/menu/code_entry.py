"""Type a friend's match code, and face what they faced."""

from __future__ import annotations

from pencil.core import codes
from pencil.core.game import Refused
from pencil.match import start as dealing
from pencil.menu.setup import seat_names
from pencil.ui.entry import Entry
from pencil.ui.theme import AT_CENTRE, GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App


class CodeEntry(Entry):
    def __init__(self, app: App) -> None:
        typed = app.store.get("code")
        super().__init__(app, "Match code", codes.LONGEST, print, typed, codes.LETTERS)

    def draw(self) -> None:
        super().draw()
        self.screen.text(80, 20, "It is on a friend's result screen", GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        super().press(button)
        self.app.store.set("code", self.speller.word)

    def accept(self, text: str) -> None:
        codes.read(text)  # a slip of the finger is refused here, where it can be put right
        self.app.visit(__name__, text)


def begin(app: App, text: str) -> None:
    """Play what a code stands for. Finding a list takes the room that the menus had."""
    try:
        name, kinds, chosen, seed = codes.read(text)
        if codes.find_list(name, chosen):
            app.visit("pencil.club.practice", "", "", (chosen, seed))
            return
    except Refused as reason:
        app.home("", "Cannot start", str(reason))
        return

    def deal() -> Table:
        table = dealing.deal(app, name, kinds, seat_names(app.store, kinds), chosen, seed)
        app.store.set("code", "")
        return table

    app.replacing(name, "Start", lambda: app.begin(name, deal))
