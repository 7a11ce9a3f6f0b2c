"""Type a friend's match code, and face what they faced."""

from __future__ import annotations

from pencil.core import codes
from pencil.runtime import routes
from pencil.ui.entry import Entry
from pencil.ui.theme import AT_CENTRE, GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


class CodeEntry(Entry):
    def __init__(self, app: App) -> None:
        typed = app.store.get("code")
        super().__init__(app, "Match code", codes.LONGEST, print, typed, codes.LETTERS)
        self.app = app

    def draw(self) -> None:
        super().draw()
        self.screen.text(80, 20, "It is on a friend's result screen", GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        super().press(button)
        self.app.store.set("code", self.speller.word)

    def accept(self, text: str) -> None:
        codes.read(text)  # a slip of the finger is refused here, where it can be put right
        self.app.open(routes.MATCH_CODE, text)
