"""Commitments to secrets before a match, and the check of every answer after it."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.link.session import COMMITMENT
from pencil.link.sha256 import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices
    from pencil.link.session import Session


def commitment(tag: bytes, seat: int, reveal: str) -> Slices[str]:
    """The match and the seat are hashed too, so that nobody can pass off a copy as their own."""
    digest = yield from sha256(f"{tag.hex()} {seat} {reveal}".encode())
    return digest.hex()


def commit(session: Session) -> Slices[None]:
    """Add the awaited seat's commitment to the log."""
    seat = session.awaited
    line = yield from commitment(session.ring.tag, seat, session.reveal(seat))
    session.add(line)


def audit(session: Session) -> Slices[None]:
    """Take in the revealed secrets, and give a verdict on the first seat found to have cheated."""
    match, names = session.table.match, session.table.names
    game = match.game
    faults = []
    for i, reveal in enumerate(str(session.reveals, "ascii").split("\n")[:-1]):
        seat = game.keepers[i]
        promised = str(session.commitments[i * COMMITMENT : (i + 1) * COMMITMENT - 1], "ascii")
        if fault := (yield from _take_secret(session, seat, reveal, promised)):
            faults.append(f"{names[seat - 1]} cheated: {fault}")
        yield
    replay, move = match.restarted(), ""
    for line in match.lines():
        yield
        truth = replay.owed()
        if replay.awaits_move:
            move = line
        elif truth not in (None, line):
            about = f"about {move}" if move else f"about the {game.SECRET}"
            faults.append(f"{names[replay.speaker - 1]} lied {about}")
            break
        replay.say(line)
    session.verdict = faults[0] if faults else ""


def _take_secret(session: Session, seat: int, reveal: str, promised: str) -> Slices[str]:
    """Returns what is wrong with a revealed secret, or ""."""
    match = session.table.match
    game = match.game
    if not reveal:
        # A seat that was out of the match may have gone home with its secret.
        lost = game.players > 2 and game.is_out(seat) and seat not in game.winners
        return "" if lost else f"the {game.SECRET} was never shown"
    if seat in session.seats:
        return ""
    if (yield from commitment(session.ring.tag, seat, reveal)) != promised:
        return f"the {game.SECRET} was changed"
    match.secrets[seat - 1] = None  # it is there already if the badge restarted after an audit
    try:
        match.hide(seat, reveal.partition(" ")[2])
    except Refused as reason:
        return str(reason)
    return ""
