"""`pencilbadge bench`: the firmware against its budgets, on the simulator or the emulated chip."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pencil.core import catalog
from pencilbadge import InputError
from pencilbadge.bench import budgets, figures, report
from pencilbadge.bench.rows import FreshRow, RowScript, Settings, entries, fresh_entries
from pencilbadge.chip import firmware
from pencilbadge.commands import how_many, whole_number
from pencilbadge.games import desktop_part
from pencilbadge.kit import folders
from pencilbadge.link import proof
from pencilbadge.playing.player import Stuck
from pencilbadge.saves import wear


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", choices=catalog.names(), metavar="GAME", help="just this game's rows")
    add("--firmware", type=Path, metavar="FILE", help="CircuitPython for the PyBadge: .uf2 or .elf")
    add("--whole", action="store_true", help="leave out no part of any match")
    add("--presses", action="store_true", help="with --firmware: list every press")
    add("--json", action="store_true", help="print one JSON object")
    add("--quick", action="store_true", help="skip the soak, the fresh rows and the proofs")
    add("--only", default="", metavar="TEXT", help="just the rows with this in their name")
    add(
        "--link-matches",
        type=whole_number,
        default=140,
        metavar="N",
        help=f"to play over bad cables; the whole proof is {proof.FULL}",
    )
    add("--jobs", type=how_many, help="processes to use; default: all cores")


def _measure(arguments: argparse.Namespace) -> dict[str, Any]:
    jobs = arguments.jobs or os.cpu_count() or 1
    settings = Settings(arguments.firmware, arguments.whole, arguments.presses)
    found: dict[str, Any] = {"budgets": budgets.BUDGETS}
    if settings.firmware:
        found["firmware"] = firmware.load(settings.firmware).version
    elif settings.every_press:
        raise InputError("--presses is for the emulated chip; give --firmware too")
    fresh = fresh_entries(arguments.game, arguments.whole) if settings.firmware else []
    everything: list[RowScript | FreshRow] = [*entries(arguments.game), *fresh]
    chosen = [entry for entry in everything if arguments.only in str(entry)]
    if not chosen:
        raise InputError(f"no row has {arguments.only!r} in its name")
    if arguments.quick and not arguments.only:
        chosen = [entry for entry in chosen if entry.game != "soak" and entry not in fresh]
    with folders.process_pool(jobs) as pool:
        # The last rows are the longest, so they are started first.
        started = [pool.submit(entry.measure, settings) for entry in reversed(chosen)]
        rows = [job.result() for job in tqdm(started, "bench", leave=False, disable=None)][::-1]
    found |= {"rows": rows, "drive_kb": figures.drive_kb()}
    if not (arguments.game or arguments.only):
        found["unexercised"] = figures.unexercised(rows)
    if not (arguments.game or arguments.only or settings.firmware):
        trials = {game: desktop_part(game, "trials") for game in catalog.names()}
        found["bots"] = {g: t.benchmarks() for g, t in trials.items() if hasattr(t, "benchmarks")}
        if not arguments.quick:
            found["saves"] = wear.measure()
            found["link"] = proof.prove(arguments.link_matches, jobs)
    for row in rows:
        del row["modules"]
    return found | {"missed": list(budgets.missed(found))}


def run(arguments: argparse.Namespace) -> int:
    try:
        found = _measure(arguments)
    except (RuntimeError, Stuck) as failure:
        raise InputError(f"the firmware failed: {' '.join(str(failure).split())}") from None
    print(json.dumps(found) if arguments.json else "\n".join(report.lines(found)), flush=True)
    for miss in found["missed"]:
        print(miss, file=sys.stderr)
    return 1 if found["missed"] else 0
