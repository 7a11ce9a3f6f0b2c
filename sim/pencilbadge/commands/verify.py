"""`pencilbadge verify`: whether a game of your own is fit for the badge, and what to mend."""

import argparse
from pathlib import Path

from pencil.core import catalog
from pencilbadge import InputError
from pencilbadge.commands import say
from pencilbadge.kit import folders, verifying


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="the game's")
    add("--firmware", type=Path, metavar="FILE", help="CircuitPython, to play it on the chip too")


def run(arguments: argparse.Namespace) -> None:
    """It stops at the first check that fails, since the later ones would only say it again."""
    name = folders.adopt(arguments.folder)
    figures: list[str] = []
    for title, check in verifying.checks(name, arguments.firmware, figures):
        try:
            faults = list(dict.fromkeys(check()))
        except (InputError, KeyboardInterrupt):
            raise
        except BaseException as error:  # the author's code may do anything
            faults = [verifying.explained(name, error)]
        say(f"{'no ' if faults else 'yes'}  {title}{': ' * bool(figures)}{', '.join(figures)}")
        figures.clear()
        for fault in faults:
            say(f"     - {fault}")
        if faults:
            raise InputError(f"{arguments.folder}: not yet fit for the badge: {faults[0]}")
    say(f"{catalog.title(name)} is fit for the badge.")
