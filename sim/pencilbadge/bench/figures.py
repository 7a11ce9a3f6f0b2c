"""Turns tapes into figures."""

import statistics
from collections.abc import Iterable
from typing import Any

from pencil.core import catalog
from pencil.store import HISTORY, Store
from pencil.store.matches import read, unpack
from pencilbadge.bench import scripts, tour
from pencilbadge.bench.scripts import Script
from pencilbadge.games import desktop_part
from pencilbadge.release import build
from pencilbadge.saves.flash import Flash
from pencilbadge.trials import Case
from pencilbadge.vm import playback, thinking
from pencilbadge.vm.playback import KB
from pencilbadge.vm.tape import Tape

Row = dict[str, Any]

CAP_KB = 110
_SCANT_KB, _AMPLE_KB = 82, 174
SOAK = 50  # matches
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


def _heap(tape: Tape, exact: bool) -> int:
    """Without `exact`, a tape that plays under the cap is not searched for its smallest."""
    if playback.capped(tape, CAP_KB * KB).failure:
        return playback.smallest_cap(tape, CAP_KB, _AMPLE_KB)
    return playback.smallest_cap(tape, _SCANT_KB, CAP_KB + 4) if exact else CAP_KB


def _transcripts(saved: bytes) -> list[bytes]:
    store = Store(Flash(content=saved))
    finished = [unpack(*read(store, serial)) for serial in store.serials(HISTORY)]
    if not finished:
        raise RuntimeError("no finished match was saved")
    return [bytes(table.match.transcript) for table in finished]


def check_same_matches(tape: Tape, run: playback.Playback) -> None:
    if run.failure or _transcripts(run.saved) != _transcripts(tape.saved):
        raise RuntimeError(run.failure or "the VM played another match than the simulator did")


def _times(tape: Tape) -> Row:
    run = playback.timed(tape)
    check_same_matches(tape, run)
    passes = list(zip(tape.passes, run.times, strict=True))
    # A button that leads to another screen is timed with that screen.
    leaving = [any(p.whole for p in tape.passes[i : i + 4]) for i in range(len(passes))]
    buttons = [
        (p, ms) for (p, ms), gone in zip(passes, leaving, strict=True) if p.button and not gone
    ]
    rest = [
        (p, ms) for (p, ms), gone in zip(passes, leaving, strict=True) if not (p.button or gone)
    ]

    def until_drawn(part: str, screens: int = 1) -> float:
        own = [(p, ms) for p, ms in passes if p.part == part]
        drawn = [i for i, (p, _) in enumerate(own) if p.whole]
        return sum(ms for _, ms in own[: drawn[screens - 1] + 1])

    opening = {}
    if any(p.part == "open" for p in tape.passes):
        # A match draws an empty screen first, and then its sheet.
        opening["open_ms"] = max(until_drawn("open"), until_drawn("start", 2))
    slowest, worst = max(buttons, key=lambda pair: pair[1])
    return {
        "boot_ms": until_drawn("boot"),
        **opening,
        "button_median_ms": statistics.median(ms for _, ms in buttons),
        "button_worst_ms": worst,
        "slowest_button_on": slowest.screen,
        "pixels_median": statistics.median(p.pixels for p, _ in buttons),
        "pixels_worst": max(p.pixels for p, _ in buttons),
        "screen_ms": max(ms for p, ms in passes if p.whole and p.screen != "home"),
        "other_ms": max(ms for _, ms in rest),  # saves, imports and collections
    }


def measure_bots(script: Script) -> Row:
    trials = desktop_part(script.game, "trials")
    case = trials.LARGEST if script.largest else Case(2, {})
    seeds = range(1 if script.largest else 3)
    found = thinking.measure(script.game, ["hard"] * case.players, case.options, seeds)
    return {
        "slice_ms": found.longest_slice,
        "move_median_ms": statistics.median(found.moves),
        "move_worst_ms": max(found.moves),
    }


def _row(game: str, options: str, tape: Tape, figures: Row) -> Row:
    rounded = {k: round(v, 1) if isinstance(v, float) else v for k, v in figures.items()}
    return {"game": game, "options": options, **rounded, "modules": sorted(tape.modules)}


def measure(script: Script, exact: bool) -> Row:
    tape = scripts.record(script)
    figures = {"heap_kb": _heap(tape, exact), "depth": tape.depth, **_times(tape)}
    return _row(
        script.game, str(script), tape, figures | ({} if script.linked else measure_bots(script))
    )


def measure_tour(name: str, exact: bool) -> Row:
    tape = tour.record(name)
    run = playback.timed(tape)
    check_same_matches(tape, run)
    figures: Row = {"heap_kb": _heap(tape, exact), "depth": tape.depth}
    for each, ms in zip(tape.passes, run.times, strict=True):
        # The last pass of the self-test to draw by itself is the one that times a bot's move.
        if each.part == "self-test" and each.drawn and not each.button:
            figures["self_test_move_ms"] = ms
    return _row("tour", name, tape, figures)


def measure_soak(matches: int) -> Row:
    """Each playback is long, so the cap is raised in steps instead of being searched for."""
    tape, cap = scripts.soak(matches), CAP_KB
    while (run := playback.capped(tape, cap * KB)).failure:
        if (cap := cap + 5) > _AMPLE_KB:
            raise RuntimeError(run.failure)
    growth = run.weights[-1] - run.weights[min(len(catalog.names()), matches) - 1]
    return _row("soak", f"{matches} matches", tape, {"heap_kb": cap, "growth_kb": growth / KB})


def drive_kb() -> int:
    """In whole blocks of the badge's file system, and without the save file."""
    return sum(-(-len(data) // 512) for data in build.drive_files().values()) // 2


def unexercised(rows: Iterable[Row]) -> list[str]:
    """The firmware's modules that no tape has imported."""
    sources = [name for name in build.own_files() if name.endswith(".py")]
    modules = {build.dotted(name) for name in sources if name not in build.ENTRY_POINTS}
    return sorted(modules.difference(*(row["modules"] for row in rows)))
