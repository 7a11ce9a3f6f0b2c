"""A ring of screenless badges on a simulated clock, with cables and flash that can be made to fail.

The link is the firmware's own. Unlike the emulated machine, the rig skips the time in which nothing
happens and carries whole writes at once, which makes it quick enough for thousands of matches.
"""

import math
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from pencil.core.rng import Rng
from pencil.core.table import Table
from pencil.link.session import Session
from pencilbadge.games import desktop_part
from pencilbadge.link.bot import LinkBot, Offer, think

MS_PER_BYTE = 10_000 / 115_200
TICK = 2  # ms between a badge's looks at its port, as in the firmware's main loop
BUFFER = 512  # bytes that its port can hold
NEVER = math.inf


class Wire:
    """Carries bytes to a badge. `noise` is the share of them that is corrupted, lost or doubled."""

    def __init__(self, chance: random.Random, noise: float) -> None:
        self.chance = chance
        self.noise = noise
        self.plugged = True
        self.carried = 0
        self.cut_at = NEVER  # the count of bytes at which it comes out by itself
        self.tap: Callable[[bytes], object] | None = None
        self.queue: deque[tuple[float, bytes]] = deque()  # by time of arrival
        self._clean = self._run()

    def _run(self) -> float:
        """How many bytes get through before the next fault."""
        return int(math.log(1 - self.chance.random(), 1 - self.noise)) if self.noise else NEVER

    def carry(self, data: bytes, arrival: float) -> None:
        if not self.plugged:
            return
        if self.carried + len(data) > self.cut_at:
            data, self.plugged, self.cut_at = data[: int(self.cut_at) - self.carried], False, NEVER
        self.carried += len(data)
        if self.tap:
            self.tap(data)
        heard = b""
        while self._clean < len(data):
            at = int(self._clean)
            byte, wrong = data[at], data[at] ^ self.chance.randrange(1, 256)
            heard += data[:at] + bytes(self.chance.choice([[wrong], [], [byte, byte]]))
            data, self._clean = data[at + 1 :], self._run()
        self._clean -= len(data)
        self.queue.append((arrival, heard + data))


@dataclass(frozen=True)
class Save:
    """What the store keeps of a table."""

    table: Table  # for what never changes
    secrets: tuple[object, ...]
    transcript: bytes
    link_state: bytes

    def load(self) -> Table:
        old = self.table
        table = Table(old.name, old.kinds, old.names, old.match.game.options, old.seed + 1)
        table.match.secrets = list(self.secrets)
        for line in self.transcript.decode().splitlines():
            table.match.say(line)
        table.link_state, table.saved = self.link_state, table.version
        return table


class Badge:
    """Its moves are drawn afresh each time, so after a restart it is apt to contradict itself."""

    def __init__(self, rig: "Rig", players: list[tuple[str, str]], offer: Offer | None) -> None:
        self.rig, self.players, self.offer = rig, players, offer
        self.wire = Wire(rig.chance, rig.noise)  # the one that comes in
        self.lag: float = rig.chance.randrange(100, 2000)  # ms from a change until it is on flash
        self.thinking = False  # whether it holds its move back
        self.save: Save | None = None
        self.switch_on()

    def switch_on(self) -> None:
        saved = self.save.load() if self.save else None
        self.bot = LinkBot(self.players, self.rig.chance.randbytes, self.offer, saved, self._choose)
        self.on = True
        self.wake: float = self.rig.now + self.rig.chance.randrange(TICK)
        self._free, self._save_at = self.wake, NEVER
        self.wire.queue.clear()

    def switch_off(self) -> None:
        self.on, self.wake = False, NEVER

    @property
    def session(self) -> Session:
        assert self.bot.session
        return self.bot.session

    @property
    def ended(self) -> bool:
        return bool(self.bot.session and self.bot.session.ended)

    def _choose(self, table: Table, seat: int) -> str | None:
        if self.thinking:
            return None
        return self.draw_move(table) if table.match.opened else think(table, seat)

    def draw_move(self, table: Table) -> str:
        trials = desktop_part(table.name, "trials")
        return str(trials.random_move(table.match.game, self.rig.rng))

    def rouse(self, when: float) -> None:
        """Run at the first tick from `when`."""
        if self.on and when < self.wake:
            self.wake = self._free + max(math.ceil((when - self._free) / TICK), 0) * TICK

    def run(self, now: float, onward: "Badge") -> None:
        queue, data = self.wire.queue, b""
        while queue and queue[0][0] <= now:
            data += queue.popleft()[1]
        ring, session = self.bot.ring, self.bot.session
        if session and now >= self._save_at:
            self._store(session.table)
        out = self.bot.step(int(now), data[:BUFFER])
        sent = now + len(out) * MS_PER_BYTE  # a write returns when its last byte has left
        if out and onward.on:
            onward.wire.carry(out, sent)
            onward.rouse(sent)
        wake = now + ring.due - ring.now
        if session := self.bot.session:
            table = session.table
            if self._save_at == NEVER and table.saved != table.version:
                self._save_at = now + self.lag
            if not (self.thinking or session.ended) and table.due():
                wake = now
        self._free, self.wake = sent + TICK, NEVER
        self.rouse(min(wake, queue[0][0]) if queue else wake)

    def _store(self, table: Table) -> None:
        match = table.match
        self.save = Save(table, tuple(match.secrets), bytes(match.transcript), table.link_state[:])
        table.saved, self._save_at = table.version, NEVER


class Rig:
    """`seats` tells how many each badge carries. The first badge makes the offer."""

    def __init__(self, offer: Offer | None, seats: list[int], seed: int, noise: float = 0) -> None:
        self.chance, self.rng, self.noise = random.Random(seed), Rng(seed), noise
        self.now: float = 0
        self.badges = [
            Badge(
                self,
                [("easy", f"{chr(65 + i)}{n + 1}") for n in range(count)],
                None if i else offer,
            )
            for i, count in enumerate(seats)
        ]

    def advance(self, ms: float, until: Callable[[], object] = lambda: False) -> bool:
        """Let so much time pass, or less if `until` comes true. Returns whether it did."""
        end, badges = self.now + ms, self.badges
        for badge in badges:
            badge.rouse(self.now)  # the caller may have given it something to do
        while not until():
            wakes = [badge.wake for badge in badges]
            self.now = min(min(wakes), end)
            if self.now == end:
                return False
            i = wakes.index(self.now)
            badges[i].run(self.now, badges[(i + 1) % len(badges)])
        return True

    def seated(self) -> bool:
        return all(badge.bot.session for badge in self.badges)

    def ended(self) -> bool:
        return all(badge.ended for badge in self.badges)

    def fault(self) -> str:
        """What is wrong with how the match came out, or ""."""
        if not self.ended():
            return "the match did not end"
        sessions = [badge.session for badge in self.badges]
        matches = [session.table.match for session in sessions]
        if verdict := max(session.verdict for session in sessions):
            return verdict
        if any(not match.over or match.transcript != matches[0].transcript for match in matches):
            return "the transcripts differ"
        return "a secret was not revealed" if any(m.unhidden() for m in matches) else ""
