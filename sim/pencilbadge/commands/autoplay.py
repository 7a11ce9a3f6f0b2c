"""`pencilbadge autoplay`: bots play records to their ends."""

import argparse
import secrets
import sys
from pathlib import Path

from pencil.core import table as tables
from pencil.core.rng import Rng
from pencilbadge import InputError
from pencilbadge.commands import whole_number
from pencilbadge.commands.replay import standing
from pencilbadge.files import records
from pencilbadge.files.writing import write_whole


def _levels(text: str) -> list[str]:
    levels = [level.strip() for level in text.lower().split(",")]
    for level in levels:
        if level not in tables.LEVELS:
            raise argparse.ArgumentTypeError(f"{level!r} is not {', '.join(tables.LEVELS)}")
    return levels


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument(
        "--level", type=_levels, default=["normal"], help="one for each seat, or one for all"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seed", type=whole_number, help="for records that have none")


def _finish(path: Path, levels: list[str], spare_seed: int) -> records.Record:
    record = records.read(path)
    game = record.match.game
    if len(levels) not in (1, game.players):
        raise InputError(f"{path}: {len(levels)} levels were given for {game.players} seats")
    if record.seed is None:
        record.seed = spare_seed
    kinds = levels * (game.players // len(levels))
    table = tables.Table(record.game, kinds, record.names, game.options, record.seed)
    table.match = record.match
    while seat := table.due():
        table.act(seat, tables.run(table.think(seat, kinds[seat - 1])))
    return record


def run(arguments: argparse.Namespace) -> int:
    """A bad record is reported, and the others are still played."""
    base = secrets.randbits(60) if arguments.seed is None else arguments.seed
    first_seed = Rng(base).below(1 << 29)
    written: dict[str, Path] = {}
    status = 0
    for index, path in enumerate(arguments.files):
        out = arguments.out / path.name
        try:
            if path.name in written:
                raise InputError(f"{path}: it would overwrite the result of {written[path.name]}")
            if out.exists() and out.samefile(path):
                raise InputError(f"{path}: it would be overwritten; give --out another folder")
            record = _finish(path, arguments.level, first_seed + index)
        except (InputError, OSError) as error:
            cause = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
            print(cause, file=sys.stderr)
            status = 1
            continue
        write_whole(out, records.write(record).encode())
        written[path.name] = path
        print(f"{out}: {standing(record)}")
    return status
