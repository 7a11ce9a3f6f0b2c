"""`pencilbadge analyse`: what the badge's coach makes of a record."""

import argparse
import json
from typing import Any

from tqdm import tqdm

from pencil.coach import Analysis, Verdict, coach_of
from pencil.coach.marks import WORDS
from pencil.core.match import Match
from pencilbadge import InputError
from pencilbadge.commands import replay
from pencilbadge.files import records
from pencilbadge.portable.probe import in_words

configure = replay.configure

_SIGNS = ("", "!", "", "?", "??", "=", "~")  # by mark
_LUCK = (None, "lucky", "unlucky")
_ROOM = 1 << 26  # bytes for a search: far more than the badge has


def analyse(name: str, match: Match, room: int = _ROOM) -> tuple[Analysis, dict[int, Verdict]]:
    """The analysis, and each verdict by the number of its move."""
    if not (coach := coach_of(name)):
        raise InputError(f"{name} has no coach")
    analysis = Analysis(match, room)
    analysis.set_coach(coach)
    marked = filter(None, analysis.work(range(1, match.game.players + 1)))
    verdicts = dict(iter(tqdm(marked, total=match.moves, unit="move", leave=False, disable=None)))
    return analysis, verdicts


def _entries(record: records.Record) -> list[records.Entry]:
    secret = record.match.game.SECRET + " "
    return [entry for entry in record.log if not entry.move.startswith(secret)]


def run(arguments: argparse.Namespace) -> None:
    record = records.read(arguments.file)
    analysis, verdicts = analyse(record.game, record.match)
    moves: list[dict[str, Any]] = []
    for number, entry in enumerate(_entries(record), 1):
        verdict = verdicts.get(number)
        moves.append(
            {
                "number": number,
                "seat": entry.seat,
                "move": entry.move,
                "answer": entry.answer,
                "mark": verdict and WORDS[verdict.mark],
                "sure": bool(verdict and verdict.sure),
                "better": (verdict and verdict.better) or None,
                "loss": analysis.losses[number],
                "luck": _LUCK[analysis.luck(number)],
                "why": in_words(verdict.why) if verdict else "",
            }
        )
    turning = analysis.turning_point()
    if arguments.json:
        print(json.dumps({"game": record.game, "turning_point": turning or None, "moves": moves}))
        return
    for move in moves:
        said = [move["mark"], None if move["sure"] else "not sure", move["luck"]]
        better = f" Better: {move['better']}." if move["better"] else ""
        played = f"{move['move']} {_SIGNS[analysis.mark(move['number'])]}"
        remarks = f"{', '.join(filter(None, said))}: {move['why']}{better}" if move["mark"] else ""
        print(f"{move['number']:3}. {move['seat']} {played:15} {remarks}".rstrip())
    if turning:
        what = "turning point" if analysis.decided(turning) else "biggest slip"
        print(f"{what}: move {turning}, by seat {analysis.seats[turning]}")
    print(f"{record.game}: {replay.standing(record)}")
