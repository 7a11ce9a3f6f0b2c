"""`pencilbadge puzzle`: print a fleet puzzle."""

import argparse
import json
import random

from pencil.club.puzzles import LAST
from pencil.club.puzzles.make import make
from pencil.core.table import LEVELS
from pencil.core.table import run as finish
from pencilbadge.commands import between


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=between(0, LAST), metavar="N", help="the puzzle's number; default: any"
    )
    parser.add_argument(
        "--level", type=str.lower, choices=LEVELS, default="normal", help="default: normal"
    )
    parser.add_argument("--solution", action="store_true", help="print the solution too")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> None:
    number = random.randint(1, 9999) if arguments.seed is None else arguments.seed
    puzzle = finish(make(LEVELS.index(arguments.level), number))
    geometry = puzzle.geometry
    rows, columns = puzzle.counts[: geometry.size], puzzle.counts[geometry.size :]
    given, solution = puzzle.rows(puzzle.shown), puzzle.rows(geometry.all)
    if arguments.json:
        report = {"seed": number, "level": arguments.level, "rows": rows, "columns": columns}
        print(json.dumps(report | {"fleet": geometry.fleet, "given": given, "solution": solution}))
        return
    print(f"{arguments.level} puzzle {number}")
    print("fleet:", *("o" if n == 1 else f"<{'#' * (n - 2)}>" for n in geometry.fleet))
    for grid in [given, solution] if arguments.solution else [given]:
        print()
        for row, count in zip(grid, rows, strict=True):
            print(*row, "", count)
        print(*columns)
