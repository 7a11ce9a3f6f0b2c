"""What `bench` found, as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from pencilbadge.bench.budgets import BUDGETS, COUNTED, Row

_COLUMNS = {
    "boot_ms": ("power", "on"),
    "cursor_median_ms": ("cursor", "median"),
    "cursor_worst_ms": ("", "worst"),
    "screen_median_ms": ("screen", "median"),
    "screen_ms": ("", "worst"),
    "open_ms": ("open", "worst"),
    "sign_of_life_ms": ("", "sign"),
    **{
        f"{kind}_{what}": (kind * (what == "pixels"), title)
        for kind in COUNTED
        for what, title in (("pixels", "pixels"), ("collections", "gc"), ("imports", "imports"))
    },
    "slice_ms": ("bot", "slice"),
    "move_median_ms": ("move", "median"),
    "move_worst_ms": ("", "worst"),
    "first_mark_ms": ("coach", "first"),
    "coach_ms": ("", "all"),
    "collecting_percent": ("gc", "%"),
    "free_kb": ("free", "KB"),
    "failed_allocations": ("failed", "allocs"),
    "vm_free_kb": ("free", "~KB"),
    "idle_awake_percent": ("idle", "%"),
    "depth": ("call", "depth"),
    "screens": ("same", "screens"),
}
_REST = ("slower_percent", "drive_kb", "unexercised", "bots", "saves", "link")


def _number(value: float | None, width: int = 7) -> str:
    return "-".rjust(width) if value is None else f"{value:{width}.0f}"


def presses(steps: Iterable[Row]) -> Iterator[str]:
    yield (
        "step badge key    on         to         kind    first  still  awake imports     gc"
        "   free  most of the time awake, in ms"
    )
    for number, step in enumerate(steps):
        names = f"{step['key']:7}{step['on']:11}{step['screen']:11}{step['kind']:6}"
        times = "".join(_number(step[key]) for key in ("first_ms", "still_ms", "awake_ms"))
        counts = "".join(_number(step[key]) for key in ("imports", "collections", "free_kb"))
        hot = ", ".join(f"{name} {ms:.0f}" for name, ms in step["hot_ms"].items() if ms >= 2)
        yield f"{number:4}{step['badge']:6} {names}{times} {counts}  {hot}".rstrip()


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
    rows = found["rows"]
    for row in rows:
        if "presses" in row:
            yield f"{row['game']} ({row['options']})"
            yield from presses(row["presses"])
            yield from (f"{share:6}% {name}" for name, share in row.get("hot_percent", {}).items())
            yield ""
    if "firmware" in found:
        yield f"CircuitPython {found['firmware']} on an emulated chip, not a badge; times in ms."
    else:
        yield "Counts are the simulator's. The heap and the bots' ms are estimates."
    columns = {key: title for key, title in _COLUMNS.items() if any(key in row for row in rows)}
    yield ""
    for half in (0, 1):
        yield f"{'':35}" + "".join(f"{title[half]:>8}" for title in columns.values())
    for row in (Row(BUDGETS, game="budget", options=""), *rows):
        cells = "".join(_number(row.get(key), 8) for key in columns)
        yield f"{row['game']:12}{row['options']:23}{cells}"
    yield ""
    rest = {key: value for row in rows for key, value in row.items()} | found
    for key in _REST:
        if key in rest:
            yield from _tree(key, rest[key])
