"""What the page asks of Python, besides running the badge. Each gets an interpreter to itself.

The page leaves its files in a folder, and takes JSON in which a file is given by its path.
"""

from __future__ import annotations

import json
import os

from pencil.core.game import Refused
from pencil.runtime import memory
from pencil.ui.scene import sentence
from pencilbadge import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GIVEN = "/given/"


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _tree(top: str, under: str = "") -> dict[str, Any]:
    """Each file's bytes, and None for each folder."""
    found: dict[str, Any] = {}
    for name in os.listdir(top + under):
        if os.stat(top + under + name)[0] & 0x4000:
            found[under + name] = None
            found.update(_tree(top, under + name + "/"))
        else:
            found[under + name] = read_file(top + under + name)
    return found


def recognise(title: str) -> str:
    from pencilbadge.portable import installing
    from pencilbadge.web.guest.installer import DriveCopy

    return installing.recognise(DriveCopy(title, _tree(GIVEN + "drive/")))[1]


def install(title: str) -> dict[str, Any]:
    from pencilbadge.portable import installing
    from pencilbadge.web.guest.installer import DriveCopy, plan_install

    drive, steps = DriveCopy(title, _tree(GIVEN + "drive/")), []
    release = _tree(GIVEN + "release/")
    plan_install(drive, {name: data for name, data in release.items() if data is not None})
    for number, step in enumerate(drive.steps):
        if step[0] == "write":
            with open(path := f"/tmp/{number}", "wb") as file:
                file.write(step[2])
            step = step[:2] + ({"file": path},)
        steps.append(step)
    return {"steps": steps, "readOnly": f"{title}: {installing.READ_ONLY}"}


def check(name: str, kind: str) -> dict[str, Any]:
    """With the name and title of each game that could use the file."""
    from pathlib import Path

    from pencil.core import catalog
    from pencilbadge.files import checking
    from pencilbadge.web.guest.links import options_for_file

    found = checking.examine(Path(GIVEN + name), kind)
    games = [game for game in catalog.names() if options_for_file(game, f"{found.kind}/{name}")]
    columns = found.facts.get("columns", [])
    return {
        "kind": found.kind,
        "notes": checking.note_lines(found),
        "summary": found.summary,
        "words": [entry["spelled"] for entry in found.facts.get("entries", [])],
        # For a table in doubt: each answer's cells, and its line without and with a heading.
        "columns": [
            (cells, checking.column_line(number, False), checking.column_line(number, True))
            for number, cells in enumerate([[]] + columns if columns else [])
            if cells or not number
        ],
        "fault": found.fault,
        "games": [(game, catalog.title(game)) for game in games],
    }


def text(name: str) -> str:
    """A file as the badge reads it, however it was saved."""
    from pencil.text import files
    from pencil.words.reading import LARGEST

    pieces, last = [], 1
    for number, piece in files.lines(GIVEN + name, LARGEST):
        pieces.append("\n" * (number - last) + piece)
        last = number
    return "".join(pieces)


def needs(code: str) -> str:
    """The path of the owner's list that a match code draws on, or ""."""
    from pencil.core import catalog, codes

    game, _, chosen, _ = codes.read(code)
    named = dict(chosen)
    os.chdir(GIVEN)
    codes.find_list(game, chosen)
    for option in catalog.rules(game).OPTIONS:
        if chosen[option.key] != named[option.key]:
            return f"{memory.load(option.library).FOLDER}/{chosen[option.key]}"
    return ""


class _Saves:
    """As much of a `Medium` as reading takes."""

    def __init__(self, data: bytes) -> None:
        self.read = lambda at, size: data[at : at + size]


def check_saves(title: str, must_hold_some: bool) -> None:
    """Refuse the given save files if the badge could not use them."""
    from pencil.store import slots

    for data in _tree(GIVEN).values():
        found = slots.Slots(_Saves(data or b""))  # type: ignore[arg-type]
        if found.newer:
            raise InputError(f"{title}: {slots.NEWER}")
        if must_hold_some and not any(found.keys):
            raise InputError(f"{title}: there are no saves in this file")


def run(task: str, arguments: str) -> str:
    """A task is a function of this module, or one of a neighbour's such as `teaching.report`."""
    module, _, name = task.rpartition(".")
    function = getattr(memory.load("pencilbadge.web.guest." + (module or "tasks")), name)
    try:
        return json.dumps({"result": function(*json.loads(arguments))})
    except InputError as refusal:
        return json.dumps({"refusal": str(refusal)})
    except Refused as reason:
        return json.dumps({"refusal": sentence(str(reason))})
