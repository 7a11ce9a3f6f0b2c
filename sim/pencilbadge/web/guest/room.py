"""The room as the page's worker calls it, and what the page says of who is there."""

from __future__ import annotations

import json
from binascii import hexlify, unhexlify

from pencil.link.ring import GONE
from pencilbadge.portable.room import Room
from pencilbadge.portable.seating import LOBBY, Listing

_OWN_NAMES = ("You", "Your second badge", "Your real badge")  # by slot, as in ring.js


def _hex(data: bytes) -> str:
    return hexlify(data).decode()


def in_words(names: list[str]) -> str:
    """Such as "Mia, Sam and 2 friends". An empty name is that of somebody who has given none."""
    nameless = names.count("")
    parts = sorted(name for name in names if name)
    if nameless:
        parts.append(f"{nameless} friends" if nameless > 1 else "a friend")
    return " and ".join([", ".join(parts[:-1]), parts[-1]]) if len(parts) > 1 else "".join(parts)


def _are(badges: list[Listing]) -> str:
    who = in_words([badge.name for badge in badges])
    return who[0].upper() + who[1:] + (" are" if len(badges) > 1 else " is")


class PageRoom:
    """Arguments and results are text. `memory` is as `look` last gave it, even days ago."""

    def __init__(self, memory: str) -> None:
        known = json.loads(memory)
        self.room = Room(unhexlify(known.get("listing", "")))
        self._match: str = known.get("match", "")  # the tag of the unfinished match
        self._company: dict[str, str] = known.get("company", {})  # its other players, by member

    def dial(self, visit: str, now: int) -> str:
        """Returns the visit's last message, or "" if it is not time for a new visit."""
        return _hex(self.room.dial(unhexlify(visit), now)) if self.room.must_dial(now) else ""

    def connected(self, now: int) -> str:
        self.room.connected(now)
        return self._traffic()

    def hang_up(self, now: int) -> None:
        self.room.hang_up(now)

    def send(self, slot: int, data: str, now: int) -> str:
        self.room.send(slot, unhexlify(data), now)
        return self._traffic()

    def hear(self, message: str, now: int) -> str:
        self.room.hear(unhexlify(message), now)
        return self._traffic()

    def tick(self, now: int) -> str:
        self.room.tick(now)
        return self._traffic()

    def _traffic(self) -> str:
        room = self.room
        outbox = [(_hex(to), _hex(message)) for to, message in room.outbox]
        arrived = [(slot, _hex(data)) for slot, data in room.arrived]
        room.outbox, room.arrived = [], []
        return json.dumps([outbox, arrived])

    def look(self) -> str:
        """How things stand: in one sentence, and as a row for each badge."""
        room = self.room
        me = min(room.own.values(), key=lambda each: (not each.playing, not each.linked, each.slot))
        ring = room.ring_of(me)
        self._remember(me, ring)
        ready, sentence = self._describe(me, ring)
        away = self._away(me, ring)
        rows = [self._row(each, ring) for each in room.badges() if each.linked or not each.slot]
        names = [each.name for each in room.badges() if each.name and each is not me]
        rows += [(name or "A friend", "away") for name in away if name not in names]
        listing = _hex(room.own[0].write())
        memory = {"listing": listing, "match": self._match, "company": self._company}
        memory["with"] = in_words(list(self._company.values()))
        return json.dumps({"ready": ready, "sentence": sentence, "rows": rows, "memory": memory})

    def _remember(self, me: Listing, ring: list[Listing]) -> None:
        if me.playing:
            if self._match != _hex(me.tag):
                self._match, self._company = _hex(me.tag), {}
            for each in ring:
                if each.playing and each is not me:
                    self._company[str(each.member)] = each.name
        elif self._match == _hex(me.tag):
            self._match, self._company = "", {}

    def _away(self, me: Listing, ring: list[Listing]) -> list[str]:
        here = [each.member for each in ring if each.playing]
        return [
            name
            for member, name in self._company.items()
            if me.playing and ring and int(member) not in here
            if not me.entry[GONE] >> int(member) & 1
        ]

    def _row(self, badge: Listing, ring: list[Listing]) -> tuple[str, str]:
        own = badge.visit == self.room.visit
        name = _OWN_NAMES[badge.slot] if own else badge.name or "A friend"
        if not badge.linked:
            return name, "not on Link"
        if badge in ring and len(ring) > 1:
            return name, "linked"
        return name, "in a match" if badge.playing else "waiting"

    def _describe(self, me: Listing, ring: list[Listing]) -> tuple[bool, str]:
        """Whether play can go on, and a sentence that says with whom, or why not."""
        room = self.room
        others = [each for each in room.badges() if each.visit != room.visit]
        if not room.online:
            safe = " Your match is safe." if me.playing else ""
            return False, "No connection. Trying again…" + safe if room.failures else "Connecting…"
        if me.linked and not ring:
            if me.playing:
                return False, "Your seat in this match is in use on another device."
            return False, "Eight badges are linked already. Wait for a place."
        away = self._away(me, ring)
        if away or (me.playing and len(ring) == 1):
            return False, f"Waiting for {in_words(away) or 'the others'}. Your match is safe."
        if not others:
            return False, "Waiting for a friend to open the link."
        if not me.linked:
            return False, f"{_are(others)} here. Choose Link on your badge to play."
        if friends := [each.name for each in ring if each in others]:
            return True, f"Linked with {in_words(friends)}."
        if busy := [
            each for each in others if each.linked and each not in room.rings.get(LOBBY, [])
        ]:
            return False, f"{_are(busy)} in a match. You can join the next one."
        return False, f"{_are(others)} here, but not on Link yet."
