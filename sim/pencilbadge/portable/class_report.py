"""The class report: who got which word wrong, and what they wrote. See docs/teaching/report.md.

It is a CSV, and sections for a page. The desktop and the site each lay those out as HTML.
"""

from __future__ import annotations

from collections import OrderedDict

from pencil.store import spelling
from pencil.text import files, latin
from pencilbadge import InputError
from pencilbadge.portable import hand_ins
from pencilbadge.portable.printable import printable
from pencilbadge.portable.save_copy import open_copy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from pencil.store.spelling import Run

    class Table(TypedDict):
        caption: str
        head: list[str]
        rows: list[list[str]]  # a row whose first cell is empty goes on from the one above

    class Section(TypedDict):
        title: str
        summary: str
        tables: list[Table]


LARGEST_FILE = 2 << 20  # bytes: all of a badge's flash
_CSV_HEAD = "list,pupil,words,tried,best score,word,wrote,times wrong,learnt since"


def read(name: str, data: bytes) -> tuple[list[Run], list[str]]:
    """The work in a save file or in a text with hand-ins, and a line on whatever is amiss."""
    if len(data) > LARGEST_FILE:
        return [], [f"{name}: this is too large to be a badge's saves or a hand-in"]
    if not name.lower().endswith(".sav"):
        runs, faults = hand_ins.find(data)
        faults = faults if runs or faults else ["it has no hand-in, and is not a .sav file"]
        return runs, [f"{name}: {fault}" for fault in faults]
    try:
        store, damage = open_copy(data, name)
    except InputError as refusal:
        return [], [str(refusal)]
    return list(spelling.runs(store)), [damage + ", so work may be missing"] if damage else []


def _folded(name: str) -> str:
    return latin.plain(name).lower()


def _may_be(one: str, other: str) -> bool:
    """Whether two names have the same first name, and one's surname begins the other's."""
    first, _, rest = _folded(one).partition(" ")
    other_first, _, other_rest = _folded(other).partition(" ")
    return first == other_first and (rest.startswith(other_rest) or other_rest.startswith(rest))


def _on_roster(name: str, roster: list[str]) -> str:
    """`Zoë Adams` for a pupil who typed `Zoe`, unless that could be somebody else."""
    alike = [each for each in roster if _folded(each) == _folded(name)]
    alike = alike or [each for each in roster if _may_be(each, name)]
    return alike[0] if len(alike) == 1 else name


def _leads_to(earlier: Run, later: Run) -> bool:
    """Whether `later` holds all of `earlier`, as Friday's hand-in holds Wednesday's."""
    misses = {miss.word: miss for miss in later.misses}
    return (earlier.passes, earlier.done) <= (later.passes, later.done) and all(
        miss.word in misses
        and miss.times <= misses[miss.word].times
        and miss.wrote[:1] == misses[miss.word].wrote[:1]
        for miss in earlier.misses
    )


def _progress(run: Run) -> tuple[int, ...]:
    times, owed = sum([m.times for m in run.misses]), sum([m.owed for m in run.misses])
    return run.passes, run.done, times, -owed


class _Missed:
    """A word that one pupil got wrong, on however many badges."""

    def __init__(self) -> None:
        self.wrote: list[str] = []
        self.times, self.learnt = 0, True


class _Work:
    """What one pupil did with one list, on however many badges. It is none if `runs` is empty."""

    def __init__(self, pupil: str, runs: list[Run]) -> None:
        runs = sorted(runs, key=_progress)
        runs = [r for at, r in enumerate(runs) if not any(_leads_to(r, n) for n in runs[at + 1 :])]
        self.pupil, self.started = pupil, bool(runs)
        scores = [(r.count, r.best) if r.passes else (r.done, r.right) for r in runs]
        self.tried, self.right = max(scores + [(0, 0)])
        self.forgotten = sum([run.forgotten for run in runs])
        missed: dict[str, _Missed] = {}
        for miss in [miss for run in runs for miss in run.misses]:
            each = missed.setdefault(miss.word, _Missed())
            each.wrote += [wrong for wrong in miss.wrote if wrong not in each.wrote]
            each.times += miss.times
            each.learnt &= not miss.owed
        self.missed = sorted(missed.items(), key=lambda item: (-item[1].times, item[0]))

    def word_cells(self) -> list[list[str]]:
        """For each missed word: itself, what was written, how often, and whether it is learnt."""
        rows = [
            [word, ", ".join(each.wrote), str(each.times), "yes" if each.learnt else "not yet"]
            for word, each in self.missed
        ]
        if self.forgotten:
            rows.append([f"({self.forgotten} more, for which the badge had no room)", "", "", ""])
        return rows or [["", "", "", ""]]


class _ListReport:
    """What the class did with one list."""

    def __init__(self, runs: list[Run], roster: list[str]) -> None:
        self.title, self.count = files.title_of(runs[-1].file), runs[-1].count
        by_pupil: dict[str, list[Run]] = {name: [] for name in roster}
        for run in runs:
            by_pupil.setdefault(_on_roster(run.pupil, roster), []).append(run)
        names = sorted(by_pupil, key=lambda name: (_folded(name), name))
        self.works = [_Work(name, by_pupil[name]) for name in names]

    def _score(self, work: _Work) -> str:
        if not work.started:
            return "not started"
        return f"{work.right} of {work.tried}" + " so far" * (work.tried < self.count)

    def _by_word(self) -> Table:
        pupils: dict[str, list[str]] = {}
        for work in self.works:
            for word, _ in work.missed:
                pupils.setdefault(word, []).append(work.pupil)
        words = sorted(pupils, key=lambda word: (-len(pupils[word]), word))
        rows = [[word, str(len(pupils[word])), ", ".join(pupils[word])] for word in words]
        return {"caption": "Words to teach again", "head": ["Word", "Pupils", "Who"], "rows": rows}

    def _by_pupil(self) -> Table:
        head = ["Pupil", "Best score", "Word", "Wrote", "Times wrong", "Learnt since"]
        rows = [
            (["", ""] if at else [work.pupil, self._score(work)]) + cells
            for work in self.works
            for at, cells in enumerate(work.word_cells())
        ]
        return {"caption": "Each pupil", "head": head, "rows": rows}

    def summary(self) -> str:
        started = sum([work.started for work in self.works])
        finished = sum([work.tried >= self.count for work in self.works])
        counts = (finished, started - finished, len(self.works) - started)
        states = zip(counts, ("finished", "part of the way", "not started"))
        told = ", ".join([f"{count} {state}" for count, state in states if count])
        return f"{self.count} word{'' if self.count == 1 else 's'}. Pupils: {told}."

    def section(self) -> Section:
        tables = [table for table in (self._by_word(), self._by_pupil()) if table["rows"]]
        for table in tables:
            table["rows"] = [[printable(cell) for cell in row] for row in table["rows"]]
        return {"title": printable(self.title), "summary": self.summary(), "tables": tables}

    def csv_rows(self) -> list[list[str]]:
        return [
            [self.title, work.pupil, str(self.count), str(work.tried), str(work.right)] + cells
            for work in self.works
            for cells in work.word_cells()
        ]


def _csv_cell(text: str) -> str:
    """A spreadsheet would run a cell that begins with = + - or @, and may split one at a `;`."""
    text = printable(text).replace(";", ",").strip()
    text = "'" + text if text[:1] in ("=", "+", "-", "@") else text
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


class Report:
    """The list that was practised last comes first. `wanted` keeps only those of that title."""

    def __init__(self, runs: list[Run], roster: list[str], wanted: str = "") -> None:
        by_list: dict[str, list[Run]] = OrderedDict()
        for run in reversed(runs):
            by_list.setdefault(run.list_id, []).insert(0, run)
        lists = [_ListReport(each, roster) for each in by_list.values()]
        self.titles = list(OrderedDict([(each.title, 0) for each in lists]))
        self.lists = [each for each in lists if wanted in ("", each.title)]

    def sections(self) -> list[Section]:
        return [each.section() for each in self.lists]

    def csv(self) -> str:
        """It begins with the mark by which Excel knows UTF-8."""
        rows = [",".join(map(_csv_cell, row)) for each in self.lists for row in each.csv_rows()]
        return "\ufeff" + "".join([line + "\r\n" for line in [_CSV_HEAD] + rows])
