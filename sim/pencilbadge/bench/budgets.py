"""What the firmware is held to, and the list of what it misses."""

from collections.abc import Iterator
from typing import Any

from pencilbadge.machine.costs import COSTS_MS

Row = dict[str, Any]

# On the emulated chip.
CHIP = {
    "boot_ms": 1200,
    "cursor_median_ms": 16,
    "cursor_worst_ms": 50,
    "screen_ms": 150,
    "open_ms": 700,
    "sign_of_life_ms": 100,
    "move_median_ms": 250,
    "move_worst_ms": 2000,
    "collecting_percent": 10,
    "idle_awake_percent": 20,
    "slower_percent": 0,
    "failed_allocations": 0,
    "free_kb": 20,
    "free_alone_kb": 30,  # at default options
}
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


def missed_by(row: Row) -> Iterator[str]:
    name, default = f"{row['game']} ({row['options']})", row["options"].startswith("default")
    if row.get("failure"):
        yield f"{name}: {row['failure']}"
    for key, budget in BUDGETS.items():
        if key == "free_kb" and row["options"] == "default":
            budget = BUDGETS["free_alone_kb"]
        if key not in row or (key == "move_median_ms" and not default):
            continue
        if row[key] < budget if key == "free_kb" else row[key] > budget:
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
