"""Commitments to secrets before a match, and the check of every answer after it."""

from __future__ import annotations

import struct

from pencil.core.game import Refused
from pencil.core.match import split_lines
from pencil.link import COMMITMENT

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
    for i, reveal in enumerate(split_lines(session.reveals)):
        seat = game.keepers[i]
        promised = str(session.commitments[i * COMMITMENT : (i + 1) * COMMITMENT - 1], "ascii")
        if not reveal:
            # A seat that lost a match of three or more may have gone home with its secret.
            if game.players == 2 or seat in game.winners or not game.is_out(seat):
                faults.append(f"{names[seat - 1]} left before the {game.SECRET} was checked")
        elif fault := (yield from _take_secret(session, seat, reveal, promised)):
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


# SHA-256 (FIPS 180-4), which CircuitPython lacks on this chip, done a slice at a time.

# As text the constants are one object on the heap; as numbers they would be seventy-two.
_START = "6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19"
_ROUNDS = (
    "428a2f9871374491b5c0fbcfe9b5dba53956c25b59f111f1923f82a4ab1c5ed5"
    "d807aa9812835b01243185be550c7dc372be5d7480deb1fe9bdc06a7c19bf174"
    "e49b69c1efbe47860fc19dc6240ca1cc2de92c6f4a7484aa5cb0a9dc76f988da"
    "983e5152a831c66db00327c8bf597fc7c6e00bf3d5a7914706ca635114292967"
    "27b70a852e1b21384d2c6dfc53380d13650a7354766a0abb81c2c92e92722c85"
    "a2bfe8a1a81a664bc24b8b70c76c51a3d192e819d6990624f40e3585106aa070"
    "19a4c1161e376c082748774c34b0bcb5391c0cb34ed8aa4a5b9cca4f682e6ff3"
    "748f82ee78a5636f84c878148cc7020890befffaa4506cebbef9a3f7c67178f2"
)
_WORD = 0xFFFFFFFF
_TWICE = 0x100000001  # a word times this stands twice in a row, so a shift rotates it


def sha256(message: bytes) -> Slices[bytes]:
    length = len(message)
    message += b"\x80" + bytes((55 - length) % 64) + (8 * length).to_bytes(8, "big")
    state = struct.unpack(">8I", bytes.fromhex(_START))
    for block in range(0, len(message), 64):
        words = list(struct.unpack_from(">16I", message, block))
        a, b, c, d, e, f, g, h = state
        for i in range(64):
            word = words[i & 15]
            if i > 15:
                early, late = words[i - 15 & 15], words[i - 2 & 15]
                x, y = early * _TWICE, late * _TWICE
                word += (x >> 7 ^ x >> 18 ^ early >> 3) + (y >> 17 ^ y >> 19 ^ late >> 10)
                word = words[i & 15] = word + words[i - 7 & 15] & _WORD
            x, y = e * _TWICE, a * _TWICE
            word += int(_ROUNDS[8 * i : 8 * i + 8], 16)
            word += h + (x >> 6 ^ x >> 11 ^ x >> 25) + (g ^ e & (f ^ g))
            mixed = (y >> 2 ^ y >> 13 ^ y >> 22) + (a & b | c & (a | b))
            a, b, c, d, e, f, g, h = word + mixed & _WORD, a, b, c, d + word & _WORD, e, f, g
            if i & 7 == 7:
                yield
        state = tuple(old + new & _WORD for old, new in zip(state, (a, b, c, d, e, f, g, h)))
    return struct.pack(">8I", *state)
