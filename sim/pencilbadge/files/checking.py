"""Examines the owner's word lists and tracks, with the badge's own readers.

The web page runs this too, so it keeps to what `portable` may use.
"""

from collections import OrderedDict
from pathlib import Path

from games.jotto.rules import Rules as Jotto
from pencil.core.game import Refused
from pencil.store.players import is_roster
from pencil.text import files
from pencil.words import lists
from pencil.words.reading import DOUBT, LARGEST, WordList
from pencilbadge.files import roster
from pencilbadge.files.finding import Finding
from pencilbadge.games.racing import check as tracks
from pencilbadge.portable.printable import printable


def column_line(column: int, heading: bool) -> str:
    """The line that tells, at the top of a table, which column holds the words; 0 for all."""
    return f"#words column:{column}{' heading' * heading}\n"


def _question(columns: list[list[str]]) -> str:
    numbered = [(number, cells) for number, cells in enumerate(columns, 1) if cells]
    previews = [f"column {number} begins {', '.join(cells[:3])}" for number, cells in numbered]
    line = column_line(numbered[0][0], True).strip()
    return (
        f'{DOUBT}: {"; ".join(previews)}. Put a line such as "{line}" above it. Leave out'
        ' "heading" if the first row is words too, and write column:0 if every cell is a word'
    )


def examine_list(path: Path) -> Finding:
    """Its facts are the `entries`, each word once, and the `columns` of a table in doubt."""
    found = Finding("words")
    found.facts["columns"] = []
    entries: dict[str, dict[str, str]] = OrderedDict()
    try:
        words = WordList(str(path))
        if words.doubt:
            found.facts["columns"] = words.doubt
            raise Refused(_question(words.doubt))
        for line, data, spelled, clue, note in words.entries():
            if note:
                found.notes.append((line, note))
            if word := data.decode():
                new = {"word": word, "spelled": spelled.decode(), "clue": ""}
                entry = entries.setdefault(word, new)
                entry["clue"] = entry["clue"] or " ".join(clue.decode().split())
        found.notes += words.notices
    except Refused as refusal:
        found.fault = str(refusal)
    found.facts["entries"] = list(entries.values())
    clues = OrderedDict([(word, entry["clue"]) for word, entry in entries.items()])
    if not clues:
        found.fault = found.fault or "it has no word that the badge can use"
        return found
    count = f"{len(clues)} word{'s' if len(clues) > 1 else ''}"
    if clued := sum(map(bool, clues.values())):
        count += f", {clued} with a clue"
    listed = ", ".join([entry["spelled"] for entry in entries.values()])
    if len(listed) > 400:
        listed = listed[: listed.rfind(" ", 0, 397)] + " ..."
    games = [Jotto(2, {"length": length}) for length in "456"]
    suits = [f"{sum(bool(g.spell(word)) for word in clues)} of {g.length} letters" for g in games]
    found.summary = [
        f'list "{lists.shown(path.name)}": {count}: {listed}',
        "for Jotto: " + ", ".join(suits),
    ]
    return found


KINDS = {"words": examine_list, "tracks": tracks.examine, "roster": roster.examine}
_GAPS = ' \t,;"'


def kind_of(path: Path) -> str:
    """The badge goes by the folder. Elsewhere, a track is mostly walls and road."""
    if (folder := Path(path.absolute()).parent.name.lower()) in KINDS:
        return folder
    if is_roster(path.name):
        return "roster"
    try:
        lines = [
            line.decode().upper() for _, line in files.byte_lines(str(path), LARGEST, None, False)
        ]
    except Refused:
        return "words"
    lines = ["".join([c for c in line if c not in _GAPS]) for line in lines]
    lines = [line for line in lines if line]
    rows = [line for line in lines if 2 * sum(map(line.count, "#.SF")) > len(line) + 1]
    drawn = [row for row in rows if row.count("#") + row.count(".") > 1]
    drawn += [line for line in lines if line not in drawn and not line.strip("SF#.")]
    return "tracks" if 2 * len(drawn) > len(lines) else "words"


def examine(path: Path, kind: str | None = None) -> Finding:
    found = KINDS[kind or kind_of(path)](path)
    if not found.fault and found.kind != "roster" and not files.is_listed(path.name):
        found.notes.append((0, f"the badge skips this name: save it as {found.kind}/NAME.txt"))
    return found


def note_lines(found: Finding) -> list[str]:
    """The notes, as lines that read well after the file's name and a colon."""
    lines = [f"line {line}: {reason}" if line else reason for line, reason in found.notes]
    return [printable(line) for line in lines]
