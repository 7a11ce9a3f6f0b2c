"""Turns tapes into figures, and says which of them pass their budgets."""

import statistics
from collections.abc import Iterator
from typing import Any

from pencil.core import catalog
from pencil.store import HISTORY, Store
from pencil.store.matches import unpack
from pencil.store.reading import read
from pencilbadge.bench import scripts
from pencilbadge.bench.scripts import Script
from pencilbadge.flash import Flash
from pencilbadge.trials import Case
from pencilbadge.vm import playback, thinking
from pencilbadge.vm.playback import KB
from pencilbadge.vm.tape import Tape

Row = dict[str, Any]

CAP_KB = 110
_AMPLE_KB = 160
BUDGETS = {
    "heap_kb": CAP_KB,
    "depth": 20,
    "boot_ms": 1000,
    "open_ms": 1000,
    "button_worst_ms": 16,
    "slice_ms": 20,
    "move_median_ms": 250,
    "move_worst_ms": 2000,
    "growth_kb": 2,
    "drive_kb": 700,
}
_ONLY_AT_DEFAULT_OPTIONS = ("move_median_ms", "move_worst_ms")


def _heap(tape: Tape, exact: bool) -> Row:
    """Without `exact`, a tape that plays under the cap is not searched for its smallest."""
    failure = playback.capped(tape, CAP_KB * KB).failure
    if failure:
        return {"heap_kb": playback.smallest_cap(tape, CAP_KB, _AMPLE_KB), "failure": failure}
    return {"heap_kb": playback.smallest_cap(tape, 64, CAP_KB) if exact else CAP_KB}


def _transcripts(saved: bytes) -> list[bytes]:
    store = Store(Flash(content=saved))
    finished = [unpack(*read(store, serial)) for serial in store.serials(HISTORY)]
    if not finished:
        raise RuntimeError("no finished match was saved")
    return [bytes(table.match.transcript) for table in finished]


def _times(tape: Tape) -> Row:
    run = playback.timed(tape)
    if run.failure or _transcripts(run.saved) != _transcripts(tape.saved):
        raise RuntimeError(run.failure or "the VM played another match than the simulator did")
    passes = list(zip(tape.passes, run.times, strict=True))
    # A button that leads to another screen is timed with that screen.
    leaving = [any(p.whole for p in tape.passes[i : i + 4]) for i in range(len(passes))]
    buttons = [
        (p, ms) for (p, ms), gone in zip(passes, leaving, strict=True) if p.button and not gone
    ]
    rest = [
        (p, ms) for (p, ms), gone in zip(passes, leaving, strict=True) if not (p.button or gone)
    ]

    def until_drawn(part: str) -> float:
        own = [(p, ms) for p, ms in passes if p.part == part]
        drawn = [i for i, (p, _) in enumerate(own) if p.whole]
        return sum(ms for _, ms in own[: drawn[-1 if part == "start" else 0] + 1]) if drawn else 0

    slowest, worst = max(buttons, key=lambda pair: pair[1])
    return {
        "boot_ms": until_drawn("boot"),
        "open_ms": until_drawn("open"),
        "button_median_ms": statistics.median(ms for _, ms in buttons),
        "button_worst_ms": worst,
        "slowest_button_on": slowest.screen,
        "pixels_median": statistics.median(p.pixels for p, _ in buttons),
        "pixels_worst": max(p.pixels for p, _ in buttons),
        "screen_ms": max(ms for p, ms in passes if p.whole and p.screen != "home"),
        "other_ms": max(ms for _, ms in rest),
    }


def _bots(script: Script) -> Row:
    trials = catalog.part(script.game, "desktop.trials")
    case = trials.LARGEST if script.largest else Case(2, {})
    seeds = range(1 if script.largest else 3)
    found = thinking.measure(script.game, ["hard"] * case.players, case.options, seeds)
    return {
        "slice_ms": found.longest_slice,
        "move_median_ms": statistics.median(found.moves),
        "move_worst_ms": max(found.moves),
    }


def measure(script: Script, exact: bool) -> Row:
    tape = scripts.record(script)
    row = {"game": script.game, "options": str(script), "depth": tape.depth, **_times(tape)}
    row |= _heap(tape, exact) | ({} if script.linked else _bots(script))
    row["modules"] = sorted(tape.modules)
    return {
        key: round(value, 1) if isinstance(value, float) else value for key, value in row.items()
    }


def soak(matches: int) -> Row:
    tape = scripts.soak(matches)
    run = playback.capped(tape, CAP_KB * KB)
    row: Row = {"game": "soak", "options": f"{matches} matches", "heap_kb": CAP_KB}
    if run.failure:
        row |= {"heap_kb": playback.smallest_cap(tape, CAP_KB, _AMPLE_KB), "failure": run.failure}
        run = playback.capped(tape, row["heap_kb"] * KB)
    first = run.weights[min(len(catalog.names()), matches) - 1]
    return row | {"growth_kb": round((run.weights[-1] - first) / KB, 2)}


def misses(row: Row) -> Iterator[str]:
    for key, budget in BUDGETS.items():
        applies = key not in _ONLY_AT_DEFAULT_OPTIONS or row["options"] == "default"
        if applies and row.get(key, 0) > budget:
            yield f"{row['game']} ({row['options']}): {key} is {row[key]}, over {budget}"
