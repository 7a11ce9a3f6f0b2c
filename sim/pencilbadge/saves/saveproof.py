"""What saving costs: wear and pauses on the flash model, and time on the 32-bit VM."""

import json
import statistics
from typing import Any

from pencil.core import catalog
from pencil.core.table import PERSON, Table, run
from pencil.store import Store, slots
from pencilbadge.saves.flash import ALIGNMENTS, ENDURANCE, Flash
from pencilbadge.saves.powercuts import idle
from pencilbadge.trials import seat_names
from pencilbadge.vm import host, thinking

PERSON_MS, BOT_MS = 3000, 1000  # a move; slow enough that every one gets a save of its own


def _usual(name: str, seed: int) -> Table:
    """Default options: a person in seat 1, against normal bots."""
    players = max(2, catalog.rules(name).PLAYERS[0])
    kinds = [PERSON] + ["normal"] * (players - 1)
    return Table.deal(name, kinds, seat_names(players), {}, seed)


def _play(store: Store, flash: Flash, table: Table) -> tuple[float, bytes]:
    """Returns the longest pause, and the save file as it was before the last move."""
    store.keep(table)
    pause, before = 0.0, flash
    while seat := table.due():
        pause = max(pause, idle(store, flash, PERSON_MS if seat == 1 else BOT_MS))
        before = flash.cut()
        table.act(seat, run(table.think(seat, "normal")))
    store.finish(table)
    return max(pause, idle(store, flash, PERSON_MS)), before.read(0, slots.SIZE)


def resume_on_vm(name: str, content: bytes, heap: int = 1 << 20) -> dict[str, float]:
    """Estimated milliseconds to open the store, to resume, and for the busiest pass of a save."""
    with thinking.game_drive(name) as drive:
        (drive / slots.FILE).write_bytes(content)
        code = f"{thinking.PRELUDE}import saving\nsaving.resume({json.dumps(name)})"
        outcome = host.run(code, drive, heap)
    if outcome.failed:
        raise RuntimeError(f"{name} did not resume on the VM:\n{outcome.output}")
    times: dict[str, float] = {}
    for (_, _, start), (event, _, end) in zip(outcome.calls, outcome.calls[1:], strict=False):
        if event != "mark":
            times[event] = max(times.get(event, 0), round((end - start) / host.FUEL_PER_MS, 1))
    return times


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
    late: dict[str, list[tuple[int, bytes]]] = {name: [] for name in names}
    longest_pause = 0.0
    for seed in range(rounds):
        for name in names:
            table, before = _usual(name, seed), flash.erases.total()
            pause, content = _play(store, flash, table)
            longest_pause = max(longest_pause, pause)
            erases[name].append(flash.erases.total() - before)
            late[name].append((len(table.match.transcript), content))
    return {
        "games": {
            name: {
                "erases_per_match": round(statistics.mean(erases[name]), 1),
                **resume_on_vm(name, statistics.median_high(late[name])[1]),
            }
            for name in names
        },
        "flash_life_matches": ENDURANCE * rounds * len(names) // max(flash.erases.values()),
        "longest_flash_pause_ms": round(longest_pause),
    }
