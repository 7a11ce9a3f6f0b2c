"""A teacher's word lists, tracks, roster and games: checked once, then copied onto each badge."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pencil.store.players import is_roster
from pencil.text import files
from pencilbadge import InputError
from pencilbadge.files import checking
from pencilbadge.portable.installing import Plan, add_games

ROSTER = "roster.txt"


def _files_in(given: Path) -> list[Path]:
    if not given.is_dir():
        return [given]
    found = sorted(
        path for path in given.iterdir() if files.is_listed(path.name) and path.is_file()
    )
    if not found:
        raise InputError(f"{given}: this folder has no .txt, .csv or .tsv file")
    return found


def gather(kind: str, given: Iterable[Path], tell: Callable[[str], object]) -> dict[str, bytes]:
    """By their names on the drive. If one is no use, none is taken."""
    paths: dict[str, Path] = {}
    for path in (path for each in given for path in _files_in(each)):
        found = checking.examine(path, kind)
        if found.fault:
            raise InputError(f"{path}: {found.fault}; nothing was installed")
        if not files.is_listed(path.name) or set(path.name) & set('\\:*?"<>|'):
            raise InputError(f"{path}: the badge cannot use this name; save it as NAME.txt")
        other = paths.setdefault(path.name.casefold(), path)
        if other.read_bytes() != path.read_bytes():
            raise InputError(f"{path}: {other} has the same name; rename one of them")
        for line in checking.note_lines(found):
            tell(f"{path}: {line}")
    if len(paths) > files.MOST_FILES:
        raise InputError(f"that is {len(paths)} {kind} files; a badge holds {files.MOST_FILES}")
    return {f"{kind}/{path.name}": path.read_bytes() for path in paths.values()}


def gather_roster(path: Path, tell: Callable[[str], object]) -> dict[str, bytes]:
    found = checking.examine(path, "roster")
    if found.fault:
        raise InputError(f"{path}: {found.fault}; nothing was installed")
    for line in checking.note_lines(found) + found.summary:
        tell(f"{path}: {line}")
    return {ROSTER: path.read_bytes()}


def add(todo: Plan, own: dict[str, bytes]) -> None:
    """Have `todo` copy them too. They stay the owner's, so no later install removes them."""
    drive = todo.drive
    for kind in ("words", "tracks"):
        there = drive.listing(kind) if drive.is_folder(kind) else []
        names = {f"{kind}/{name}".casefold(): f"{kind}/{name}" for name in there}
        wanted = {name: data for name, data in own.items() if os.path.dirname(name) == kind}
        listed = {name for name in names if files.is_listed(os.path.basename(name))}
        if wanted and len(listed | set(map(str.casefold, wanted))) > files.MOST_FILES:
            raise InputError(f"{drive}: {kind}/ would have more than {files.MOST_FILES} files")
        if wanted and drive.is_file(kind):
            todo.displaced.append(kind)
        for name, data in wanted.items():
            old = names.get(name.casefold(), "")  # FAT ignores case
            if not old or drive.read(old) != data:
                todo.displaced += [old] if old else []
                todo.writes[name] = data
    if ROSTER in own:
        rosters = [name for name in drive.listing("") if is_roster(name)]
        stale = [name for name in rosters if drive.read(name) != own[ROSTER]]
        todo.displaced += stale
        if stale == rosters:
            todo.writes[ROSTER] = own[ROSTER]
    add_games(todo, own)
