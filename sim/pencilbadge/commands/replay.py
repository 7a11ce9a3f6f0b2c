"""`pencilbadge replay`: referee a record."""

import argparse
import dataclasses
import json
from pathlib import Path

from pencilbadge.files import records


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def standing(record: records.Record) -> str:
    """How the match stands, in a few words."""
    seats = record.to_move() or list(record.match.game.winners)
    listed = ("seat " if len(seats) == 1 else "seats ") + ", ".join(map(str, seats))
    if not record.match.over:
        return f"{listed} to move"
    return "nobody wins" if not seats else f"{listed} {'wins' if len(seats) == 1 else 'tie'}"


def run(arguments: argparse.Namespace) -> None:
    record = records.read(arguments.file)
    game = record.match.game
    if arguments.json:
        report = {
            "game": record.game,
            "players": game.players,
            "options": game.options,
            "over": record.match.over,
            "winners": list(game.winners),
            "to_move": record.to_move(),
            "log": [dataclasses.asdict(entry) for entry in record.log],
        }
        print(json.dumps(report))
        return
    for entry in record.log:
        print(f"{entry.seat} {entry.move:12} {entry.answer}".rstrip())
    print(f"{record.game}: {standing(record)}")
