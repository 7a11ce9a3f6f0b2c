"""`pencilbadge sheets`: printable paper sheets."""

import argparse
import sys
from pathlib import Path

from pencil.club.puzzles import LAST
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS
from pencilbadge import InputError, paper, puzzle_paper
from pencilbadge.commands import between, key_and_value, say, whole_number
from pencilbadge.extras import needing_extra
from pencilbadge.files import checking
from pencilbadge.files.finding import Finding
from pencilbadge.files.writing import write_whole
from pencilbadge.games import desktop_part
from pencilbadge.games.racing.check import as_option

with needing_extra("pdf", "sheets"):
    from pencilbadge import pdf

_MOST_PUZZLES = 120
_FOR_GAMES, _FOR_PUZZLES = ("players", "option", "track", "list"), ("level", "seed", "count")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", type=str.lower, metavar="GAME", help=", ".join([*catalog.names(), "puzzle"]))
    add("--out", type=Path, required=True, metavar="F.pdf")
    add("--players", type=whole_number, metavar="N", help="default: 2")
    add("--paper", type=str.lower, choices=pdf.PAPERS, default="a4", help="default: a4")
    add("--option", type=key_and_value, action="append", default=[], metavar="KEY=VALUE")
    add("--track", metavar="TRACK", help="a track's file, or a built-in one's name")
    add("--list", "--words", type=Path, metavar="FILE", help="a word list")
    add("--level", type=str.lower, choices=LEVELS, help="of puzzles; default: normal")
    add("--seed", type=between(0, LAST), metavar="N", help="the first puzzle's number; default: 1")
    add("--count", type=between(1, _MOST_PUZZLES), metavar="N", help="of puzzles; default: 4")


def _examined(path: Path, kind: str) -> Finding:
    found = checking.KINDS[kind](path)
    if found.fault:
        raise InputError(f"{path}: {found.fault}")
    for line in checking.note_lines(found):
        say(f"{path}: {line}", sys.stderr)
    return found


def _draw_puzzles(pen: pdf.PdfPen, arguments: argparse.Namespace) -> None:
    first = 1 if arguments.seed is None else arguments.seed
    numbers = range(first, min(first + (arguments.count or puzzle_paper.PER_PAGE), LAST + 1))
    puzzle_paper.draw_sheets(pen, arguments.level or "normal", numbers)


def _draw_game(pen: pdf.PdfPen, arguments: argparse.Namespace) -> None:
    options, players = dict(arguments.option), arguments.players
    keys = [option.key for option in catalog.rules(arguments.game).OPTIONS]
    for key in ("track", "list"):
        if getattr(arguments, key) and key not in keys:
            raise Refused(f"this game has no use for a {key}")
    if track := arguments.track:
        if (path := Path(track)).suffix or path.exists():
            cars = _examined(path, "tracks").facts["cars"]
            players = min(cars, 2) if players is None else players
            track = as_option(track, path.stem + ".txt")
        options["track"] = track
    entries = _examined(arguments.list, "words").facts["entries"] if arguments.list else []
    words = {entry["word"]: entry["clue"] for entry in entries}
    players = 2 if players is None else players
    sheet = desktop_part(arguments.game, "paper")
    paper.draw_sheets(pen, arguments.game, sheet, players, options, words)


def run(arguments: argparse.Namespace) -> None:
    puzzles = arguments.game in ("puzzle", "puzzles")
    for key in _FOR_GAMES if puzzles else _FOR_PUZZLES:
        if getattr(arguments, key) not in (None, []):
            raise InputError(f"--{key} is only for {'games' if puzzles else 'puzzles'}")
    pen = pdf.PdfPen(arguments.paper)
    try:
        (_draw_puzzles if puzzles else _draw_game)(pen, arguments)
    except Refused as reason:
        raise InputError(f"{arguments.game[:20]}: {reason}") from None
    except ModuleNotFoundError as error:
        if not (error.name or "").endswith((".desktop", ".paper")):
            raise
        raise InputError(f"{arguments.game}: this game has no paper sheets") from None
    write_whole(arguments.out, pen.pdf())
    title = puzzle_paper.TITLE if puzzles else catalog.title(arguments.game)
    print(f"{arguments.out}: {title} on {arguments.paper.title()} paper")
