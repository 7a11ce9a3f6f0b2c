"""Plays a match over the flash model, and cuts the power at every state that the flash passes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pencil.core.table import Table
from pencil.store import Store, matches, results
from pencil.store.keys import HISTORY
from pencil.store.matches import read
from pencilbadge.saves.flash import Flash
from pencilbadge.saves.wear import idle

# A step of a script: milliseconds to wait first, a seat, and its secret or move.
Step = tuple[int, int, str]


def _standing(table: Table) -> tuple[object, ...]:
    return table.seed, len(table.match.unhidden()), bytes(table.match.transcript)


def _counted(store: Store, name: str) -> int:
    return sum(map(sum, results.tally(store, name).values()))


def _loaded(store: Store, name: str) -> tuple[object, ...]:
    """Where a store has a game's last match, how that stands, and how many it has counted."""
    history = [serial for serial in store.serials(HISTORY) if read(store, serial)[0] == name]
    if name in store.unfinished():
        place, serial = "unfinished", store.newest(name)
    elif history:
        place, serial = "history", history[0]
    else:
        return ()
    parts = read(store, serial)[1]
    facts = matches.facts(parts)
    standing = facts["seed"], facts["secrets"].count(None), bytes(parts[2][:])
    return place, _counted(store, name), *standing


@dataclass
class Verdict:
    cuts: int = 0
    cuts_in_recovery: int = 0
    oldest_ms: float = 0  # the longest that a loaded state had been out of date
    faults: list[str] = field(default_factory=list)


class PowerCutChecker:
    """Knows each state that a match has been in, and judges what a power-on would load.

    The game must be one with a secret for every seat.
    """

    def __init__(self, flash: Flash, name: str, verdict: Verdict, recover: int = 0) -> None:
        """It also goes on playing from one in every `recover` different outcomes of a cut."""
        self.flash, self.name, self.verdict, self.recover = flash, name, verdict, recover
        self.store = Store(flash)
        self.state = _loaded(self.store, name)
        self.outdated: dict[object, float] = {}  # earlier states, and when each was left
        self.outcomes: set[object] = set()
        self.script: list[Step] = []
        self.bystanders = self._bystanders(self.store)
        flash.on_step = self.judge

    def _bystanders(self, store: Store) -> object:
        """What the match must not harm. Its own end may push the oldest out of the history."""
        others = [name for name in store.unfinished() if name != self.name]
        history = [
            serial for serial in store.serials(HISTORY) if read(store, serial)[0] != self.name
        ]
        whole = all(read(store, serial)[0] for serial in history)
        return others, whole, store.get("volume"), store.blobs("track")

    def note(self, place: str, table: Table) -> None:
        self.outdated[self.state] = self.flash.now
        self.state = (place, _counted(self.store, self.name), *_standing(table))

    def judge(self) -> None:
        verdict, flash = self.verdict, self.flash.cut()
        store = Store(flash)
        state = _loaded(store, self.name)
        if self.script:
            verdict.cuts += 1
        else:
            verdict.cuts_in_recovery += 1
        if state != self.state:
            if state not in self.outdated:
                verdict.faults.append(f"at {self.flash.now:.0f} ms, a state that never was")
                return
            verdict.oldest_ms = max(verdict.oldest_ms, self.flash.now - self.outdated[state])
        if self._bystanders(store) != self.bystanders:
            verdict.faults.append(f"at {self.flash.now:.0f} ms, another document was harmed")
        # What the store does next depends only on what it found in the slots.
        outcome = tuple(store.slots.keys), tuple(store.slots.serials)
        if self.recover and outcome not in self.outcomes and state[:1] == ("unfinished",):
            self.outcomes.add(outcome)
            if len(self.outcomes) % self.recover == 0:
                PowerCutChecker(flash, self.name, verdict).carry_on(self.script)

    def carry_on(self, script: list[Step]) -> None:
        """Recover: resume the match, and take its next step."""
        table = self.store.resume(self.name)
        done = len(table.kinds) - len(table.match.unhidden()) + table.match.moves
        self._follow(table, script[done : done + 1])

    def play(self, table: Table, script: list[Step]) -> None:
        self.script = script
        self.note("unfinished", table)
        self._follow(table, script)

    def _follow(self, table: Table, script: Iterable[Step]) -> None:
        self.store.keep(table)
        for wait, seat, text in script:
            idle(self.store, self.flash, wait)
            table.act(seat, text)
            self.note("unfinished", table)
        if table.match.over:
            self.store.finish(table)
            self.note("history", table)
        idle(self.store, self.flash, 2000)
        self.judge()
