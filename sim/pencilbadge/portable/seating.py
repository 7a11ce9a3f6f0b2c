"""Which badges of a room are joined into which ring.

The badges of a match in play have a ring to themselves, and all the others share the lobby's. So a
visitor never hears of a match that has begun, and cannot take a seat in it while a player is away.

A badge gets into a match's ring by its save. One that was cut off just as the match began has no
save yet, so it shows its ticket: the id with which it joined, which the other players remember.
"""

from __future__ import annotations

import struct

from pencil.link.ring import (
    CARD,
    DONE,
    ENTRY,
    HELD,
    IDLE,
    JOINING,
    MEMBER,
    MOST_BADGES,
    OFFERING,
    PLAYING,
    PROTOCOL,
    ROLL,
    STATE,
    TAG,
    Reader,
)

LOBBY = b""  # the name of its ring; a match's ring is named by the match's tag
UNRANKED = 0xFFFF
_UNLINKED, _NO_TICKET = bytes(HELD), bytes(STATE)
_LISTING = ">BH10s8s6s21s"
LISTING_SIZE = struct.calcsize(_LISTING)


def _plain(name: bytes) -> str:
    return bytes(byte for byte in name[:8] if 32 <= byte < 127).decode()


class Listing:
    """What a room knows of one badge. `slot` tells apart the badges of one visit."""

    def __init__(self, visit: bytes, written: bytes) -> None:
        slot, rank, entry, name, ticket, founders = struct.unpack(_LISTING, written)
        self.visit, self.name = visit, _plain(name)
        self.slot: int = slot
        self.rank: int = rank  # the order of arrival, which decides who has to wait
        self.entry: bytes = entry  # its own entry in its last roll, up to `held`
        self.ticket: bytes = ticket  # its id and the match's tag, from when it joined
        # The ids of the other players, from when its match began.
        self.founders: list[bytes] = [founders[n : n + TAG] for n in range(0, len(founders), TAG)]

    @property
    def linked(self) -> bool:
        """Whether the badge is using its cable. Otherwise it would pass nothing on."""
        return self.entry != _UNLINKED

    @property
    def playing(self) -> bool:
        return PLAYING <= self.entry[STATE] <= DONE

    @property
    def tag(self) -> bytes:
        return self.entry[TAG:STATE]

    @property
    def member(self) -> int:
        return self.entry[MEMBER] & 7

    def write(self) -> bytes:
        name, founders = self.name.encode(), b"".join(self.founders)
        return struct.pack(_LISTING, self.slot, self.rank, self.entry, name, self.ticket, founders)


class OwnListing(Listing):
    """The listing of a badge here, which is kept up to date from what the badge sends."""

    def __init__(self, visit: bytes, slot: int, written: bytes = b"") -> None:
        super().__init__(visit, written or bytes(LISTING_SIZE))
        self.slot = slot
        self.unlink()
        self.linked_at = self.heard_at = 0
        self._reader = Reader()

    def overhear(self, data: bytes, now: int) -> None:
        for payload in self._reader.feed(data):
            kind, body = tuple(payload[:2]), payload[2:]
            if kind == (PROTOCOL, ROLL) and body and len(body) % ENTRY == 0:
                self._take_roll(body, now)
            elif kind == (PROTOCOL, CARD) and body[: 1 + TAG] == b"\0" + self.entry[:TAG]:
                players = b"".join(body[1 + TAG :].split(b"\n")[3:4])
                first = players.split(b"\t")[0]  # a letter for its kind, and a name
                self.name = _plain(first[1:]) or ("" if first[:1] == b"p" else "Robot")

    def _take_roll(self, roll: bytes, now: int) -> None:
        if roll[:TAG] != self.entry[:TAG]:
            self.rank, self.linked_at = UNRANKED, now
        before, self.entry, self.heard_at = self.entry[STATE], roll[:HELD], now
        entries = [roll[at : at + ENTRY] for at in range(0, len(roll), ENTRY)]
        self._keep_ticket(before, entries)
        fellows = [entry[:TAG] for entry in entries[1:] if entry[TAG:STATE] == self.tag]
        if self.entry[STATE] in (OFFERING, JOINING):
            self.founders = fellows
        elif self.playing and not PLAYING <= before <= DONE:
            # A rematch begins in the very roll that tells of its last player.
            self.founders = fellows + [badge for badge in self.founders if badge not in fellows]

    def _keep_ticket(self, before: int, entries: list[bytes]) -> None:
        state, ticketed = self.entry[STATE], self.ticket[TAG:]
        states = [entry[STATE] for entry in entries if entry[TAG:STATE] == ticketed]
        turned_away = before == JOINING and state == IDLE and PLAYING in states
        still_on_offer = OFFERING in states and not self.playing
        if turned_away or state > DONE:
            self.ticket, self.founders = _NO_TICKET, []
        elif state != IDLE and (self.tag != ticketed or still_on_offer):
            self.ticket, self.founders = self.entry[:STATE], []

    def unlink(self) -> None:
        self.entry, self.rank = _UNLINKED, UNRANKED


def _ring_name(badge: Listing, players: list[Listing]) -> bytes:
    for player in players:
        seated = badge.entry[STATE] >= PLAYING and badge.tag == player.tag
        expected = badge.ticket[TAG:] == player.tag and badge.ticket[:TAG] in player.founders
        if seated or expected:
            return player.tag
    return LOBBY


def rings(badges: list[Listing]) -> dict[bytes, list[Listing]]:
    """Each ring by its name. Whoever has the same listings finds the same rings.

    Left out are a ninth badge, and a later one with a copy of a player's save.
    """
    linked = [badge for badge in badges if badge.linked]
    players = [badge for badge in linked if badge.playing]
    found: dict[bytes, list[Listing]] = {}
    for badge in sorted(linked, key=lambda each: (each.rank, each.visit, each.slot)):
        ring = found.setdefault(_ring_name(badge, players), [])
        taken = badge.playing and badge.member in [each.member for each in ring if each.playing]
        if len(ring) < MOST_BADGES and not taken:
            ring.append(badge)
    for ring in found.values():
        ring.sort(key=lambda each: (each.visit, each.slot))
    return found
