"""`pencilbadge arena`: the strength of the bots, with 95% confidence intervals."""

import argparse
import json
import math
import statistics
from functools import partial
from typing import Any

from tqdm import tqdm

from pencil.core import catalog
from pencilbadge import InputError
from pencilbadge.commands import how_many, whole_number
from pencilbadge.games import desktop_part
from pencilbadge.kit import folders
from pencilbadge.trials import Trial

_Z = 1.96


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=catalog.names(), metavar="GAME")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--matches", type=how_many, help="for each row, instead of its own")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="just rows with this in the name"
    )
    parser.add_argument("--seed", type=whole_number, default=0, help="the first match's seed")
    parser.add_argument("--jobs", type=how_many, help="processes to use; default: all cores")


def _trials(game: str) -> list[Trial]:
    return list(desktop_part(game, "trials").TRIALS)


def _sample(game: str, index: int, seed: int) -> float | None:
    return _trials(game)[index].sample(seed)


def interval(values: list[float], unit: str) -> tuple[float, float, float]:
    """The mean and its 95% interval: Wilson's for a share, the normal one otherwise."""
    count, mean = len(values), statistics.fmean(values)
    if unit != "%":
        margin = _Z * statistics.stdev(values) / math.sqrt(count)
        return mean, mean - margin, mean + margin
    widened = 1 + _Z**2 / count
    centre = (mean + _Z**2 / (2 * count)) / widened
    margin = _Z * math.sqrt(mean * (1 - mean) / count + _Z**2 / (4 * count**2)) / widened
    return 100 * mean, 100 * (centre - margin), 100 * (centre + margin)


def summarise(trial: Trial, samples: list[float | None]) -> dict[str, Any]:
    values = [value for value in samples if value is not None]
    row: dict[str, Any] = {
        "name": trial.name,
        "unit": trial.unit,
        "matches": len(samples),
        "undecided": len(samples) - len(values),
        "at_least": trial.at_least,
        "at_most": trial.at_most,
        "mean": None,
        "interval": None,
        "target": None,
    }
    if len(values) > 1:
        mean, low, high = interval(values, trial.unit)
        row.update(mean=round(mean, 2), interval=[round(low, 2), round(high, 2)])
        floor = -math.inf if trial.at_least is None else trial.at_least
        ceiling = math.inf if trial.at_most is None else trial.at_most
        if floor < low and high < ceiling:
            row["target"] = None if (floor, ceiling) == (-math.inf, math.inf) else "met"
        else:
            row["target"] = "met, within the interval" if floor <= mean <= ceiling else "missed"
    return row


def _line(row: dict[str, Any]) -> str:
    if row["mean"] is None:
        return f"  {row['name']:44} too few decided matches"
    low, high = row["interval"]
    text = f"  {row['name']:44} {row['mean']:6.2f} {row['unit']:7} {low:6.2f} to {high:6.2f}"
    text += f"  n={row['matches']}" + (
        f", {row['undecided']} undecided" if row["undecided"] else ""
    )
    for bound in ("at_least", "at_most"):
        if row[bound] is not None:
            text += f"  {bound.replace('_', ' ')} {row[bound]:g}: {row['target']}"
    return text


def run(arguments: argparse.Namespace) -> None:
    report: dict[str, list[dict[str, Any]]] = {}
    games = [arguments.game] if arguments.game else catalog.names()
    if not any(arguments.only in trial.name for game in games for trial in _trials(game)):
        raise InputError(f"no row has {arguments.only!r} in its name")
    with folders.process_pool(arguments.jobs) as pool:
        for game in games:
            report[game] = []
            if not arguments.json:
                print(catalog.title(game))
            for index, trial in enumerate(_trials(game)):
                if arguments.only not in trial.name:
                    continue
                count = arguments.matches or trial.samples
                seeds = range(arguments.seed, arguments.seed + count)
                samples = pool.map(partial(_sample, game, index), seeds, chunksize=10)
                progress = tqdm(samples, trial.name, count, leave=False, disable=None)
                report[game].append(summarise(trial, list(progress)))
                if not arguments.json:
                    print(_line(report[game][-1]), flush=True)
    if arguments.json:
        print(json.dumps(report))
