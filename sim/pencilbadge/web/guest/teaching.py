"""The tasks of the teacher's dialogs: the class report, hand-ins and paper sheets."""

from __future__ import annotations

import os
from collections import OrderedDict
from pathlib import Path

from pencil.core import catalog
from pencil.runtime import memory
from pencil.store import players, spelling
from pencil.text import files
from pencilbadge import InputError, paper
from pencilbadge.portable import class_report, hand_ins
from pencilbadge.portable.printable import printable
from pencilbadge.portable.save_copy import open_copy
from pencilbadge.web.guest.tasks import GIVEN, read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencilbadge.files.finding import Finding

_MM_A_POINT = 25.4 / 72


def _examined(file: str, kind: str, title: str) -> Finding:
    from pencilbadge.files import checking

    found = checking.examine(Path(GIVEN + file), kind)
    if found.fault:
        raise InputError(f"{title}: {found.fault}")
    return found


def report(names: list[str], lines: list[str], roster: list[str], wanted: str) -> dict[str, Any]:
    """Add the given files, which are numbered as their `names`, to the hand-ins in `lines`."""
    runs, faults = hand_ins.find(" ".join(lines).encode())
    for number, name in enumerate(names):
        if players.is_roster(name):
            try:
                roster = _examined(str(number), "roster", name).facts["names"]
            except InputError as refusal:
                faults.append(str(refusal))
        else:
            found, amiss = class_report.read(name, read_file(GIVEN + str(number)))
            runs += found
            faults += amiss if found or amiss else [f"{name}: nobody has practised a list on it"]
    made = class_report.Report(runs, roster, wanted)
    return {
        "lines": list(OrderedDict([(hand_ins.write(run), 0) for run in runs])),
        "roster": roster,
        "faults": [printable(fault) for fault in faults],
        "titles": made.titles,
        "sections": made.sections(),
        "csv": made.csv(),
    }


def own_work() -> list[dict[str, str]]:
    """Each list that the pupil at the given badge has practised, the latest first."""
    if not os.listdir(GIVEN):
        return []
    store = open_copy(read_file(GIVEN + "pencilbadge.sav"), "The saves")[0]
    return [
        {"pupil": run.pupil, "list": files.title_of(run.file), "carried": hand_ins.write(run)}
        for run in reversed(list(spelling.runs(store, players.seated(store, 1)[0])))
    ]


class _SvgPen:
    """A `paper.Pen` that lists each page's SVG elements: a name, its attributes and its text."""

    def __init__(self) -> None:
        self.pages: list[list[tuple[str, dict[str, Any], str]]] = []
        self._text_width = memory.load("host").textWidth

    def _shape(self, name: str, stroke: str, fill: str, **place: Any) -> None:
        place["stroke"], place["fill"] = stroke or "none", fill or "none"
        place["stroke-width"] = paper.line_width(stroke)
        self.pages[-1].append((name, place, ""))

    def new_page(self, booklet_title: str) -> None:
        self.pages.append([])

    def measure(self, text: str, size: float, bold: bool) -> float:
        return float(self._text_width(text, bold)) * size * _MM_A_POINT

    def text(self, x: float, y: float, text: str, size: float, bold: bool) -> None:
        font = {"font-size": size * _MM_A_POINT, "font-weight": 700 if bold else 400}
        self.pages[-1].append(("text", dict(font, x=x, y=y, fill=paper.INK), text))

    def line(self, x1: float, y1: float, x2: float, y2: float, stroke: str) -> None:
        self._shape("line", stroke, "", x1=x1, y1=y1, x2=x2, y2=y2)

    def circle(self, x: float, y: float, radius: float, stroke: str, fill: str) -> None:
        self._shape("circle", stroke, fill, cx=x, cy=y, r=radius)

    def rect(self, x: float, y: float, w: float, h: float, stroke: str, fill: str) -> None:
        self._shape("rect", stroke, fill, x=x, y=y, width=w, height=h)


def sheet_choices() -> list[dict[str, Any]]:
    """For each game: how many can play, and the options that may change its sheet."""
    found = []
    for game in catalog.names():
        rules = catalog.rules(game)
        options = [
            {
                "key": each.key,
                "default": each.default,
                "choices": list(zip(each.choices, each.shown)),
            }
            for each in rules.OPTIONS
            if each.choices
        ]
        title = catalog.title(game)
        found.append({"game": game, "title": title, "players": rules.PLAYERS, "options": options})
    return found


def game_sheets(game: str, seats: int, options: dict[str, str]) -> Any:
    """An option whose value is a path, such as `words/week 1.txt`, has that file given."""
    words: dict[str, str] = OrderedDict()
    if "/" in (path := options.pop("list", "")):
        for entry in _examined(path, "words", path).facts["entries"]:
            words[entry["word"]] = entry["clue"]
    if "/" in (path := options.get("track", "")):
        from pencilbadge.games.racing.check import as_option

        _examined(path, "tracks", path)
        options["track"] = as_option(GIVEN + path, path.split("/")[1])
    pen, sheet = _SvgPen(), memory.load(f"pencilbadge.games.{game}.paper")
    paper.draw_sheets(pen, game, sheet, seats, options, words)
    return pen.pages


def puzzle_sheets(level: str, first: int, count: int) -> Any:
    from pencilbadge import puzzle_paper

    pen = _SvgPen()
    puzzle_paper.draw_sheets(pen, level, range(first, first + count))
    return pen.pages
