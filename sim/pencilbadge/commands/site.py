"""`pencilbadge site`: static files that play, link and install Pencilbadge in a browser."""

import argparse
from pathlib import Path

from pencilbadge import InputError, among_sources
from pencilbadge.web import publishing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.out
    if among_sources(folder):
        raise InputError(f"{folder}: the firmware's sources are here; choose another folder")
    publishing.check_folder(folder)
    print("Building the site.", flush=True)
    site = publishing.site_files()
    publishing.write(site, folder)
    print(f"Wrote {len(site)} files ({sum(map(len, site.values())) // 1024} KB) to {folder}.")
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")
