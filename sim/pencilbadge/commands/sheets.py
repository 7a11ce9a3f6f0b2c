"""`pencilbadge sheets`: printable paper sheets."""

import argparse
from pathlib import Path

from pencil.core import catalog
from pencil.core.game import Refused
from pencilbadge import InputError, paper
from pencilbadge.commands import whole_number


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, metavar="GAME", help=", ".join(catalog.names()))
    parser.add_argument("--out", type=Path, required=True, metavar="F.pdf")
    parser.add_argument("--players", type=whole_number, default=2, metavar="N", help="default: 2")
    parser.add_argument(
        "--paper", type=str.lower, choices=paper.PAPERS, default="a4", help="default: a4"
    )


def run(arguments: argparse.Namespace) -> None:
    try:
        pdf = paper.sheets(arguments.game, arguments.players, arguments.paper)
    except Refused as reason:
        raise InputError(f"{arguments.game[:20]}: {reason}") from None
    except ModuleNotFoundError as error:
        if not (error.name or "").endswith((".desktop", ".paper")):
            raise
        raise InputError(f"{arguments.game}: this game has no paper sheets") from None
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_bytes(pdf)
    print(f"{arguments.out}: {catalog.title(arguments.game)} on {arguments.paper.title()} paper")
