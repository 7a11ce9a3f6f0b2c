"""Examines the owner's word lists and tracks, with the badge's own readers.

The web page runs this too, so it keeps to what `portable` may use.
"""

from collections import OrderedDict
from pathlib import Path

from games.hangman.rules import Rules as Hangman
from games.jotto.rules import Rules as Jotto
from pencil.core.game import Refused
from pencil.store.players import is_roster
from pencil.text import files
from pencil.words import lists
from pencil.words.reading import LARGEST, WordList
from pencilbadge.files import roster
from pencilbadge.files.finding import Finding
from pencilbadge.games.racing import check as tracks
from pencilbadge.portable.printable import printable


def examine_list(path: Path) -> Finding:
    """Its facts are the `entries`, each word once."""
    found, hangman = Finding("words"), Hangman(2, {})
    clues: dict[str, str] = OrderedDict()
    try:
        for line, word, clue, note in WordList(str(path)).entries():
            if note:
                found.notes.append((line, note))
            if word:
                clues[word] = clues.get(word) or clue
                if hangman.fault(word):
                    found.notes.append((line, f"{word} needs ends: hidden, or it is shown whole"))
    except Refused as refusal:
        if clues:
            found.notes.append((line, f"reading stopped after this line: {refusal}"))
        else:
            found.fault = str(refusal)
    found.facts["entries"] = [{"word": word, "clue": clue} for word, clue in clues.items()]
    if not clues:
        found.fault = found.fault or "it has no word that the badge can use"
        return found
    count = f"{len(clues)} word{'s' if len(clues) > 1 else ''}"
    if clued := sum(map(bool, clues.values())):
        count += f", {clued} with a clue"
    listed = ", ".join(clues)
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
        lines = [line.upper() for _, line in files.lines(str(path), LARGEST)]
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
