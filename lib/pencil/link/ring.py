"""This badge's place in a ring of badges, each one's TX wired to the next one's RX.

Ten times a second a badge sends the roll: an entry about itself, then the entries that it last
heard. A badge that finds its own entry in the roll knows that the ring is closed, who is in it, and
how much of the match's log the next badge holds. It sends whatever that badge lacks, so loss,
unplugging and restarts need no cases of their own.
"""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from pencil.core.match import Pages

    Part = str | bytes | bytearray | Pages

    class Party(Protocol):
        """What this badge is doing on the ring: joining a match, or playing one."""

        def hear(self, kind: int, body: bytes) -> bool:
            """Take a LOG or CARD frame. Returns whether it ends its journey here."""

        def step(self, shifted: bool) -> None:
            """Act on the roll. `shifted` tells that more than the amounts held has changed."""


PROTOCOL = 1
ROLL, LOG, CARD = 1, 2, 3  # kinds of frame
MOST_BADGES = 8

# Where the fields of an entry lie. It begins with the three bytes of the badge's id.
TAG, STATE, MEMBER, SEATS, GONE, HELD, ENTRY = 3, 6, 7, 8, 9, 10, 12
# States. From JOINING to DONE a badge wants the log; from OUT on it has stopped, and tells why.
IDLE, OFFERING, JOINING, PLAYING, DONE, OUT, ENDED, LEFT, FOUL, FORGED, FORGOT = range(11)

# Added to `member` while playing: this badge would go on without those that are missing.
VOTE = 0x80

BEAT = 100  # ms between rolls
SILENCE = 1300  # ms without a roll, after which the cable counts as pulled
CHUNK = 48  # bytes of log in a frame: short, because noise spoils a frame whole
WINDOW = 6 * CHUNK  # how far to run ahead of what the next badge is known to hold


def held(entry: bytes) -> int:
    return entry[HELD] << 8 | entry[HELD + 1]


class Ring:
    """`badge` is three random bytes, drawn anew at every power-on."""

    def __init__(self, badge: bytes) -> None:
        self.badge = badge
        self.tag = bytes(3)  # names the match
        self.me = bytearray(badge + bytes(ENTRY - TAG))
        self.others: list[bytes] = []  # entries, from the badge before this one backwards
        self.closed = False
        self.stranger = -1  # the protocol version of a badge that speaks another
        self.party: Party | None = None
        self.log: list[Part] = []  # in pieces, so that nothing long is copied
        self.now = 0  # ms; unlike the badge's clock, this never wraps
        self.due = 0  # until then, `step` has nothing to do unless bytes come
        self._reader = Reader()
        self._clock = -1
        self._out = b""
        self._heard_at = self._beat_at = 0
        self._shape = self._told = b""
        self._sent = self._acked = 0

    def enter(self, party: Party | None, tag: bytes, state: int, member: int) -> None:
        self.party, self.tag, self.log = party, tag, []
        self.me[TAG:] = tag + bytes((state, member, 0, 0, 0, 0))
        self._sent = self._acked = self.due = 0

    def hold(self, size: int) -> None:
        """Tell the others that this badge has so much of the log."""
        self.me[HELD], self.me[HELD + 1] = size >> 8, size & 255

    def size(self) -> int:
        return sum(map(len, self.log))

    def fellows(self) -> list[bytes]:
        """The entries of the others that name the same match."""
        return [entry for entry in self.others if entry[TAG:STATE] == self.tag]

    def send(self, kind: int, body: bytes) -> None:
        self._out += pack(bytes((PROTOCOL, kind)) + body)

    def step(self, clock: int, data: bytes) -> bytes:
        """Take the time in ms and the bytes that came. Returns the bytes to send."""
        if self._clock >= 0:
            self.now += (clock - self._clock) & 0x1FFFFFFF
        self._clock = clock
        if data:
            for payload in self._reader.feed(data):
                self._hear(payload)
        now = self.now
        if now < self.due:
            return b""
        beat = now >= self._beat_at
        if beat:
            self._beat_at = now + BEAT
            if now - self._heard_at >= SILENCE:
                self.stranger = -1
                self._take_roll(b"")
        self.due = self._beat_at
        if self.party:
            self.party.step(False)
        if self.log and self.closed:
            self._serve(beat)
        # News goes round at once; the amounts held can wait for the beat.
        shape = bytes(self.me[:HELD]) + self._shape
        if beat or shape != self._told:
            self._told = shape
            self.send(ROLL, bytes(self.me) + b"".join(self.others[: MOST_BADGES - 1]))
        out, self._out = self._out, b""
        return out

    def _hear(self, payload: bytes) -> None:
        self.due = 0
        if payload[0] != PROTOCOL:
            self.stranger, self._heard_at = payload[0], self.now
        elif len(payload) > 6:
            kind, body = payload[1], payload[2:]
            if kind == ROLL:
                # A roll that begins with this badge is its own echo.
                if body[:TAG] != self.badge and len(body) % ENTRY == 0:
                    self._heard_at = self.now
                    self._take_roll(body[: MOST_BADGES * ENTRY])
            elif self.party and self.party.hear(kind, body[1:]):
                if kind == LOG and len(self.others) == 1:
                    # In a pair the next badge is the one that sent this, so it lacks none of it.
                    end = (body[4] << 8 | body[5]) + len(body) - 6
                    self._sent = max(self._sent, min(end, self.size()))
            elif body[0] < MOST_BADGES - 1:
                self.send(kind, bytes((body[0] + 1,)) + body[1:])

    def _take_roll(self, roll: bytes) -> None:
        was_closed, shape = self.closed, b""
        self.others, self.closed = [], False
        for at in range(0, len(roll), ENTRY):
            entry = roll[at : at + ENTRY]
            if entry[:TAG] == self.badge:
                self.closed = True
                break
            self.others.append(entry)
            shape += entry[:HELD]
        if shape != self._shape or self.closed != was_closed:
            self._shape = shape
            if self.party:
                self.party.step(True)

    def _serve(self, beat: bool) -> None:
        """Send the next badge in the match one frame of what it lacks."""
        acked = -1
        for entry in self.others:
            if JOINING <= entry[STATE] <= DONE and entry[TAG:STATE] == self.tag:
                acked = held(entry)
        if acked < 0:
            return
        if self._sent < acked or (beat and acked <= self._acked):
            self._sent = acked
        if beat:
            self._acked = acked
        start, limit = self._sent, min(self.size(), acked + WINDOW)
        if start < limit:
            chunk, skip = b"", start
            for part in self.log:
                if skip < len(part):
                    piece = part[skip : skip + CHUNK - len(chunk)]
                    chunk += piece.encode() if isinstance(piece, str) else piece
                skip = max(skip - len(part), 0)
            self.send(LOG, b"\0" + self.tag + start.to_bytes(2, "big") + chunk)
            self._sent += len(chunk)
            if self._sent < limit:
                self.due = 0


# Frames on the wire: a payload and its CRC-32, in COBS, between zero bytes.

LONGEST_PAYLOAD = 160
_LONGEST_FRAME = LONGEST_PAYLOAD + 5  # under 255, so COBS never needs its long-run case
_RESIDUE = 0x2144DF1C  # the CRC-32 of anything that ends in its own CRC-32


def pack(payload: bytes) -> bytes:
    """The zero in front parts the frame from any noise that came before it."""
    frame = b"\0"
    for run in (payload + crc32(payload).to_bytes(4, "little")).split(b"\0"):
        frame += bytes((len(run) + 1,)) + run
    return frame + b"\0"


class Reader:
    """Finds the whole frames in a stream of bytes, holding at most one frame's worth."""

    def __init__(self) -> None:
        self.dropped = 0  # how many damaged frames there have been
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The payloads of the frames that `data` completes."""
        frames = (self._rest + data).split(b"\0")
        self._rest = frames.pop()[: _LONGEST_FRAME + 1]
        payloads = []
        for frame in frames:
            size = len(frame)
            if 5 < size <= _LONGEST_FRAME:
                plain, at = bytearray(frame), frame[0]
                while at < size:
                    plain[at] = 0
                    at += frame[at]
                checked = bytes(plain)[1:]
                if at == size and crc32(checked) == _RESIDUE:
                    payloads.append(checked[:-4])
                    continue
            if size:
                self.dropped += 1
        return payloads
