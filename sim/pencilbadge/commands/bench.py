"""`pencilbadge bench`: the built firmware on the 32-bit VM, against its budgets."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

from tqdm import tqdm

from pencil.core import catalog
from pencilbadge import InputError
from pencilbadge.bench import figures, report
from pencilbadge.bench.scripts import scripts_of
from pencilbadge.bench.tour import TOURS
from pencilbadge.commands import how_many, whole_number
from pencilbadge.games import desktop_part
from pencilbadge.link import linkproof
from pencilbadge.playing.player import Stuck
from pencilbadge.saves import saveproof


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", choices=catalog.names(), metavar="GAME", help="just this game's rows")
    add("--json", action="store_true", help="print one JSON object")
    add("--quick", action="store_true", help="check the budgets, and measure no more")
    add("--only", default="", metavar="TEXT", help="just the rows with this in their name")
    add(
        "--link-matches",
        type=whole_number,
        default=140,
        metavar="N",
        help=f"to play over bad cables; the whole proof is {linkproof.FULL}",
    )
    add("--jobs", type=how_many, help="processes to use; default: all cores")


def _measure(arguments: argparse.Namespace) -> dict[str, Any]:
    exact, jobs = not arguments.quick, arguments.jobs or os.cpu_count() or 1
    games = [arguments.game] if arguments.game else catalog.names()
    work = {
        f"{script.game} {script}": partial(figures.measure, script, exact)
        for game in games
        for script in scripts_of(game)
    }
    if not arguments.game:
        work |= {f"tour {name}": partial(figures.measure_tour, name, exact) for name in TOURS}
        work["soak"] = partial(figures.measure_soak, figures.SOAK)
    chosen = [task for name, task in work.items() if arguments.only in name]
    if not chosen:
        raise InputError(f"no row has {arguments.only!r} in its name")
    # Spawned, since the VM hangs in a fork of a process that has already run it.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        # The soak is the last row and the longest, so it is started first.
        started = [pool.submit(task) for task in reversed(chosen)]
        rows = [job.result() for job in tqdm(started, "bench", leave=False, disable=None)][::-1]
    found: dict[str, Any] = {"budgets": figures.BUDGETS, "rows": rows}
    if not (arguments.game or arguments.only):
        found |= {"drive_kb": figures.drive_kb(), "unexercised": figures.unexercised(rows)}
        trials = {game: desktop_part(game, "trials") for game in games}
        found["bots"] = {g: t.benchmarks() for g, t in trials.items() if hasattr(t, "benchmarks")}
        if exact:
            found["saves"] = saveproof.measure()
            found["link"] = linkproof.prove(arguments.link_matches, jobs)
    for row in rows:
        del row["modules"]
    return found | {"missed": list(report.misses(found))}


def run(arguments: argparse.Namespace) -> int:
    try:
        found = _measure(arguments)
    except (RuntimeError, Stuck) as failure:
        raise InputError(f"the firmware failed: {' '.join(str(failure).split())}") from None
    print(json.dumps(found) if arguments.json else "\n".join(report.lines(found)), flush=True)
    for miss in found["missed"]:
        print(miss, file=sys.stderr)
    return 1 if found["missed"] else 0
