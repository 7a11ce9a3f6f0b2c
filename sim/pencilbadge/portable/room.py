"""The cable, carried through a relay. No I/O: messages and the time in ms go in, and come out.

A room is everybody who holds one invitation. A visit is one connection to it, by a page or a peer,
and has a new random id. The caller connects, and seals each message: see docs/formats/room.md.
"""

from __future__ import annotations

import struct

from pencilbadge.portable import seating
from pencilbadge.portable.seating import LISTING_SIZE, UNRANKED, Listing, OwnListing

VERSION = 1
HERE, GONE, DATA = 1, 2, 3  # kinds of message
EVERYBODY = b""  # in place of a visit's id, as an address
VISIT_SIZE = 8
LARGEST_SEALED = 1024  # bytes; the caller drops a larger message unopened
TICK = 100  # ms between calls of `tick`

_HEADER = ">BB8sI"  # the version, the kind, the sender's visit, and its count of messages
_HEADER_SIZE = struct.calcsize(_HEADER)
_LAST_COUNT = 0xFFFFFFFF
_MOST_DATA = 512  # bytes of the cable in one message
_MOST_SLOTS, _MOST_VISITS, _MOST_STRANGERS, _MOST_COUNTS = 3, 32, 8, 1000
_BYTES_A_SECOND = 32_000  # three times what a cable can carry

# All in ms.
_ANNOUNCE_EVERY = 1000
_SILENCE = 3500  # after which a visit, a badge or the relay counts as gone
_SETTLING = 1500  # in which a newcomer hears everybody's rank
_CONNECTING = 10_000
_REDIAL_AFTER = (250, 1000, 2000, 4000)  # by the number of failures in a row


class Allowance:
    """So many bytes in each second. Any piece counts as 64 at least, as each takes work."""

    def __init__(self, bytes_a_second: int) -> None:
        self._whole = self._left = bytes_a_second
        self._second = 0

    def covers(self, size: int, now: int) -> bool:
        if now // 1000 != self._second:
            self._second, self._left = now // 1000, self._whole
        self._left -= max(size, 64)
        return self._left >= 0


class _Visitor:
    def __init__(self) -> None:
        self.heard_at = 0
        self.badges: list[Listing] = []
        self.allowance = Allowance(_BYTES_A_SECOND)


class Room:
    """`listing` is the last that the badge in slot 0 had, if it has been in a room before."""

    def __init__(self, listing: bytes = b"") -> None:
        self.visit = bytes(VISIT_SIZE)
        self.online = self._dialled = False
        self.failures = 0  # of connections, since one last worked
        self.own = {0: OwnListing(self.visit, 0, listing)}  # by slot
        self.rings: dict[bytes, list[Listing]] = {}
        self.outbox: list[tuple[bytes, bytes]] = []  # to be published: an address, and a message
        self.arrived: list[tuple[int, bytes]] = []  # for the badges here: a slot, and bytes
        self._visitors: dict[bytes, _Visitor] = {}
        self._strangers: dict[bytes, int] = {}  # when each was heard; it may be a recording
        self._counts: dict[bytes, int] = {}  # of each visit that has named this one
        self._count = self._dial_at = self._announced_at = self._online_at = 0
        self._news = False  # whether somebody waits to be named
        self._allowance = Allowance(_BYTES_A_SECOND)

    # The connection.

    def must_dial(self, now: int) -> bool:
        """Whether to drop the connection, if there is one, and call `dial`."""
        return now >= self._dial_at

    def dial(self, visit: bytes, now: int) -> bytes:
        """Begin a visit. Returns its last message, for the relay to publish when it ends."""
        if self._dialled:
            self.hang_up(now)
        self._dialled = True
        self.visit, self._count, self._dial_at = visit, 0, now + _CONNECTING
        for badge in self.own.values():
            badge.visit, badge.rank = visit, UNRANKED
        self._arrange()
        return struct.pack(_HEADER, VERSION, GONE, visit, _LAST_COUNT)

    def connected(self, now: int) -> None:
        """The relay has taken the subscriptions."""
        self.online, self._online_at, self._dial_at = True, now, now + _SILENCE
        self._announce(now)

    def hang_up(self, now: int) -> None:
        self._dial_at = now + _REDIAL_AFTER[min(self.failures, len(_REDIAL_AFTER) - 1)]
        self.online = self._dialled = False
        self.failures += 1
        self._visitors, self._strangers, self._counts, self.outbox = {}, {}, {}, []
        self._arrange()

    # Who is here.

    def badges(self) -> list[Listing]:
        """Those here, and then the others."""
        found: list[Listing] = [self.own[slot] for slot in sorted(self.own)]
        for visit in sorted(self._visitors):
            found += self._visitors[visit].badges
        return found

    def ring_of(self, badge: Listing) -> list[Listing]:
        return ([ring for ring in self.rings.values() if badge in ring] + [[]])[0]

    def _beside(self, badge: Listing, step: int) -> Listing | None:
        ring = self.ring_of(badge)
        return ring[(ring.index(badge) + step) % len(ring)] if len(ring) > 1 else None

    def _arrange(self) -> None:
        self.rings = seating.rings(self.badges())

    def tick(self, now: int) -> None:
        self._visitors = {v: s for v, s in self._visitors.items() if now - s.heard_at < _SILENCE}
        self._strangers = {v: at for v, at in self._strangers.items() if now - at < _SILENCE}
        before = self._listings()
        for badge in self.own.values():
            settled = self.online and now - max(badge.linked_at, self._online_at) >= _SETTLING
            if now - badge.heard_at >= _SILENCE:
                badge.unlink()
            elif badge.linked and badge.rank == UNRANKED and settled:
                badge.rank = 1 + max(each.rank % UNRANKED for each in self.badges())
        self._arrange()
        if self._news or self._listings() != before or now - self._announced_at >= _ANNOUNCE_EVERY:
            self._announce(now)

    # Sending.

    def send(self, slot: int, data: bytes, now: int) -> None:
        """Take what a badge here has written to its cable."""
        if slot not in self.own:
            self.own[slot] = OwnListing(self.visit, slot)
        badge = self.own[slot]
        before = badge.write()
        badge.overhear(data, now)
        if badge.write() != before:
            self._arrange()
            self._announce(now)
        if not (onward := self._beside(badge, 1)):
            return
        if onward.visit == self.visit:
            self.arrived.append((onward.slot, data))
        elif self._allowance.covers(len(data), now):
            for at in range(0, len(data), _MOST_DATA):
                piece = data[at : at + _MOST_DATA]
                self._post(onward.visit, DATA, bytes((slot, onward.slot)) + piece)

    def _listings(self) -> bytes:
        """A visit with no badge on the cable still lists one, so that it is seen to be here."""
        listed = [badge for badge in self.own.values() if badge.linked] or [self.own[0]]
        return bytes((len(listed),)) + b"".join([badge.write() for badge in listed])

    def _announce(self, now: int) -> None:
        self._announced_at, self._news = now, False
        heard = b"".join(list(self._visitors) + list(self._strangers))
        self._post(EVERYBODY, HERE, self._listings() + heard)

    def _post(self, to: bytes, kind: int, body: bytes) -> None:
        if self.online:
            self._count += 1
            header = struct.pack(_HEADER, VERSION, kind, self.visit, self._count)
            self.outbox.append((to, header + body))

    # Receiving.

    def hear(self, message: bytes, now: int) -> None:
        """Take a message whose seal was good. It may still be a recording of an earlier one."""
        if not self.online or len(message) < _HEADER_SIZE or message[0] != VERSION:
            return
        _, kind, visit, count = struct.unpack(_HEADER, message[:_HEADER_SIZE])
        body = message[_HEADER_SIZE:]
        if count <= self._counts.get(visit, 0):
            return
        if visit == self.visit:  # the echo shows that the relay is still there
            self._counts[visit], self._dial_at, self.failures = count, now + _SILENCE, 0
            return
        if visitor := self._visitors.get(visit):
            self._counts[visit] = count
            if kind == GONE:
                del self._visitors[visit]
                self._arrange()
            elif not visitor.allowance.covers(len(body), now):
                return
            elif kind == DATA and len(body) > 2:
                self._take_data(visit, body)
        if kind == HERE and body and body[0] <= _MOST_SLOTS:
            self._take_announcement(visit, count, body, now)

    def _take_data(self, visit: bytes, body: bytes) -> None:
        badge = self.own.get(body[1])
        before = badge and self._beside(badge, -1)
        if before and (before.visit, before.slot) == (visit, body[0]):
            self.arrived.append((body[1], body[2:]))

    def _take_announcement(self, visit: bytes, count: int, body: bytes, now: int) -> None:
        end = 1 + body[0] * LISTING_SIZE
        if len(body) < end:
            return
        if visit not in self._visitors:
            self._news = self._news or visit not in self._strangers
            # Only a message that was made during this visit can name it.
            if self.visit not in body[end:] or len(self._visitors) >= _MOST_VISITS:
                return self._note_stranger(visit, now)
            self._admit(visit, count)
        visitor = self._visitors[visit]
        visitor.heard_at = now
        starts = range(1, end, LISTING_SIZE)
        visitor.badges = [Listing(visit, body[at : at + LISTING_SIZE]) for at in starts]
        self._arrange()

    def _note_stranger(self, visit: bytes, now: int) -> None:
        self._strangers[visit] = now
        if len(self._strangers) > _MOST_STRANGERS:
            del self._strangers[min(self._strangers, key=lambda each: self._strangers[each])]

    def _admit(self, visit: bytes, count: int) -> None:
        self._strangers.pop(visit, None)
        self._visitors[visit], self._counts[visit] = _Visitor(), count
        if len(self._counts) > _MOST_COUNTS:
            self._dial_at = 0  # a new visit need remember none of them
