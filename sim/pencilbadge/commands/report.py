"""`pencilbadge report`: who got which word wrong, from badges, save files and hand-ins."""

import argparse
import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from pencil.store import slots
from pencil.store.players import is_roster
from pencil.store.spelling import Run
from pencil.text import files
from pencilbadge import InputError
from pencilbadge.commands import install, say
from pencilbadge.files import roster
from pencilbadge.files.drives import fresh_bytes
from pencilbadge.files.writing import write_whole
from pencilbadge.portable import class_report, hand_ins
from pencilbadge.portable.installing import BOOT_OUT
from pencilbadge.web import PAGE

if TYPE_CHECKING:
    from pencilbadge.portable.class_report import Section, Table

_COLLECTED = "hand-ins.txt"
_LARGEST_BACKUP = 64 << 20  # bytes, unpacked


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    what = "drives, .sav or .backup files, hand-ins, or folders; default: the badges plugged in"
    add("sources", nargs="*", metavar="SOURCE", help=what)
    add("--out", type=Path, required=True, metavar="DIR", help="for report.csv and report.html")
    add("--add", action="store_true", help="keep the work that the report in DIR already has")
    add("--list", metavar="NAME", help="report just this word list")
    add("--roster", type=Path, metavar="FILE", help="default: the roster on a drive")


def _is_wanted(path: Path) -> bool:
    if path.suffix.lower() in (".sav", ".backup") or is_roster(path.name):
        return True
    is_text = files.is_listed(path.name) and path.is_file()
    return is_text and any(hand_ins.find(fresh_bytes(path, class_report.LARGEST_FILE)))


def _worth_reading(folder: Path) -> Iterator[Path]:
    """The saves, rosters and hand-ins under a folder. Of a badge's drive, only the top counts."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "damaged-")):
            continue
        if path.is_dir():
            if not (path.is_symlink() or (folder / BOOT_OUT).exists()):
                yield from _worth_reading(path)
        elif _is_wanted(path):
            yield path


def _saves_in_backup(path: Path) -> list[tuple[str, bytes]]:
    """In the format that docs/formats/site.md gives."""
    try:
        with gzip.open(path) as file:
            index, _, rest = file.read(_LARGEST_BACKUP).partition(b"\n")
        found, at = [], 0
        for name, size in json.loads(index):
            if name.endswith(".sav") and "damaged-" not in name:
                found.append((f"{path}: {name}", rest[at : at + size]))
            at += size
        return found
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, AttributeError):
        raise InputError(f"{path}: this is not a Pencilbadge backup, or it is damaged") from None


class _Collection:
    """The work and the names that have been read so far, and what could not be."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.roster: list[str] = []
        self.faults: list[str] = []

    def add(self, source: str) -> None:
        if hand_ins.MARK.decode() in source:
            self._add_data("the link", source.encode(errors="replace"))
        elif (path := Path(source)).is_dir():
            found = list(_worth_reading(path))
            if not found:
                self.faults.append(f"{path}: it has no {slots.FILE} and no hand-in")
            for each in found:
                self._add_file(each)
        else:
            self._add_file(path)

    def _add_file(self, path: Path) -> None:
        try:
            if is_roster(path.name):
                self.roster += [name for name in _names(path) if name not in self.roster]
            elif path.suffix.lower() == ".backup":
                for name, data in _saves_in_backup(path):
                    self._add_data(name, data)
            else:
                self._add_data(str(path), fresh_bytes(path, class_report.LARGEST_FILE + 1))
        except InputError as refusal:
            self.faults.append(str(refusal))
        except OSError as error:
            self.faults.append(f"{path}: {error.strerror or error}")

    def _add_data(self, name: str, data: bytes) -> None:
        runs, faults = class_report.read(name, data)
        self.runs += runs
        self.faults += faults


def _names(path: Path) -> list[str]:
    found = roster.examine(path)
    if found.fault:
        raise InputError(f"{path}: {found.fault}")
    return list(found.facts["names"])


def _table_html(table: "Table") -> str:
    def row(cells: list[str], tag: str) -> str:
        opening = "<tr>" if cells[0] else '<tr class="more">'
        return opening + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    head, body = row(table["head"], "th"), "".join(row(cells, "td") for cells in table["rows"])
    caption = f"<caption>{escape(table['caption'])}</caption>"
    return f"<table>{caption}\n<thead>{head}</thead><tbody>\n{body}</tbody></table>\n"


def _page(sections: list["Section"], faults: list[str]) -> str:
    style = (PAGE / "print.css").read_text("utf-8")
    parts = [f'<p class="bad">{escape(fault)}</p>\n' for fault in faults]
    for section in sections:
        top = f"<h2>Spelling: {escape(section['title'])}</h2><p>{escape(section['summary'])}</p>"
        parts.append(f"<section>{top}\n{''.join(map(_table_html, section['tables']))}</section>\n")
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Spelling report</title>\n'
        f'<style>{style}</style>\n<div class="printable">\n{"".join(parts)}</div></html>\n'
    )


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if a source could not be read whole, after reporting on the rest."""
    out, found = arguments.out, _Collection()
    if out.is_file():
        raise InputError(f"{out}: this is a file, and --out needs a folder")
    if arguments.add and (out / _COLLECTED).exists():
        found.add(str(out / _COLLECTED))
    for source in arguments.sources or install.plugged_in(install.mounts()):
        found.add(str(source))
    for fault in found.faults:
        say(fault, sys.stderr)
    names = _names(arguments.roster) if arguments.roster else found.roster
    wanted = arguments.list or ""
    wanted = files.title_of(wanted if files.is_listed(wanted or ".") else wanted + ".txt")
    report = class_report.Report(found.runs, names, wanted)
    if not report.titles:
        raise InputError("no pupil has practised a word list on any of these")
    if not report.lists:
        raise InputError(f"nobody has practised {wanted}; choose from {', '.join(report.titles)}")
    lines = dict.fromkeys(hand_ins.write(each) + "\n" for each in found.runs)
    write_whole(out / _COLLECTED, "".join(lines).encode())
    write_whole(out / "report.csv", report.csv().encode())
    write_whole(
        out / "report.html", _page(report.sections(), found.faults).encode(errors="replace")
    )
    for each in report.lists:
        say(f"{each.title}: {each.summary()}")
    say(f"Print {out / 'report.html'}, or open {out / 'report.csv'} in a spreadsheet.")
    return bool(found.faults)
