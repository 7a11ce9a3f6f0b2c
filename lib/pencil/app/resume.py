"""Brings back a game's unfinished match."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App


class Resume(Scene):
    busy = True

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name

    def draw(self) -> None:
        self.screen.heading("Finding your place...")
        self.screen.buttons()

    def tick(self) -> None:
        app = self.app
        try:
            table = app.store.resume(self._name)
        except Refused as refusal:
            reason = str(refusal).rstrip(".")
            app.go()
            app.ask("Cannot continue", reason[:1].upper() + reason[1:] + ".")
        else:
            app.swap(
                "pencil.app.link.lobby.Lobby" if table.link_state else "pencil.app.play.Play", table
            )
