"""What saving costs in wear and pauses, on the flash model."""

import statistics
from typing import Any

from pencil.core import catalog
from pencil.core.table import PERSON, Table, run
from pencil.store import Store
from pencilbadge.saves.flash import ALIGNMENTS, ENDURANCE, Flash
from pencilbadge.trials import seat_names

PASS_MS = 20  # of the firmware's loop
PERSON_MS, BOT_MS = 3000, 1000  # a move; slow enough that every one gets a save of its own


def idle(store: Store, flash: Flash, ms: float) -> float:
    """Run the loop for so long. Returns the longest that flash held up one pass."""
    end, longest = flash.now + ms, 0.0
    while flash.now < end:
        before = flash.now
        store.tick(int(before))
        longest = max(longest, flash.now - before)
        flash.wait(PASS_MS)
    return longest


def _usual(name: str, seed: int) -> Table:
    """Default options: a person in seat 1, against normal bots."""
    players = max(2, catalog.rules(name).PLAYERS[0])
    kinds = [PERSON] + ["normal"] * (players - 1)
    return Table.deal(name, kinds, seat_names(players), {}, seed)


def _play(store: Store, flash: Flash, table: Table) -> float:
    """Returns the longest pause."""
    store.keep(table)
    pause = 0.0
    while seat := table.due():
        pause = max(pause, idle(store, flash, PERSON_MS if seat == 1 else BOT_MS))
        table.act(seat, run(table.think(seat, "normal")))
    store.finish(table)
    return max(pause, idle(store, flash, PERSON_MS))


def measure(rounds: int = len(ALIGNMENTS)) -> dict[str, Any]:
    """Each round is a usual match of every game, on a badge whose history is full.

    The flash lasts `flash_life_matches`, if its most worn sector goes on wearing as it did here.
    """
    flash, names = Flash(alignment=5), catalog.names()  # at which a slot's fourth block straddles
    store = Store(flash)
    for seed in range(10):
        _play(store, flash, _usual(names[seed % len(names)], seed))
    flash.erases.clear()
    erases: dict[str, list[int]] = {name: [] for name in names}
    longest_pause = 0.0
    for seed in range(rounds):
        for name in names:
            table, before = _usual(name, seed), flash.erases.total()
            longest_pause = max(longest_pause, _play(store, flash, table))
            erases[name].append(flash.erases.total() - before)
    return {
        "games": {
            name: {"erases_per_match": round(statistics.mean(erases[name]), 1)} for name in names
        },
        "flash_life_matches": ENDURANCE * rounds * len(names) // max(flash.erases.values()),
        "longest_flash_pause_ms": round(longest_pause),
    }
