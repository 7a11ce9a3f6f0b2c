"""`pencilbadge bench`: the built firmware on the 32-bit VM, against its budgets."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from pencil.core import catalog
from pencilbadge.bench import figures
from pencilbadge.bench.scripts import Script
from pencilbadge.commands import whole_number

_COLUMNS = {
    "heap_kb": "heap KB",
    "depth": "depth",
    "open_ms": "open",
    "button_median_ms": "button",
    "button_worst_ms": "worst",
    "pixels_median": "pixels",
    "screen_ms": "screen",
    "other_ms": "other",
    "slice_ms": "slice",
    "move_median_ms": "move",
    "move_worst_ms": "worst",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=catalog.names(), metavar="GAME")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--quick", action="store_true", help="check the budgets, and no more")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="just rows with this in the name"
    )
    parser.add_argument("--jobs", type=whole_number, help="processes to use; default: all cores")


def run(arguments: argparse.Namespace) -> int:
    games = [arguments.game] if arguments.game else catalog.names()
    kinds = ((False, False), (True, False), (True, True))
    chosen = [
        s
        for game in games
        for kind in kinds
        if str(s := Script(game, *kind)).endswith(arguments.only)
    ]
    with ProcessPoolExecutor(arguments.jobs or None) as pool:
        jobs = [pool.submit(figures.measure, script, not arguments.quick) for script in chosen]
        rows = [job.result() for job in tqdm(jobs, "bench", leave=False, disable=None)]
    missed = [miss for row in rows for miss in figures.misses(row)]
    if arguments.json:
        print(json.dumps(rows))
    else:
        print(f"{'':28}" + "".join(f"{title:>8}" for title in _COLUMNS.values()))
        for row in rows:
            cells = "".join(f"{row.get(key, '-'):>8}" for key in _COLUMNS)
            print(f"{row['game']:12}{row['options']:16}{cells}")
        for row in rows:
            print(row.get("failure", ""), row["slowest_button_on"])
    for miss in missed:
        print(miss, file=sys.stderr)
    return 1 if missed else 0
