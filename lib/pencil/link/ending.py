"""The two ways in which a badge parts from a match. Neither is loaded during play."""

from __future__ import annotations

from pencil.link.ring import DONE, ENDED, GONE, LEFT, MEMBER, OUT, PLAYING, STATE, held
from pencil.link.session import PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.link.session import Session


def finish(session: Session) -> None:
    """The log is whole: check it, and stay until no badge can need it again."""
    ring = session.ring
    if not session.audited:
        if session.reveals and not session.work("audit"):
            return
        session.audited = True
        session.keep()
        session.await_save()
    if session.saved():
        ring.me[STATE] = DONE
        needed = any(entry[STATE] == PLAYING for entry in ring.fellows())
        unsure = session.absent() and not ring.closed
        if not (needed or unsure) or 0 <= session.left_at <= ring.now - PATIENCE:
            session.stop(ENDED, 0)


def go(session: Session) -> None:
    """Leave a match that can go on, once everybody has heard the resignations."""
    ring, match, seats = session.ring, session.table.match, session.seats
    told = all(held(entry) >= ring.size() for entry in ring.fellows() if entry[STATE] <= DONE)
    if told and not (match.over or session.absent()) and all(map(match.game.is_out, seats)):
        ring.me[GONE] |= 1 << ring.me[MEMBER]
        session.stop(OUT, seats[0])
    elif session.left_at <= ring.now - PATIENCE:
        session.stop(LEFT, seats[0])
