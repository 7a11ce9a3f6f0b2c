"""Works the cable on every pass of the main loop, whatever scene is showing."""

from __future__ import annotations

import os

from pencil.badge import serial
from pencil.core.table import PERSON
from pencil.link.ring import DONE, IDLE, JOINING, STATE, Ring
from pencil.link.session import PATIENCE, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.link.lobby import Lobby
    from pencil.runtime.app import App

_LOOK = 100  # ms between looks at who is missing
_DOUBT = 3  # looks before saying so, if something is heard: one spoiled roll is no lost cable
_OPENING = 1900  # ms for which a badge may be silent while it opens a new match


class Cable:
    def __init__(self, app: App) -> None:
        self.app = app
        self.ring = Ring(os.urandom(3))
        self.session: Session | None = None
        self.closed_at = -1  # when the player went back to the menus
        self.port = serial.Port(app.hardware.serial)
        self._relaying = False  # other badges have been seen that need this one to reach each other
        self._look_at = self._missed = self._patient_until = 0
        self._told: tuple[bool, ...] = ()  # how things stood when the player was last told
        self._over = False  # whether the match was over at the last look
        self._lobby: Lobby | None = None

    def lobby(self) -> Lobby:
        """This badge's part in finding a match. It lasts while a game is being set up."""
        from pencil.link.lobby import Lobby

        if not (self._lobby and self._lobby is self.ring.party):
            self._lobby = Lobby(self.ring, [(PERSON, self.app.store.get("name 1"))], os.urandom)
        return self._lobby

    @property
    def in_lobby(self) -> bool:
        return self._lobby is not None

    def resume(self, table: Table) -> None:
        from pencil.link.setup import resume

        # With a new id, only a roll that has been round since now can count as up to date.
        self.ring = Ring(os.urandom(3))
        self.play(resume(self.ring, table), 0)

    def play(self, session: Session, patience: int = _OPENING) -> None:
        self.session, self._missed, self._patient_until = session, 0, self.app.now + patience
        self._told, self._over = (), False
        session.may_audit = False
        self._lobby = None

    def waiting(self) -> bool:
        """Whether `tick` has something to do already."""
        return not self.ring.due or self.port.waiting()

    def tick(self, now: int) -> None:
        if data := self.ring.step(now, self.port.read()):
            self.port.write(data)
        if now >= self._look_at:
            self._look_at = now + _LOOK
            self._look(now)

    def _look(self, now: int) -> None:
        ring = self.ring
        self._relaying = len(ring.others) > 1 or (self._relaying and not ring.closed)
        if self.session:
            self._watch(self.session)
        elif 0 <= self.closed_at < now - PATIENCE and not self._relaying:
            serial.release()
            self.app.cable = None

    def _watch(self, session: Session) -> None:
        """Bring the end of the match, or a missing badge, to the player's notice."""
        app, ring = self.app, self.ring
        was_over, self._over = self._over, session.ended or session.table.match.over
        if self._over and not was_over:
            # The other badges wait for this one's check, which must not wait for a menu.
            while len(app.scenes) > 1:
                app.scenes[-1].close()
        if session.ended:
            return
        session.saving = not app.store.trouble
        absent = session.absent()
        coming = ring.closed and any(entry[STATE] == JOINING for entry in ring.fellows())
        if not absent or coming or app.now < self._patient_until:
            self._missed, self._told = 0, ()
            return
        self._missed += 1
        if session.only_watching(absent):
            if self._missed > PATIENCE // _LOOK:
                session.vote(True)  # nobody need be asked about players who are out
        elif self._missed >= _DOUBT or not ring.others:
            from pencil.match.lost import Lost

            # The screen may have been closed, so it is shown again whenever there is news.
            told, self._told = self._told, (session.can_go_on(), session.resigning, self._over)
            if self._told != told and not any(isinstance(scene, Lost) for scene in app.scenes):
                app.push(Lost(app, session))

    def close(self) -> None:
        """A match that has not ended stays in its save, and the others wait for this badge."""
        self.session = self._lobby = None
        self.closed_at = self.app.now
        if self.ring.party:
            self.ring.party = None
            if self.ring.me[STATE] <= DONE:
                self.ring.enter(None, bytes(3), IDLE, 0)
