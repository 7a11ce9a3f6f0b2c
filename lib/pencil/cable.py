"""Works the cable on every pass of the main loop, whatever scene is showing."""

from __future__ import annotations

import os

from pencil.badge import serial
from pencil.core.table import PERSON
from pencil.link.ring import DONE, IDLE, JOINING, STATE, Ring
from pencil.link.session import PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.link.lobby import Lobby
    from pencil.link.session import Session
    from pencil.main import App

_LOOK = 100  # ms between looks at who is missing
_DOUBT = 3  # looks before saying so, since one spoiled roll is no lost cable


class Cable:
    def __init__(self, app: App) -> None:
        self.app = app
        self.ring = Ring(os.urandom(3))
        self.session: Session | None = None
        self.closed_at = -1  # when the player went back to the menus
        self.port = serial.Port(app.hardware.serial)
        self._relaying = False  # other badges have been seen that need this one to reach each other
        self._look_at = self._missed = 0
        self._hopeful = False  # the match could go on without those that are missing
        self._lobby: Lobby | None = None

    def lobby(self) -> Lobby:
        """This badge's part in finding a match. It lasts while a game is being set up."""
        from pencil.link.lobby import Lobby

        if not (self._lobby and self._lobby is self.ring.party):
            self._lobby = Lobby(self.ring, [(PERSON, self.app.store.get("name 1"))], os.urandom)
        return self._lobby

    def resume(self, table: Table) -> None:
        from pencil.link.setup import resume

        # With a new id, only a roll that has been round since now can count as up to date.
        self.ring = Ring(os.urandom(3))
        self.play(resume(self.ring, table))

    def play(self, session: Session) -> None:
        self.session, self._missed = session, -2 * _DOUBT  # the others may be opening the game
        self._lobby = None

    def waiting(self) -> bool:
        """Whether `tick` has something to do already."""
        return not self.ring.due or self.port.waiting()

    def tick(self, now: int) -> None:
        if self.session:
            self.session.crowded = self.app.scenes[-1].crowded
        if data := self.ring.step(now, self.port.read()):
            self.port.write(data)
        if now >= self._look_at:
            self._look_at = now + _LOOK
            self._look(now)

    def _look(self, now: int) -> None:
        app, ring, session = self.app, self.ring, self.session
        self._relaying = len(ring.others) > 1 or (self._relaying and not ring.closed)
        if self.closed_at < 0:
            if session and not session.ended and session.left_at < 0:
                session.saving = not app.store.trouble
                coming = any(entry[STATE] == JOINING for entry in ring.fellows())
                lost = bool(session.absent()) and not (coming and ring.closed)
                self._missed = self._missed + 1 if lost else min(self._missed + 1, 0)
                # It is said again when a choice comes up, in case it has been closed.
                hopeful, self._hopeful = self._hopeful, lost and session.can_go_on()
                if self._missed == _DOUBT or (self._missed > _DOUBT and self._hopeful > hopeful):
                    from pencil.match.lost import Lost

                    if not any(isinstance(scene, Lost) for scene in app.scenes):
                        app.push(Lost(app, session))
        elif session:
            session.saving = False
            if session.ended:
                self.session, self.closed_at = None, now
        elif now - self.closed_at > PATIENCE and not self._relaying:
            serial.release()
            app.cable = None

    def close(self) -> None:
        """A match that was not left stays in its save, and the others wait for this badge."""
        session, self.closed_at, self._lobby = self.session, self.app.now, None
        if self.ring.party and not (session and session.left_at >= 0):
            self.session = self.ring.party = None
            if self.ring.me[STATE] <= DONE:
                self.ring.enter(None, bytes(3), IDLE, 0)
