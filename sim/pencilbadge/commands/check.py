"""`pencilbadge check`: what the badge will make of a word list or a track."""

import argparse
import sys
import textwrap
from pathlib import Path

from games.hangman.rules import Rules as Hangman
from games.jotto.rules import Rules as Jotto
from pencil import files
from pencil.core.game import Refused
from pencil.words import lists
from pencilbadge.games.racing import check as tracks


def _quoted(entry: str) -> str:
    shown = "".join(c if c.isprintable() else "?" for c in entry[:30])
    return f'"{shown}..."' if len(entry) > 30 else f'"{shown}"'


def word_list_report(path: Path) -> tuple[bool, list[str]]:
    """Whether the badge can use the file, and lines that read well after its name and a colon."""
    words: dict[str, None] = {}
    lines, trouble = [], ""
    hangman = Hangman(2, {})
    try:
        for number, word, reason in lists.read(str(path)):
            if reason:
                lines.append(f"line {number}: {_quoted(word)} {reason}")
            elif word:
                words[word] = None
                if hangman.fault(word):
                    lines.append(
                        f"line {number}: {word} needs ends: hidden, or Hangman shows it whole"
                    )
    except Refused as refusal:
        trouble = str(refusal)
    if not words:
        return False, [*lines, trouble or "it has no word that the badge can use"]
    if trouble:
        lines.append(f"reading stopped: {trouble}")
    count = f"{len(words)} word{'s' if len(words) > 1 else ''}"
    listed = textwrap.shorten(" ".join(words), 400, placeholder=" ...")
    lines.append(f'list "{lists.name_of(path.stem + ".txt")}": {count}: {listed}')
    games = [Jotto(2, {"length": length, "words": "listed"}) for length in "456"]
    suits = [f"{sum(not g.entry_fault(w) for w in words)} of {g.length} letters" for g in games]
    return True, [*lines, "for Jotto against the computer: " + ", ".join(suits)]


_REPORTS = {"words": word_list_report, "tracks": tracks.report}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument(
        "--kind", choices=list(_REPORTS), help="default: told by the file's folder or its contents"
    )


def _kind(path: Path) -> str:
    """The badge goes by the folder. Elsewhere, a track is mostly walls and road."""
    if (folder := path.absolute().parent.name.lower()) in _REPORTS:
        return folder
    try:
        lines = [line.strip().upper() for _, line in files.lines(str(path)) if line.strip()]
    except Refused:
        return "words"
    rows = [line for line in lines if 2 * sum(map(line.count, "#.SF")) > len(line) + 1]
    drawn = [row for row in rows if row.count("#") + row.count(".") > 1 or not row.strip("SF#.")]
    return "tracks" if 2 * len(drawn) > len(lines) else "words"


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if the badge can make nothing of a file, with the cause on stderr."""
    status = 0
    for path in arguments.files:
        kind = arguments.kind or _kind(path)
        usable, lines = _REPORTS[kind](path)
        if usable and not files.is_listed(path.name):
            lines.append(f"the badge skips this name: save it as {kind}/NAME.txt")
        for number, line in enumerate(lines, 1):
            cause = not usable and number == len(lines)
            stream = sys.stderr if cause else sys.stdout
            # What is quoted from the file may be beyond the terminal's encoding.
            encoding = stream.encoding or "utf-8"
            print(f"{path}: {line}".encode(encoding, "replace").decode(encoding), file=stream)
        status |= not usable
    return status
