"""Commitments to secrets before a match, and the check of every answer after it."""

from __future__ import annotations

import struct
from array import array

from pencil.core.game import Refused
from pencil.core.match import split_lines
from pencil.link import COMMITMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices
    from pencil.link.session import Session

_LINES_TO_A_SLICE = 4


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
    for count, line in enumerate(match.lines()):
        if not count % _LINES_TO_A_SLICE:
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


# SHA-256 (FIPS 180-4).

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
_HALF = 0xFFFF


def sha256(message: bytes) -> Slices[bytes]:
    try:
        from hashlib import new

        return new("sha256", message).digest()
    except (ImportError, ValueError):  # the PyBadge has no hashlib, and version 9's has only SHA-1
        return (yield from sha256_in_halves(message))


def _halves(data: bytes) -> array[int]:
    """Big-endian words as halves of 16 bits, the low one of each first."""
    return array("H", (data[at ^ 2] << 8 | data[(at ^ 2) + 1] for at in range(0, len(data), 2)))


def sha256_in_halves(message: bytes) -> Slices[bytes]:
    """A 32-bit number is an object on the badge, so whole words would fill the heap with garbage.

    In each rotation, `x` is the half that is being worked out and `y` is the other one. `a` and
    `e` hold every value that those two registers take; the other six are their earlier values.
    """
    length = len(message)
    message += b"\x80" + bytes((55 - length) % 64) + (8 * length).to_bytes(8, "big")
    state, rounds = _halves(bytes.fromhex(_START)), _halves(bytes.fromhex(_ROUNDS))
    a, e, w = array("H", range(136)), array("H", range(136)), array("H", range(128))
    for block in range(0, len(message), 64):
        w[:32] = _halves(message[block : block + 64])
        for i in range(8):
            a[i ^ 6], e[i ^ 6] = state[i], state[i + 8]
        for i in range(128):
            low = 1 - (i & 1)
            if low:
                new_w = new_a = new_e = 0  # for the high half, what is left in them is the carry
            if i >= 32:
                x, y = w[i - 30], w[i - 30 ^ 1]
                new_w += (x >> 7 ^ y << 9 ^ y >> 2 ^ x << 14 ^ x >> 3 ^ y * low << 13) & _HALF
                x, y = w[i - 4], w[i - 4 ^ 1]
                new_w += (
                    y >> 1 ^ (x & 1) << 15 ^ y >> 3 ^ x << 13 ^ x >> 10 ^ y * low << 6
                ) & _HALF
                new_w += w[i - 14] + w[i - 32]
                w[i], new_w = new_w & _HALF, new_w >> 16
            x, y = e[i + 6], e[i + 6 ^ 1]
            total = (x >> 6 ^ y << 10 ^ x >> 11 ^ y << 5 ^ y >> 9 ^ x << 7) & _HALF
            total += (e[i + 2] ^ x & (e[i + 4] ^ e[i + 2])) + e[i] + rounds[i] + w[i]
            new_e += total + a[i]
            x, y = a[i + 6], a[i + 6 ^ 1]
            new_a += (x >> 2 ^ y << 14 ^ x >> 13 ^ y << 3 ^ y >> 6 ^ x << 10) & _HALF
            new_a += total + (x & a[i + 4] | a[i + 2] & (x | a[i + 4]))
            a[i + 8], new_a = new_a & _HALF, new_a >> 16
            e[i + 8], new_e = new_e & _HALF, new_e >> 16
            if i & 63 == 63:
                yield
        for i in range(16):
            total = state[i] + (e if i & 8 else a)[128 + (i & 7 ^ 6)] + (total >> 16) * (i & 1)
            state[i] = total & _HALF
    return struct.pack(">16H", *[state[i ^ 1] for i in range(16)])
