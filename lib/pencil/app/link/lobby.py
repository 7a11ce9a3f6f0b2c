"""The way into linked play. It stays beneath a match, so it is kept small."""

from __future__ import annotations

import os

from pencil.app.link.service import Service
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import PERSON
from pencil.link.ring import Ring
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App
    from pencil.core.table import Table


class Lobby(Scene):
    """Opens the meeting place, or carries on with a saved `table`."""

    busy = True

    def __init__(self, app: App, table: Table | None = None) -> None:
        super().__init__(app)
        self._service = app.service if isinstance(app.service, Service) else Service(app)
        self._service.closed_at = -1
        self._table = table
        self._opened = False

    def draw(self) -> None:
        self.screen.heading("Link")
        self.screen.buttons()

    def tick(self) -> None:
        app, service = self.app, self._service
        last = service.session
        if last and self._opened:
            app.go("pencil.app.link.lobby.Lobby")  # which unloads the last game
        elif last and not last.ended:
            return  # it is still being left
        elif self._table:
            self._resume(self._table)
        else:
            # It is made here, to outlast the meeting while a game is being set up.
            lobby = service.ring.party or catalog.load("pencil.link.lobby").Lobby(
                service.ring, [(PERSON, app.store.get("name 1"))], os.urandom
            )
            service.session = None
            app.push("pencil.app.link.meeting.Meeting", service, lobby, last)
        self._opened, self._table = True, None

    def _resume(self, table: Table) -> None:
        app, service = self.app, self._service
        # With a new id, only a roll that has been round since now can count as up to date.
        service.ring = Ring(os.urandom(3))
        try:
            service.play(catalog.load("pencil.link.setup").resume(service.ring, table))
            app.push("pencil.app.play.Play", table)
        except Refused as reason:
            app.go()
            app.refuse(str(reason))
        app.unload(["pencil.link.setup"])
