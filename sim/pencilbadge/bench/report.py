"""What `bench` found, as text, and the list of what it missed."""

from collections.abc import Iterator
from typing import Any

from pencilbadge.bench.figures import BUDGETS

_ONLY_AT_DEFAULT_OPTIONS = ("move_median_ms", "move_worst_ms")
_COLUMNS = {
    "heap_kb": ("heap", "KB"),
    "depth": ("call", "depth"),
    "boot_ms": ("power", "on"),
    "open_ms": ("open", "game"),
    "screen_ms": ("whole", "screen"),
    "button_median_ms": ("button", "median"),
    "button_worst_ms": ("", "worst"),
    "pixels_median": ("pixels", "median"),
    "pixels_worst": ("", "worst"),
    "slice_ms": ("bot", "slice"),
    "move_median_ms": ("move", "median"),
    "move_worst_ms": ("", "worst"),
}


def misses(found: dict[str, Any]) -> Iterator[str]:
    for row in found["rows"]:
        for key, budget in BUDGETS.items():
            applies = key not in _ONLY_AT_DEFAULT_OPTIONS or row["options"] == "default"
            if applies and row.get(key, 0) > budget:
                yield f"{row['game']} ({row['options']}): {key} is {row[key]}, over {budget}"
    if found.get("drive_kb", 0) > BUDGETS["drive_kb"]:
        yield f"drive_kb is {found['drive_kb']}, over {BUDGETS['drive_kb']}"
    yield from (f"{module} never ran on the VM" for module in found.get("unexercised", ()))
    for game, figures in found.get("bots", {}).items():
        if not figures["met"]:
            yield f"{game}: the bot misses its benchmark"
    yield from (f"link: {fault}" for fault in found.get("link", {}).get("faults", ()))


def _cells(row: dict[str, Any]) -> str:
    return "".join(f"{row[key]:7.0f}" if key in row else f"{'-':>7}" for key in _COLUMNS)


def _tree(name: str, value: Any, indent: str = "") -> Iterator[str]:
    name = name.replace("_", " ")
    if not isinstance(value, dict):
        yield f"{indent}{name}: {'none' if value == [] else value}"
    elif any(isinstance(part, dict) for part in value.values()):
        yield indent + name
        for key, part in value.items():
            yield from _tree(key, part, indent + "  ")
    else:
        parts = (f"{key.replace('_', ' ')} {part}" for key, part in value.items())
        yield f"{indent}{name}: {', '.join(parts)}"


def lines(found: dict[str, Any]) -> Iterator[str]:
    yield "Times are estimates for the badge, in ms, from the instructions that the VM counts.\n"
    for half in (0, 1):
        yield f"{'':28}" + "".join(f"{title[half]:>7}" for title in _COLUMNS.values())
    yield f"{'budget':28}{_cells(BUDGETS)}"
    for row in found["rows"]:
        yield f"{row['game']:12}{row['options']:16}{_cells(row)}"
    yield ""
    rest = {k: v for row in found["rows"] for k, v in row.items()} | found
    for key in (
        "growth_kb",
        "self_test_move_ms",
        "drive_kb",
        "unexercised",
        "bots",
        "saves",
        "link",
    ):
        if key in rest:
            yield from _tree(key, rest[key])
