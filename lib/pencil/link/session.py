"""A linked match: every badge keeps the same log, and referees each line that is added to it.

The log is the set-up, a commitment to each secret, the transcript, and the secrets revealed. The
rules always know whose line is next, so only one badge can add to it at any time.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.match import LONGEST_LINE, RESIGN, Pages
from pencil.link import COMMITMENT
from pencil.link.ring import (
    DONE,
    ENDED,
    FORGED,
    FORGOT,
    FOUL,
    GONE,
    IDLE,
    LEFT,
    LOG,
    MEMBER,
    OUT,
    PLAYING,
    SEATS,
    STATE,
    TAG,
    VOTE,
    held,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices, Table
    from pencil.link.ring import Ring


PATIENCE = 3000  # ms to wait for a save, or for the others to hear a goodbye
AGREED, LEAVING = 1, 2  # flags in a save
_LONGEST = LONGEST_LINE + 33  # a secret, after its salt
# Why there is no result, for each state from OUT on.
_WHY = ("{} left",) * 3 + ("{} broke the rules", "A badge spoke for {}", "{}'s secret was lost")


class Session:
    """The `Link` of a table. `setup.py` makes one; `owners` holds each seat's member number."""

    def __init__(self, ring: Ring, table: Table, owners: bytes, salt: bytes, stem: bytes) -> None:
        self.ring = ring
        self.table = table
        self.owners = owners
        self.salt = salt
        self.stem = stem  # the part of `link_state` that never changes
        self.commitments = Pages()
        self.reveals = Pages()
        self.revealed = 0  # how many lines those are
        self.ready = self.ended = False
        self.verdict = ""
        self.saving = True  # whether it is worth waiting for `table.saved`
        self.leaving = False  # whether the badge goes home as soon as its seats are out
        self.forfeited = False  # whether it lost by going, while the others played on
        # Whether every badge is known to have had the whole log. Only then does a result count.
        self.agreed = False
        self.again = False  # whether a rematch was asked for
        self.member = ring.me[MEMBER]
        self.seats = [i + 1 for i, member in enumerate(owners) if member == self.member]
        self._partial = b""  # the start of a line whose end has not come
        self.job: Slices[None] | None = None
        self._audited = False
        self._impatient = False  # the player wants the result, whoever may still need the log
        self.may_audit = True  # a badge holds the audit back until it has room for it
        self._unsaved = table.match.unhidden()  # seats whose secrets did not come from a save
        self._edits, self._patient_until = table.edits, ring.now + PATIENCE  # see `await_save`

    @property
    def awaited(self) -> int:
        """The seat whose line is next, or 0 when the log is whole."""
        match = self.table.match
        keepers = match.game.keepers
        done = len(self.commitments) // COMMITMENT
        if done == len(keepers):
            if match.game.turn:
                return match.speaker
            done = self.revealed
        return keepers[done] if done < len(keepers) else 0

    def absent(self) -> list[int]:
        """The seats whose badges cannot be reached."""
        ring = self.ring
        here = ring.me[GONE] | 1 << self.member
        for entry in ring.fellows() if ring.closed else ():
            if entry[STATE] >= PLAYING:
                here |= 1 << (entry[MEMBER] & 7)
        return [i + 1 for i, member in enumerate(self.owners) if not here >> member & 1]

    def only_watching(self, seats: list[int]) -> bool:
        """Whether these seats are all out of a match that goes on."""
        match = self.table.match
        return bool(seats) and not match.over and all(map(match.game.is_out, seats))

    def can_spare(self, badges: int) -> bool:
        """Whether the rest could play on without so many badges. They must be the majority."""
        members = {member for member in self.owners if not self.ring.me[GONE] >> member & 1}
        return self.table.match.opened and 0 < 2 * badges < len(members)

    def can_go_on(self) -> bool:
        """Whether the badges that can be reached could play on without the others."""
        absent = self.absent()
        missing = {self.owners[seat - 1] for seat in absent}
        return self.only_watching(absent) or (self.ring.closed and self.can_spare(len(missing)))

    @property
    def resigning(self) -> bool:
        """Whether a seat here has given up, and the log does not say so yet."""
        wishes, match = self.ring.me[SEATS], self.table.match
        waiting = [seat for seat in self.seats if not match.game.is_out(seat)]
        return not (self.ended or match.over) and any(wishes >> seat - 1 & 1 for seat in waiting)

    @property
    def voted(self) -> bool:
        return self.ring.me[MEMBER] >= VOTE

    def vote(self, go_on: bool) -> None:
        """Once every badge that is left has voted so, the missing seats have given up."""
        self.ring.me[MEMBER], self.ring.due = self.member | VOTE * go_on, 0

    def _count_votes(self) -> None:
        """The logs must be level too: from here on, each badge speaks for the missing alike."""
        ring = self.ring
        if not self.can_go_on():
            self.vote(False)
        elif all(
            entry[MEMBER] >= VOTE and held(entry) == ring.size()
            for entry in ring.fellows()
            if ring.closed and entry[STATE] == PLAYING
        ):
            for seat in self.absent():
                ring.me[GONE] |= 1 << self.owners[seat - 1]
            self.vote(False)
            self.keep()

    def changed(self) -> None:
        if not self.table.match.opened:
            self.await_save()
        self.ring.due = 0

    def resign(self, seat: int) -> None:
        """Only the speaker's badge may add to the log, so it is asked to say this."""
        if not self.table.match.opened:
            self.break_off()
        elif not self.ended:
            self.ring.me[SEATS] |= 1 << seat - 1
            self.ring.due = 0
            self.keep()

    def leave(self) -> None:
        """Resign every seat here, and go once the others know of it."""
        self.leaving = True
        for seat in self.seats:
            self.resign(seat)

    def break_off(self) -> None:
        """Stop without waiting for the others. There is no result, unless one is settled."""
        if self.ended:
            return
        if self.agreed:
            self._impatient = True
            return
        self.leaving = True
        if self.only_watching(self.seats):
            self.stop(OUT, self.seats[0])
            # The others' logs may not be level, so they must be the ones to count this badge out.
            self.ring.enter(None, bytes(3), IDLE, 0)
        else:
            self.stop(LEFT, self.seats[0])

    def rematch(self) -> None:
        self.again = True

    def reveal(self, seat: int) -> str:
        match = self.table.match
        return f"{self.salt.hex()} {match.game.write_secret(match.secrets[seat - 1])}"

    def keep(self) -> None:
        """Put what a restart needs where the store will find it."""
        me, flags = self.ring.me, AGREED * self.agreed | LEAVING * self.leaving
        state = Pages((self.stem, bytes((me[GONE], me[SEATS], flags))))
        for part in (self.commitments, self.reveals):
            for at in range(0, len(part), COMMITMENT):  # the heap may have no larger gap
                state.extend(bytes(part[at : at + COMMITMENT]))
        self.table.link_state = state
        self.table.edits += 1

    def hear(self, kind: int, body: bytes) -> bool:
        if kind != LOG or body[:3] != self.ring.tag or len(body) < 6:
            return False
        known = self.ring.size() + len(self._partial) - (body[3] << 8 | body[4])
        if known >= 0:
            lines = (self._partial + body[5 + known :]).split(b"\n")
            self._partial = lines.pop()
            for line in lines:
                self._take(line)
            if len(self._partial) > _LONGEST:
                self._take(self._partial)
                self._partial = b""
        return True

    def step(self, shifted: bool) -> None:
        ring = self.ring
        if shifted:
            # Its author may have restarted, and may now say something else.
            self._partial = b""
        if shifted or not self.ready:
            self._read_roll()
        if self.voted and not self.ended:
            self._count_votes()
        if self.ready and not self.ended:
            self._speak()
        if self.leaving and not self.ended:
            self._go()
        ring.hold(ring.size() + len(self._partial))

    def _take(self, text: bytes) -> None:
        """Referee a line from the wire."""
        seat, match = self.awaited, self.table.match
        if self.ended or not seat:
            return
        try:
            highest = 244 if match.game.accents and self._sealed() else 126
            if len(text) > _LONGEST or (text and (min(text) < 32 or max(text) > highest)):
                raise Refused("it cannot be read")
            line = text.decode()
            if seat in self.seats:
                # After a restart a badge is told its own last lines, and at no other time.
                if self.ready or (self._sealed() and match.owed() not in (None, line)):
                    return self.stop(FORGED, seat)
                if seat in self._unsaved:
                    return self.stop(FORGOT, seat)
            for own in self.seats if self.ready and match.awaits_move else ():
                if line == f"{RESIGN} {own}" and not self.ring.me[SEATS] >> own - 1 & 1:
                    return self.stop(FORGED, own)
            self.add(line)
        except (Refused, UnicodeError) as reason:
            self.stop(FOUL, seat, f": {reason}")

    def _sealed(self) -> bool:
        return len(self.commitments) == COMMITMENT * len(self.table.match.game.keepers)

    def add(self, line: str) -> None:
        """Add the awaited line to its part of the log."""
        match = self.table.match
        if not self._sealed():
            if len(line) != COMMITMENT - 1:
                raise Refused("that is no commitment")
            self.commitments.extend(line.encode() + b"\n")
        elif match.over:
            self.reveals.extend(line.encode() + b"\n")
            self.revealed += 1
        else:
            return match.say(line)
        self.keep()

    def _read_roll(self) -> None:
        ring, me = self.ring, self.ring.me
        ahead = False
        for entry in ring.fellows() if ring.closed else ():
            if entry[GONE] & ~me[GONE]:
                me[GONE] |= entry[GONE]
                self.keep()
            state = entry[STATE]
            # A badge that broke the match off has counted no result, so none counts here.
            broken_off = state > ENDED or (state == ENDED and self.awaited)
            parted = me[GONE] & (1 << self.member | 1 << (entry[MEMBER] & 7))
            if broken_off and not parted and 0 < entry[SEATS] <= len(self.owners):
                return self.stop(min(state, FORGOT), entry[SEATS])
            ahead = ahead or (state <= DONE and held(entry) > ring.size())
        if me[GONE] >> self.member & 1:
            self.stop(OUT, self.seats[0])
        elif not self.ready:
            # This roll has been right round since the restart, so if nobody in it holds more,
            # nothing that this badge once said is still on its way.
            self.ready = not (self.awaited and (ahead or self.absent()))

    def _speak(self) -> None:
        """Add the lines that are this badge's to add and need no player."""
        match, ring = self.table.match, self.ring
        while seat := self.awaited:
            if ring.me[GONE] >> self.owners[seat - 1] & 1:
                line: str | None = self._for_the_gone(seat)
                if line is None:
                    return self.stop(LEFT, seat)
            elif seat not in self.seats:
                return
            elif not self._sealed():
                if match.secrets[seat - 1] is not None and self.saved():
                    self.work()
                return
            elif match.over:
                line = self.reveal(seat)
            else:
                line = self._resignation() if match.awaits_move else match.owed()
            if line is None:
                return
            self._partial = b""
            self.add(line)
        self._finish()

    def _for_the_gone(self, seat: int) -> str | None:
        """Whichever badge says this, it is the same line."""
        match = self.table.match
        if match.over:
            return ""
        if not match.opened:
            return None
        return f"{RESIGN} {seat}" if match.awaits_move else match.excuse()

    def _resignation(self) -> str | None:
        wishes = self.ring.me[SEATS]
        for entry in self.ring.others:
            if entry[SEATS] and entry[STATE] == PLAYING and entry[TAG:STATE] == self.ring.tag:
                wishes |= entry[SEATS]
        gone = self.ring.me[GONE]
        for seat, member in enumerate(self.owners if wishes or gone else b"", 1):
            if (wishes >> seat - 1 | gone >> member) & 1 and not self.table.match.game.is_out(seat):
                return f"{RESIGN} {seat}"
        return None

    def work(self) -> bool:
        """Do one slice of the commitment or audit that is due. Returns whether it was the last."""
        self.ring.due = 0
        if not self.job:
            from pencil.link.fairplay import audit, commit

            self.job = (audit if self._sealed() else commit)(self)
        for _ in self.job:
            return False
        self.job = None
        return True

    def await_save(self) -> None:
        """From now on, `saved` tells whether the table as it stands is on flash, or past hope."""
        self._edits, self._patient_until = self.table.edits, self.ring.now + PATIENCE
        self.table.save_now = True

    def saved(self) -> bool:
        hopeful = self.saving and self.ring.now < self._patient_until
        return self.table.saved[0] >= self._edits or not hopeful

    def stop(self, state: int, seat: int, detail: str = "") -> None:
        """End the match: because of `seat`, or with 0 because it is finished."""
        ring, table = self.ring, self.table
        self.forfeited = state == OUT and not table.match.over
        if seat and not self.forfeited:
            self.verdict = _WHY[state - OUT].format(table.names[seat - 1]) + detail
        ring.me[STATE], ring.me[MEMBER] = state, self.member
        ring.me[SEATS] = seat or self.seats[0]
        ring.party, ring.log = None, []
        self.ended, self.ready, self.job = True, False, None

    def _finish(self) -> None:
        """The log is whole: check it, and stay until no badge can need it again."""
        ring = self.ring
        if not self.agreed and not self.absent():
            lacking = [entry for entry in ring.fellows() if entry[STATE] <= PLAYING]
            if all(held(entry) >= ring.size() for entry in lacking if ring.closed):
                self.agreed = True
                self.keep()
                self.await_save()
        if not self._audited:
            if self.reveals and not (self.may_audit and self.work()):
                return
            self._audited = True  # this needs no save: after a restart it is done again
        if self.agreed and self.saved():
            ring.me[STATE] = DONE
            needed = any(entry[STATE] == PLAYING for entry in ring.fellows())
            unsure = self.absent() and not ring.closed
            if not (needed or unsure) or self._impatient:
                self.stop(ENDED, 0)

    def _go(self) -> None:
        """Leave a match that goes on, once everybody has heard the resignations."""
        ring = self.ring
        if self.only_watching(self.seats) and not self.absent():
            playing = [entry for entry in ring.fellows() if entry[STATE] <= DONE]
            if all(held(entry) >= ring.size() for entry in playing):
                ring.me[GONE] |= 1 << self.member
                self.stop(OUT, self.seats[0])
