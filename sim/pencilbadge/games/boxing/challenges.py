"""Bouts that one punch alone wins as quickly as can be, and then whole ones."""

from collections.abc import Callable

from games.boxing.rules import Rules
from pencilbadge.release.challenges import Forcing, Plan

SOLVER = Forcing(lambda game: [str(punch) for punch in game.boxers[game.turn - 1].punches()])


def _ahead(game: Rules) -> int:
    return game.score(game.turn) - game.score(3 - game.turn)


def _plan(
    title: str, goal: str, punches: int, seat: int, margin: Callable[[int], bool], **options: str
) -> Plan:
    """`margin` says by how many rounds the person may be ahead."""
    return Plan(
        title,
        goal,
        "person hard" if seat == 1 else "hard person",
        options,
        when=lambda game: len(game.taken) > 2 and margin(_ahead(game)),
        solve=SOLVER.in_exactly(punches),
        patient=False,
    )


def _level(ahead: int) -> bool:
    return ahead == 0


def _close(ahead: int) -> bool:
    return 0 <= ahead <= 2


def _behind(ahead: int) -> bool:
    return ahead < 0


_PLAIN = {"diagonals": "no"}
PLANS = [
    _plan("Quit while ahead", "Getting stuck ends the bout. Win with one punch.", 1, 1, _close),
    _plan("Counterpunch", "The score is level. Win with your answer.", 1, 2, _level),
    _plan("One-two", "Win the bout in {par} punches.", 2, 1, _close),
    _plan("Straight punches", "No diagonals here. Win in {par}.", 2, 2, _close, **_PLAIN),
    _plan("Off the ropes", "You are behind, but can win in {par}.", 2, 1, _behind),
    _plan("Last rounds", "The bout ends after round 9. Win it in {par}.", 3, 2, _level, rounds="9"),
    _plan("Turn about", "You lead by turns. Win in {par}.", 3, 1, _close, lead="alternate"),
    _plan("The comeback", "Come from behind, and win in {par}.", 3, 2, _behind),
    _plan("Footwork", "No diagonals. Plan your path, and win in {par}.", 4, 1, _level, **_PLAIN),
    _plan("Never give up", "It looks bad, but you can win in {par}.", 4, 1, _behind),
    _plan("The contender", "No diagonals. See {par} punches ahead.", 5, 2, _level, **_PLAIN),
    Plan(
        "Title fight",
        "A whole bout against hard. Win it in {par}.",
        "person hard",
        par=range(6, 10),
        patient=False,
    ),
]
