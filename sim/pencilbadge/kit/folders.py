"""Games in folders of their authors' own, outside the package."""

import argparse
import contextlib
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import games
from pencil.core import catalog
from pencil.text.files import unfit_for_a_game
from pencilbadge import InputError

_adopted: dict[str, Path] = {}


def adopt(folder: Path) -> str:
    """Make a game known to this process, and to the badges that it simulates. Returns its name."""
    folder = folder.resolve()
    name = folder.name
    if not (folder / "rules.py").is_file():
        raise InputError(f"{folder}: this is not a game's folder, since it has no rules.py")
    if _adopted.get(name) != folder:
        if fault := unfit_for_a_game(name):
            raise InputError(f"{folder}: {fault}")
        if name in catalog.names():
            raise InputError(f"{folder}: there is a game called {name} already; rename the folder")
        about = folder / "about.txt"
        _adopted[name] = folder
        games.__path__.append(str(folder.parent))
        text = about.read_text("utf-8-sig", "replace") if about.is_file() else ""
        catalog.dropped_in.append((name, text.strip().partition("\n")[0].strip()))
    return name


def _adopt_all(folders: list[Path]) -> None:
    for folder in folders:
        adopt(folder)


def process_pool(jobs: int | None) -> ProcessPoolExecutor:
    """Workers that know the same games. They are spawned, as they must be on some systems."""
    return ProcessPoolExecutor(jobs, get_context("spawn"), _adopt_all, (list(_adopted.values()),))


def files() -> dict[str, Path]:
    """Those of the adopted games that go onto a drive, by their paths there."""
    found = {}
    for name, folder in _adopted.items():
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            hidden = any(part in ("desktop", "__pycache__") or part[0] == "." for part in parts)
            if path.is_file() and not hidden:
                found["/".join(("games", name, *parts))] = path
    return found


def contents() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files().items()}


@contextlib.contextmanager
def refusing_exit() -> Iterator[None]:
    """A game's `sys.exit()` would end a command in silence, and report success."""
    try:
        yield
    except SystemExit as error:
        frames = traceback.extract_tb(error.__traceback__)[:]
        if frames[-1].filename == argparse.__file__:
            raise  # bad usage, or --help
        own = {str(path) for path in files().values()}
        frames = [each for each in frames if each.filename in own]
        # An exception from a worker process has lost its frames.
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else "--with"
        raise InputError(f"{place}: a game must not call sys.exit()") from None
