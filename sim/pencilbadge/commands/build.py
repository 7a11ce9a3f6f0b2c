"""`pencilbadge build`: the whole CIRCUITPY drive, in a folder or a zip."""

import argparse
from pathlib import Path

from pencilbadge import InputError, among_sources
from pencilbadge.files.writing import write_whole
from pencilbadge.portable.installing import BOARDS, suited
from pencilbadge.release import build, class_set, install


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="a folder for the drive")
    parser.add_argument(
        "--zip", type=Path, metavar="FILE", help="a zip of three files, to copy by hand"
    )
    boards = " ".join(BOARDS)
    parser.add_argument("--board", choices=BOARDS, default="pybadge", metavar="ID", help=boards)
    parser.set_defaults(misused=parser.error)


def run(arguments: argparse.Namespace) -> None:
    folder: Path | None = arguments.out
    archive: Path | None = arguments.zip
    if not (folder or archive):
        arguments.misused("give --out DIR, --zip FILE, or both")
    if folder and folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and the drive needs a folder")
    for path in filter(None, (folder, archive)):
        if among_sources(path):
            raise InputError(f"{path}: the firmware's sources are here; choose another folder")
    own = build.dropped_in()
    files, remark = suited(arguments.board, build.drive_files(), own)
    if remark:
        print(remark)
    if folder:
        todo = install.plan(files, folder)
        class_set.add(todo, own)
        install.apply(todo, print)
    if archive:
        zipped = install.zipped(files, own)
        write_whole(archive, zipped)
        print(f"Wrote {archive} ({len(zipped) // 1024} KB).")
