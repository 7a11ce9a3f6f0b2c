"""`pencilbadge sheets`: printable paper sheets."""

import argparse
import sys
from pathlib import Path

from games.racing import shelf
from games.racing.rows import pack
from pencil.core import catalog
from pencil.core.game import Refused
from pencilbadge import InputError, paper
from pencilbadge.commands import key_and_value, say, whole_number
from pencilbadge.files import checking
from pencilbadge.files.finding import Finding


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", type=str.lower, metavar="GAME", help=", ".join(catalog.names()))
    add("--out", type=Path, required=True, metavar="F.pdf")
    add("--players", type=whole_number, metavar="N", help="default: 2")
    add("--paper", type=str.lower, choices=paper.PAPERS, default="a4", help="default: a4")
    add("--option", type=key_and_value, action="append", default=[], metavar="KEY=VALUE")
    add("--track", metavar="TRACK", help="a track's file, or a built-in one's name")
    add("--list", "--words", type=Path, metavar="FILE", help="a word list")


def _examined(path: Path, kind: str) -> Finding:
    found = checking.KINDS[kind](path)
    if found.fault:
        raise InputError(f"{path}: {found.fault}")
    for line in checking.told(found):
        say(f"{path}: {line}", sys.stderr)
    return found


def _pdf(arguments: argparse.Namespace) -> bytes:
    options, players = dict(arguments.option), arguments.players
    keys = [option.key for option in catalog.rules(arguments.game).OPTIONS]
    for key in ("track", "list"):
        if getattr(arguments, key) and key not in keys:
            raise Refused(f"this game has no use for a {key}")
    if track := arguments.track:
        if (path := Path(track)).suffix or path.exists():
            cars = _examined(path, "tracks").facts["cars"]
            players = min(cars, 2) if players is None else players
            track = f"{shelf.name_of(path.stem + '.txt')} = packed {pack(shelf.read(track, []))}"
        options["track"] = track
    entries = _examined(arguments.list, "words").facts["entries"] if arguments.list else []
    words = {entry["word"]: entry["clue"] for entry in entries}
    players = 2 if players is None else players
    return paper.sheets(arguments.game, players, arguments.paper, options, words)


def run(arguments: argparse.Namespace) -> None:
    try:
        pdf = _pdf(arguments)
    except Refused as reason:
        raise InputError(f"{arguments.game[:20]}: {reason}") from None
    except ModuleNotFoundError as error:
        if not (error.name or "").endswith((".desktop", ".paper")):
            raise
        raise InputError(f"{arguments.game}: this game has no paper sheets") from None
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_bytes(pdf)
    print(f"{arguments.out}: {catalog.title(arguments.game)} on {arguments.paper.title()} paper")
