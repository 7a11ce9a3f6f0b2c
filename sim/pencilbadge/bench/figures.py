"""Turns a recording, and its replay on the chip, into a row of figures."""

import functools
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from pencil.core import catalog
from pencil.store import slots
from pencilbadge.bench import micropython_replay, thinking, tour
from pencilbadge.bench.budgets import COUNTED, Row
from pencilbadge.bench.chip_replay import ChipReplay, TimedStep
from pencilbadge.bench.scripts import Script, case_of
from pencilbadge.bench.session import (
    BOOT,
    COACHING,
    CURSOR,
    MOVE,
    OPENING,
    REST,
    SCREEN,
    SWITCH_ON,
    Recording,
    Step,
)
from pencilbadge.chip import debugger, fat, firmware
from pencilbadge.chip.board import SLICE_MS
from pencilbadge.chip.cpu import Fault
from pencilbadge.chip.drive import installed
from pencilbadge.machine.costs import COSTS_MS
from pencilbadge.playing.player import contact_sheet
from pencilbadge.release import build

KB = 1024
_HOT = 5  # C functions named for each press
_load_firmware = functools.cache(firmware.load)  # reading an .elf's names takes a second


def place(number: int, step: Step) -> str:
    badge = f" of badge {step.who + 1}" if step.shown[1:] else ""
    if step.key == SWITCH_ON:
        return f"step {number}, power-on"
    return f"step {number}, {step.key} on {step.screen}{badge}"


def _worst(row: Row, key: str, values: Iterable[tuple[float, str]], least: bool = False) -> None:
    """Put the worst of the values into the row, with where it was."""
    if found := (min if least else max)(values, default=None):
        row[key], row.setdefault("worst", {})[key] = found


def merged(*rows: Row) -> Row:
    whole = {key: value for row in rows for key, value in row.items()}
    return whole | {"worst": {k: v for row in rows for k, v in row.get("worst", {}).items()}}


def _rounded(row: Row) -> Row:
    return {k: round(v, 1) if isinstance(v, float) else v for k, v in row.items()}


def _hot(profile: Counter[str], most: int) -> dict[str, float]:
    return {name: round(slices * SLICE_MS, 1) for name, slices in profile.most_common(most)}


def press(timed: TimedStep) -> Row:
    """All that is known of one step on the chip."""
    step = timed.step
    return _rounded(
        {
            "badge": step.who + 1,
            "key": step.key,
            "on": step.screen,
            "screen": step.leads_to,
            "kind": step.kind,
            "same": timed.same,
            "first_ms": timed.first_ms,
            "still_ms": timed.still_ms,
            "awake_ms": timed.awake,
            "thoughts": step.thoughts,
            "imports": step.counts["imports"],
            "collections": timed.collections,
            "free_kb": timed.free and timed.free / KB,
            "failed_allocations": None if timed.collections is None else timed.failed_allocations,
            "hot_ms": _hot(timed.profile, _HOT),
        }
    )


def _thinking_ms(timed: TimedStep) -> float:
    """For each move or hint. The time until the pause menu has been drawn over does not count."""
    menu_ms = sum(timed.sweeps[:1]) if timed.step.screen == "pause" else 0
    return max((timed.still_ms or 0) - menu_ms, 0) / timed.step.thoughts


def _times(steps: Sequence[TimedStep]) -> Row:
    row: Row = {}

    def of(
        kind: str, value: Callable[[TimedStep], Any] = lambda t: t.still_ms
    ) -> list[tuple[float, str]]:
        drew = [
            (n, t) for n, t in enumerate(steps) if t.step.kind == kind and t.still_ms is not None
        ]
        return [(value(timed), place(number, timed.step)) for number, timed in drew]

    for key, kind in (("boot_ms", BOOT), ("cursor_worst_ms", CURSOR), ("screen_ms", SCREEN)):
        _worst(row, key, of(kind))
    _worst(row, "open_ms", of(OPENING))
    _worst(row, "coach_ms", of(COACHING))
    # The report is drawn empty, and then again when its first mark gives a player a row.
    reports = of(COACHING, lambda timed: timed.step.screen == "result" and sum(timed.sweeps[1:2]))
    _worst(row, "first_mark_ms", [report for report in reports if report[0]])
    signs = [
        each for kind in (OPENING, COACHING) for each in of(kind, lambda timed: timed.first_ms)
    ]
    _worst(row, "sign_of_life_ms", signs)
    # Where several bots move on one press, each move ends a wait for the screen to change.
    shares = of(MOVE, _thinking_ms)
    _worst(row, "move_worst_ms", shares + of(MOVE, lambda timed: timed.longest_wait))
    medians = {"cursor_median_ms": of(CURSOR), "screen_median_ms": of(SCREEN)}
    for key, values in (medians | {"move_median_ms": shares}).items():
        if values:
            row[key] = statistics.median(ms for ms, _ in values)
    if rests := [timed for timed in steps if timed.step.key == REST]:
        row["idle_awake_percent"] = max(100 * t.awake / (t.awake + t.asleep) for t in rests)
    return row


def _heap(steps: Sequence[TimedStep]) -> Row:
    row: Row = {}
    weighed = [(t.free / KB, place(n, t.step)) for n, t in enumerate(steps) if t.free is not None]
    if weighed:
        _worst(row, "free_kb", weighed, least=True)
        row["failed_allocations"] = sum(timed.failed_allocations for timed in steps)
        if failed := [place(n, t.step) for n, t in enumerate(steps) if t.failed_allocations]:
            row["worst"]["failed_allocations"] = failed[0]
        pressed = [timed for timed in steps if timed.step.kind not in (BOOT, "")]
        profile = sum((timed.profile for timed in pressed), Counter[str]())
        if awake := sum(timed.awake for timed in pressed):
            row["collecting_percent"] = 100 * debugger.collecting(profile) / awake
            row["hot_percent"] = {
                name: round(100 * ms / awake, 1) for name, ms in _hot(profile, 2 * _HOT).items()
            }
    return row


def of_replay(steps: Sequence[TimedStep]) -> Row:
    compared = {"screens": sum(len(timed.step.shown) for timed in steps)}
    return _rounded(merged(_times(steps), _heap(steps), compared))


def _slowing(steps: Sequence[TimedStep], ends: list[int]) -> Row:
    """The last round of all the games against the first, by the time awake within the matches."""
    games = len(catalog.names())
    starts = [0, *ends[games - 1 :: games]]
    if len(starts) < 3 or len(steps) < ends[-1]:
        return {}
    first, last = (
        sum(t.awake for t in steps[a:b] if t.step.screen in ("play", "hide", "pause"))
        for a, b in (starts[:2], starts[-2:])
    )
    return {"slower_percent": round(100 * (last / first - 1))}


def _differs(where: str, number: int, step: Step, seen: list[Image.Image]) -> str:
    """Says that a screen is not the simulator's, and leaves a picture of both."""
    frames = [shown.picture() for shown in step.shown[: len(seen)]] + seen
    captions = [name for name in ("the simulator", where) for _ in seen]
    with tempfile.NamedTemporaryFile(prefix="pencilbadge-", suffix=".png", delete=False) as file:
        contact_sheet(frames, captions, len(seen)).save(file, "PNG")
    return f"{where}'s screen is not the simulator's after {place(number, step)} ({file.name})"


def difference(number: int, step: Step, replay: ChipReplay) -> str:
    found = _differs("the chip", number, step, [b.display.picture() for b in replay.group.boards])
    said = " ".join(replay.console.split()[-40:])
    return f"{found}; the console ends: {said}" if said else found


def on_chip(recording: Recording, file: Path, every_press: bool = False) -> Row:
    replay, steps, row = ChipReplay(_load_firmware(file), every_press), list[TimedStep](), Row()
    try:
        for number, timed in enumerate(replay.play(recording)):
            if not timed.same:
                row["failure"] = difference(number, timed.step, replay)
                if timed.failed_allocations:
                    row["failure"] += "; memory ran out during that press"
                break
            steps.append(timed)
    except Fault as fault:
        row["failure"] = f"{fault}, at {place(len(steps), recording.steps[len(steps)])}"
    row |= of_replay(steps) | _slowing(steps, recording.match_ends)
    if every_press:
        row["presses"] = [press(timed) for timed in steps]
    return row


def on_simulator(recording: Recording) -> Row:
    """What each kind of press does that would cost the chip time."""
    row: Row = {}
    for kind in COUNTED:
        steps = [(n, step) for n, step in enumerate(recording.steps) if step.kind == kind]
        for what in COSTS_MS:
            _worst(row, f"{kind}_{what}", ((s.counts[what], place(n, s)) for n, s in steps))
    return row


def on_micropython(recording: Recording) -> Row:
    """Of the first badge. The heap is too rough for a budget, so only running out fails."""
    row, weighed = Row(), list[tuple[float, str]]()
    for number, seen in micropython_replay.replay(recording):
        step = recording.steps[number]
        if isinstance(seen, int):
            weighed.append((seen / KB, place(number, step)))
        elif not step.shown[0].matches(seen):
            row["failure"] = _differs("MicroPython", number, step, [seen])
            break
    _worst(row, "vm_free_kb", weighed, least=True)
    if row.get("vm_free_kb", 0) < 0:
        row.setdefault("failure", f"a MemoryError is likely at {row['worst']['vm_free_kb']}")
    return _rounded(row)


def bots_thinking(script: Script) -> Row:
    case = case_of(script)
    seeds = range(1 if script.largest else 3)
    found = thinking.measure(script.game, ["hard"] * case.players, case.options, seeds)
    return _rounded(
        {
            "slice_ms": found.longest_slice,
            "move_median_ms": statistics.median(found.moves),
            "move_worst_ms": max(found.moves),
        }
    )


def drive_kb() -> int:
    """In whole clusters, with the folders and without the save file."""
    return (fat.used(installed({})) - slots.SIZE) // KB


def unexercised(rows: Iterable[Row]) -> list[str]:
    """The firmware's modules that no script has imported."""
    sources = [name for name in build.sources() if name.endswith(".py")]
    modules = {build.dotted(name) for name in sources if name not in build.ENTRY_POINTS}
    return sorted(modules.difference(tour.elsewhere(), *(row["modules"] for row in rows)))
