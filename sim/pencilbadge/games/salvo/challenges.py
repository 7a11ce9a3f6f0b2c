"""Endings that the tallies give away, and then longer hunts at fuller tables."""

from collections.abc import Callable

from games.salvo.bot import SURE, heat
from games.salvo.rules import LENGTHS, Rules
from pencil.core.table import run
from pencilbadge.release.challenges import Plan


def _afloat(game: Rules, seat: int = 2) -> list[int]:
    return [length for length in LENGTHS if len(game.hits(seat, length)) < length]


def _all_hit(game: Rules) -> bool:
    return all(game.hits(rival, n) for rival in game.afloat(1)[:-1] for n in LENGTHS)


def _given_away(squares: int, ships: int) -> Callable[[Rules], bool]:
    """The tally shows where the rival's last squares are, in so many ships."""

    def suits(game: Rules) -> bool:
        if (game.unhit(2), len(_afloat(game))) != (squares, ships) or game.free() < 22:
            return False
        return _all_hit(game) and sum(h > 0.95 * SURE for h in run(heat(game, [2]))) == squares

    return suits


def _ending(title: str, goal: str, squares: int, ships: int) -> Plan:
    salvos = -(-squares // 3)
    return Plan(title, goal, _seats(2), when=_given_away(squares, ships), par=range(salvos + 1))


def _seats(count: int) -> str:
    return "person" + " easy" * (count - 1)


def _hunt(title: str, goal: str, seats: int, free: int, par: range) -> Plan:
    """From when so many squares are free, with everybody afloat."""

    def suits(game: Rules) -> bool:
        return free <= game.free() < free + 3 * seats and not any(game.fell)

    return Plan(title, goal, _seats(seats), when=suits, par=par, patient=seats < 3)


PLANS = [
    _ending("Sitting duck", "One square is left. The tally shows which.", 1, 1),
    _ending("Join the dots", "Line up the numbers, and sink the last ship.", 2, 1),
    _ending("Two birds", "Sink two ships with one salvo.", 2, 2),
    _ending("Hat trick", "Three shots, three hits, and you win.", 3, 2),
    _ending("Double broadside", "Four squares are left. Find them in {par} salvos.", 4, 2),
    Plan(
        "Hot on the trail",
        "Every ship is hit. Sink the rest in {par}.",
        _seats(2),
        when=lambda game: _all_hit(game) and game.free() > 45 and game.unhit(2) > 4,
        par=range(3, 4),
    ),
    _hunt("Three's a crowd", "Sink both rivals in {par} salvos.", 3, 45, range(4, 5)),
    _hunt("Four winds", "Be the last of four afloat, in {par}.", 4, 60, range(4, 5)),
    _hunt("Half the sea", "Read the tally, and win in {par} salvos.", 2, 52, range(5, 6)),
    _hunt("Free for all", "Three fleets, from early on. Win in {par}.", 3, 75, range(6, 8)),
    _hunt("Open water", "Few clues so far. Win in {par} salvos.", 2, 76, range(8, 10)),
    Plan("The duel", "A whole match. Win it in {par} salvos.", _seats(2), par=range(10, 14)),
]
