"""`pencilbadge new`: the folder of a small game that plays, to be made into your own."""

import argparse
from pathlib import Path

from pencil.core import catalog
from pencil.text.files import unfit_for_a_game
from pencilbadge import InputError
from pencilbadge.kit import templates
from pencilbadge.release import build


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", type=Path, metavar="NAME", help="of the new folder, or its path")
    parser.add_argument("--secret", action="store_true", help="start from a game with secrets")


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.name
    if fault := unfit_for_a_game(folder.name):
        raise InputError(f"{folder}: {fault}, and begins with a letter")
    if folder.name in catalog.names():
        raise InputError(f"{folder}: there is a game of that name already")
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder}: this is there already, and nothing was written")
    game = "bulls_and_cows" if arguments.secret else "four_in_a_row"
    files = templates.files(game)
    files["about.txt"] = files["about.txt"].replace(b"TITLE", catalog.title(folder.name).encode())
    build.write(files, folder)
    print(f"Wrote {folder}, a game of {game.replace('_', ' ')}. Change its files, and then:")
    print(f"  pencilbadge --with {folder}          plays it, and reloads it when you save")
    print(f"  pencilbadge verify {folder}          tells whether it is fit for the badge")
    print(f"  pencilbadge install --with {folder}  puts it on a badge")
