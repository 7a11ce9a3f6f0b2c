"""What a game's `trials.py` is made of: cases to test, and trials of strength."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pencil.core import catalog, search
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, RIVAL, Table, run
from pencil.store.people import Record, scores_of
from pencilbadge.games import desktop_part

_SETTLING, _SERIES = 10, 30  # matches against the rival that are not counted, and that are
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


def at_random(name: str) -> Player:
    """The plainest rival: any legal move, from the `random_move` of the game's trials."""
    return lambda game, seat, secret, rng: desktop_part(name, "trials").random_move(game, rng)


def move_by(player: Player, name: str, game: Any, secret: Any, rng: Rng) -> str:
    """What a level of the game's bot, or a plain rival, plays for the seat in turn."""
    if callable(player):
        return player(game, game.turn, secret, rng)
    return str(run(catalog.bot(name).move(game, game.turn, secret, player, rng)))


def play_out(
    name: str, players: Sequence[Player], options: dict[str, str], seed: int, strength: int = 0
) -> Table:
    """Play one whole match. A plain rival's secret is the normal bot's."""
    kinds = [player if isinstance(player, str) else LEVELS[1] for player in players]
    table = Table.deal(name, kinds, seat_names(len(kinds)), options, seed)
    match, table.strength = table.match, strength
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


def seat_wins(
    name: str, seat: int, players: Sequence[Player], options: dict[str, str]
) -> Callable[[int], float | None]:
    """A sample: 1 if `seat` wins, 0 if another does, and None for a tie."""

    def sample(seed: int) -> float | None:
        winners = play_out(name, players, options, seed).match.game.winners
        return winners == (seat,) if len(winners) == 1 else None

    return sample


def against_rival(
    name: str, level: Player, options: dict[str, str]
) -> Callable[[int], float | None]:
    """A sample: a newcomer who plays at `level` meets the rival again and again, as on a badge.

    It is the share of decided matches that the newcomer wins once the rating has settled.
    """

    def sample(seed: int) -> float | None:
        own, outcomes = Record(name), []
        for number in range(_SETTLING + _SERIES):
            seat = 1 + number % 2
            players = (level, RIVAL) if seat == 1 else (RIVAL, level)
            table = play_out(name, players, options, 1000 * seed + number, own.strength)
            if scores := scores_of(table, seat, {}):
                own.rate(scores)
                outcomes += [scores[0][1]] * (number >= _SETTLING and scores[0][1] != 0.5)
        return 100 * sum(outcomes) / len(outcomes) if outcomes else None

    return sample


def rivalries(name: str, options: dict[str, str], series: int = 8) -> list[Trial]:
    """A player of each level's strength against the rival, and a small child.

    The child is the game's `child_move`, or else any legal move.
    """

    def child(game: Any, seat: int, secret: Any, rng: Rng) -> str:
        trials = desktop_part(name, "trials")
        return str(getattr(trials, "child_move", trials.random_move)(game, rng))

    players: dict[str, Player] = {"a small child": child} | {level: level for level in LEVELS}
    return [
        Trial(
            f"a player like {who} beats the rival",
            "in 100",
            against_rival(name, player, options),
            samples=series,
        )
        for who, player in players.items()
    ]


def ladder(name: str, options: dict[str, str] | None = None, samples: int = 400) -> list[Trial]:
    """Each level against the one below it, and easy against random legal moves."""
    return [
        Trial("hard beats normal", "%", duel(name, "hard", "normal", options), 50, None, samples),
        Trial("normal beats easy", "%", duel(name, "normal", "easy", options), 50, None, samples),
        Trial(
            "easy beats random", "%", duel(name, "easy", at_random(name), options), samples=samples
        ),
        *rivalries(name, options or {}, min(samples // 20, 8)),
    ]


class Usual:
    """Stands in for the `trials.py` of a game that has none."""

    def __init__(self, name: str) -> None:
        rules = catalog.rules(name)
        fewest, most = rules.PLAYERS
        last = {option.key: option.choices[-1] for option in rules.OPTIONS if option.choices}
        usual = Case(max(fewest, min(2, most)), {})
        self.LARGEST = Case(most, last)
        self.CASES = (usual,) if usual == self.LARGEST else (usual, self.LARGEST)
        self.TRIALS = ladder(name) if fewest <= 2 <= most else []
        self._name = name

    def random_move(self, game: Any, rng: Rng) -> str:
        """Any move that the rules list, or else the easy bot's, with a made-up secret."""
        if listed := search.moves(game):
            return rng.choice(listed)
        seat, secret = game.turn, None
        if seat in game.keepers:
            text = run(catalog.bot(self._name).hide(game, seat, "easy", rng))
            secret = game.read_secret(seat, text)
        return move_by("easy", self._name, game, secret, rng)
