"""What the firmware is held to, and the list of what it misses."""

from collections.abc import Iterator
from typing import Any

from pencilbadge.machine.costs import COSTS_MS

Row = dict[str, Any]

# On the emulated chip, for one badge at default options. `budgets_of` gives those that differ.
CHIP = {
    "boot_ms": 900,
    "cursor_median_ms": 16,
    "cursor_worst_ms": 50,
    "screen_median_ms": 130,
    "screen_ms": 250,
    "open_ms": 700,
    "sign_of_life_ms": 100,
    "move_median_ms": 250,
    "move_worst_ms": 1500,
    "first_mark_ms": 1000,
    "coach_ms": 10_000,
    "collecting_percent": 12,
    "idle_awake_percent": 20,
    "slower_percent": 0,
    "failed_allocations": 0,
    "free_kb": 28,
}
# By whether the badges are linked, and whether the options are the largest or the owner's own.
_OPEN_MS = {
    (False, False): CHIP["open_ms"],
    (False, True): 1000,
    (True, False): 1200,
    (True, True): 2000,
}
_FREE_LINKED_KB = 18
# No press may have so many pixels, collections or imports that they alone would use up its time.
COUNTED = {"cursor": CHIP["cursor_worst_ms"], "screen": CHIP["screen_ms"], "open": CHIP["open_ms"]}
# Without the chip.
SIMULATOR = {
    **{
        f"{kind}_{what}": int(ms / cost)
        for kind, ms in COUNTED.items()
        for what, cost in COSTS_MS.items()
    },
    "depth": 20,
    "drive_kb": 900,
    "slice_ms": 20,
    "move_median_ms": CHIP["move_median_ms"],
    "move_worst_ms": CHIP["move_worst_ms"],
}
BUDGETS = CHIP | SIMULATOR


def budgets_of(options: str) -> dict[str, int]:
    """For the row with these words for its options."""
    linked = "linked" in options or "cable" in options
    large = options.startswith(("largest", "own", "full"))
    found = BUDGETS | {"open_ms": _OPEN_MS[linked, large]}
    if linked:
        found["free_kb"] = _FREE_LINKED_KB
    if not options.startswith("default"):
        del found["move_median_ms"]
    return found


def missed_by(row: Row) -> Iterator[str]:
    name = f"{row['game']} ({row['options']})"
    if row.get("failure"):
        yield f"{name}: {row['failure']}"
    for key, budget in budgets_of(row["options"]).items():
        if key in row and (row[key] < budget if key == "free_kb" else row[key] > budget):
            side = "under" if key == "free_kb" else "over"
            where = f", at {row['worst'][key]}" if key in row.get("worst", ()) else ""
            yield f"{name}: {key} is {row[key]}, {side} {budget}{where}"


def missed(found: dict[str, Any]) -> Iterator[str]:
    for row in found["rows"]:
        yield from missed_by(row)
    if found.get("drive_kb", 0) > BUDGETS["drive_kb"]:
        yield f"drive_kb is {found['drive_kb']}, over {BUDGETS['drive_kb']}"
    yield from (f"{module} never ran" for module in found.get("unexercised", ()))
    for game, figures in found.get("bots", {}).items():
        if not figures["met"]:
            yield f"{game}: the bot misses its benchmark"
    yield from (f"link: {fault}" for fault in found.get("link", {}).get("faults", ()))
