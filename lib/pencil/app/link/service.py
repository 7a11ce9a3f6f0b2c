"""Works the cable on every pass of the main loop, whatever scene is showing."""

from __future__ import annotations

import os

from pencil.badge import serial
from pencil.link.ring import DONE, IDLE, JOINING, STATE, Ring
from pencil.link.session import PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App
    from pencil.link.session import Session

_RESIDENT = (
    "pencil.app.link.service",
    "pencil.app.link",
    "pencil.badge.serial",
    "pencil.link.ring",
    "pencil.link.ring",
    "pencil.link.session",
    "pencil.link",
)
_LOOK = 100  # ms between looks at who is missing
_DOUBT = 3  # looks before saying so, since one spoiled roll is no lost cable


class Service:
    def __init__(self, app: App) -> None:
        self.app = app
        self.ring = Ring(os.urandom(3))
        self.session: Session | None = None
        self.closed_at = -1  # when the player went back to the menus
        self._port = serial.Port()
        self._relaying = False  # other badges have been seen that need this one to reach each other
        self._look_at = self._missed = 0
        app.service, app.resident = self, _RESIDENT

    def play(self, session: Session) -> None:
        self.session, self._missed = session, -2 * _DOUBT  # the others may be opening the game

    def tick(self, now: int) -> None:
        if data := self.ring.step(now, self._port.read()):
            self._port.write(data)
        if now >= self._look_at:
            self._look_at = now + _LOOK
            self._look(now)

    def _look(self, now: int) -> None:
        app, ring, session = self.app, self.ring, self.session
        self._relaying = len(ring.others) > 1 or (self._relaying and not ring.closed)
        if self.closed_at < 0:
            if session and not session.ended:
                session.saving = not app.store.trouble
                coming = any(entry[STATE] == JOINING for entry in ring.fellows())
                lost = session.absent() and not (coming and ring.closed)
                self._missed = self._missed + 1 if lost else min(self._missed + 1, 0)
                if self._missed == _DOUBT:
                    app.push("pencil.app.link.lost.Lost", session)
        elif session:
            session.saving = False
            if session.ended:
                self.session, self.closed_at = None, now
        elif now - self.closed_at > PATIENCE and not self._relaying:
            serial.release()
            app.service, app.resident = None, ()
            app.unload(list(_RESIDENT))

    def close(self) -> None:
        """A match that was not left stays in its save, and the others wait for this badge."""
        session, self.closed_at = self.session, self.app.now
        if self.ring.party and not (session and session.left_at >= 0):
            self.session = self.ring.party = None
            if self.ring.me[STATE] <= DONE:
                self.ring.enter(None, bytes(3), IDLE, 0)
