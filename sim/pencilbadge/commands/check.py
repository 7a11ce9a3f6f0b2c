"""`pencilbadge check`: what the badge will make of a word list, a roster or a track."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

from pencilbadge.commands import say
from pencilbadge.files import checking
from pencilbadge.files.finding import Finding


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add(
        "--kind", choices=list(checking.KINDS), help="default: told by its folder, name or contents"
    )
    add("--json", action="store_true", help="print one JSON object")


def _as_json(path: Path, found: Finding) -> dict[str, Any]:
    """A fault is the last of the notes too."""
    notes = list(found.notes)
    if found.fault:
        blamed = re.fullmatch(r"line (\d+): (.*)", found.fault, re.S)
        notes.append((int(blamed[1]), blamed[2]) if blamed else (0, found.fault))
    return {
        "file": str(path),
        "kind": found.kind,
        "usable": not found.fault,
        "notes": [{"line": line, "reason": reason} for line, reason in notes],
        **({"rows": [], "cars": 0, "par": None} if found.kind == "tracks" else {}),
        **found.facts,
    }


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if the badge can make nothing of a file, with the cause on stderr."""
    reports = []
    for path in arguments.files:
        found = checking.examine(path, arguments.kind)
        reports.append(_as_json(path, found))
        for line in () if arguments.json else checking.note_lines(found) + found.summary:
            say(f"{path}: {line}")
        if found.fault:
            say(f"{path}: {found.fault}", sys.stderr)
    if arguments.json:
        print(json.dumps({"files": reports}, indent=2))
    return not all(report["usable"] for report in reports)
