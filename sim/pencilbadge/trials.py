"""What a game's `trials.py` is made of: cases to test, and trials of strength."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pencil.core.rng import Rng
from pencil.core.table import LEVELS, Table, run
from pencilbadge.games import desktop_part

# A level, or a plain rival: (public state, seat, own secret, generator) -> move.
Player = str | Callable[[Any, int, Any, Rng], str]


@dataclass(frozen=True)
class Case:
    """A number of players and a set of options."""

    players: int
    options: dict[str, str]


@dataclass(frozen=True)
class Trial:
    """One row of the arena: the mean of `sample(seed)` over many seeds.

    A sample of None is a match that decided nothing, and is counted apart. With the unit "%",
    samples are 0 or 1. The mean should be `at_least` or `at_most` so much, in that unit.
    """

    name: str
    unit: str
    sample: Callable[[int], float | None]
    at_least: float | None = None
    at_most: float | None = None
    samples: int = 400


def seat_names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(1, players + 1)]


def play_out(name: str, players: Sequence[Player], options: dict[str, str], seed: int) -> Table:
    """Play one whole match. A plain rival's secret is the normal bot's."""
    kinds = [player if isinstance(player, str) else LEVELS[1] for player in players]
    table = Table.deal(name, kinds, seat_names(len(kinds)), options, seed)
    match = table.match
    while seat := table.due():
        player = players[seat - 1]
        if match.opened and callable(player):
            rng = Rng(seed, seat, match.moves + 1)
            table.act(seat, player(match.game, seat, match.secrets[seat - 1], rng))
        else:
            table.act(seat, run(table.think(seat, kinds[seat - 1])))
    return table


def duel(
    name: str, first: Player, second: Player, options: dict[str, str] | None = None
) -> Callable[[int], float | None]:
    """A sample: 1 if `first` wins, 0 if `second` does, None for a tie. Seats alternate by seed."""

    def sample(seed: int) -> float | None:
        players = (second, first) if seed % 2 else (first, second)
        winners = play_out(name, players, options or {}, seed).match.game.winners
        return float(winners[0] == 1 + seed % 2) if len(winners) == 1 else None

    return sample


def ladder(name: str, options: dict[str, str] | None = None, samples: int = 400) -> list[Trial]:
    """Each level against the one below it, and easy against random legal moves."""

    def at_random(game: Any, seat: int, secret: Any, rng: Rng) -> str:
        return str(desktop_part(name, "trials").random_move(game, rng))

    return [
        Trial("hard beats normal", "%", duel(name, "hard", "normal", options), 50, None, samples),
        Trial("normal beats easy", "%", duel(name, "normal", "easy", options), 50, None, samples),
        Trial("easy beats random", "%", duel(name, "easy", at_random, options), samples=samples),
    ]
