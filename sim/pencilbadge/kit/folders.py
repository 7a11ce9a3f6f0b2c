"""Games in folders of their authors' own, outside the package."""

from pathlib import Path

import games
from pencil.core import catalog
from pencil.files import unfit_for_a_game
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
