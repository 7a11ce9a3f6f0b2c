"""Endings that need no guess, and then whole fleets in seas of many shapes."""

from collections.abc import Callable

from games.battleships import LENGTHS, NAMES
from games.battleships.coach import ways
from games.battleships.deduction import knowledge_of
from games.battleships.rules import Rules
from pencil.core.table import run
from pencilbadge.release.challenges import Plan

_SEATS = "person easy"


def _only_one_place(ship: str, hits: int, room: int) -> Callable[[Rules], bool]:
    """The last ship, hit so often, fits in one place alone, among at least so many open squares."""
    kind = NAMES.index(ship)
    left = LENGTHS[kind] - hits

    def suits(game: Rules) -> bool:
        if not sum(game.unhit[1]) == game.unhit[1][kind] == left:
            return False
        known = run(knowledge_of(game, 2))
        squares = [square for square, free in enumerate(known.room) if free]
        fitting = [square for square in squares if ways(known, square)]
        return sum(known.afloat) == 1 and len(squares) >= room and len(fitting) == left

    return suits


def _whole(title: str, goal: str, sea: str, fleet: str = "") -> Plan:
    return Plan(title, goal, _SEATS, {"sea": sea} | ({"fleet": fleet} if fleet else {}))


def _ending(title: str, goal: str, ship: str, hits: int, room: int, sea: str, fleet: str) -> Plan:
    options = {"sea": sea, "fleet": fleet}
    return Plan(title, goal, _SEATS, options, _only_one_place(ship, hits, room), opener="normal")


_SMALL, _, _GRAND = Rules.OPTIONS[1].choices
_HEAVY = "1 battleship, 2 cruiser, 2 torpedo boat"
PLANS = [
    _ending("Finish her off", "One shot sinks the cruiser. Where?", "cruiser", 2, 6, "6x6", _SMALL),
    _ending(
        "Which way?",
        "The battleship fits only one way. Sink it.",
        "battleship",
        1,
        9,
        "7x7",
        _HEAVY,
    ),
    _ending(
        "Nowhere to hide",
        "Work out where the battleship must be.",
        "battleship",
        0,
        12,
        "7x7",
        _HEAVY,
    ),
    _whole("Rock pool", "Sink two ships in {par} shots.", "5x5", "1 cruiser, 1 torpedo boat"),
    _whole("Whale hunt", "One carrier in a wide sea. Sink it in {par}.", "9x9", "1 carrier"),
    _whole("Sardines", "Submarines never touch. Net all 9 in {par}.", "6x6", "9 submarine"),
    _whole("Harbour patrol", "Sink the small fleet in {par} shots.", "6x6", _SMALL),
    Plan(
        "Take the helm",
        "Half the fleet is found. Sink the rest in {par}.",
        _SEATS,
        when=lambda game: sum(game.unhit[1]) == 12,
        opener="normal",
        par=range(25),
    ),
    _whole("The channel", "Clear the long, narrow sea in {par}.", "5x12", _HEAVY),
    _whole("Giants", "Sink four great ships in {par} shots.", "10x10", "2 carrier, 2 battleship"),
    _whole("The admiral", "Sink the whole classic fleet in {par}.", "9x8"),
    _whole("Armada", "Fifteen ships. Sink them all in {par}.", "12x12", _GRAND),
]
