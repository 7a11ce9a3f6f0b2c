"""`pencilbadge build`: the whole CIRCUITPY drive, in a folder."""

import argparse
from pathlib import Path

from pencilbadge import InputError, among_sources
from pencilbadge.release import build, install


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.out
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and the drive needs a folder")
    if among_sources(folder):
        raise InputError(f"{folder}: the firmware's sources are here; choose another folder")
    install.apply(install.plan(build.drive_files(), folder), print)
