"""Makes each game's `challenges.txt` from its plans: `python3 dev.py challenges [GAME ...]`."""

# Each game's plans are in `pencilbadge/games/<game>/challenges.py`. A plan says what a position
# must be like, and seeds are tried in turn until one gives it. Where a solver exists, it gives the
# par. Otherwise hard plays the position seven times, without seeing the secrets, and its middle run
# is the par. A position is passed over if one of three random players makes that par.

import argparse
import pickle
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pencil.club import challenge_file
from pencil.core import catalog
from pencil.core.rng import Rng
from pencil.core.table import PERSON, Table, run
from pencilbadge.games import desktop_part
from pencilbadge.trials import Player, at_random, move_by, seat_names

_RUNS = 7  # of the hard bot, whose middle one sets a par
_SEEDS = 20_000
_HEAD = "; Made by `python3 dev.py challenges`. Stars go by place, so new ones go at the end.\n"


def _move(table: Table, player: Player, rng: Rng) -> str:
    game = table.match.game
    return move_by(player, table.name, game, table.match.secrets[game.turn - 1], rng)


@dataclass
class Run:
    """How a challenge went on: everybody's moves, and how many were the person's."""

    moves: list[str]
    own: int
    won: bool


def play_on(start: Table, player: Player, seed: int = 0, most: int = 999) -> Run:
    """`player` takes the person's seat, for at `most` so many moves, against the table's bots."""
    table, rng, done = pickle.loads(pickle.dumps(start)), Rng(seed), Run([], 0, False)
    while seat := table.due():
        kind = table.kinds[seat - 1]
        if kind == PERSON and done.own == most:
            break
        done.own += kind == PERSON
        done.moves.append(
            _move(table, player, rng) if kind == PERSON else run(table.think(seat, kind))
        )
        table.act(seat, done.moves[-1])
    done.won = list(table.match.game.winners) == table.people()
    return done


def by_hard(table: Table) -> Run | None:
    """Hard's middle run, neither lucky nor unlucky; or none, unless nearly all of them win."""
    runs = []
    for seed in range(_RUNS):
        runs.append(play_on(table, "hard", seed))
        if sum(not each.won for each in runs) > 1:
            return None
    return sorted(runs, key=lambda each: (not each.won, each.own))[_RUNS // 2]


class Forcing:
    """A plain solver for two-player games without secrets. `moves` lists the legal ones."""

    def __init__(self, moves: Callable[[Any], list[str]]) -> None:
        self._moves = moves

    def _wins(self, game: Any, move: str, seat: int, left: int) -> bool:
        """Whether `seat` wins after `move`, whatever the other does, having `left` moves in all."""
        left -= game.turn == seat
        game = pickle.loads(pickle.dumps(game))
        game.apply(move, [])
        if not game.turn or (game.turn == seat and not left):
            return bool(game.winners == (seat,))
        every = any if game.turn == seat else all
        return every(self._wins(game, each, seat, left) for each in self._moves(game))

    def quickest(self, game: Any, most: int) -> tuple[int, list[str]]:
        """In how few moves the seat in turn is sure to win, and by which; 0 if more than `most`."""
        memo, game.memo = game.memo, None
        try:
            for count in range(1, most + 1):
                if ways := [m for m in self._moves(game) if self._wins(game, m, game.turn, count)]:
                    return count, ways
            return 0, []
        finally:
            game.memo = memo

    def in_exactly(self, count: int, choices: int = 3) -> Callable[[Table], Run | None]:
        """Solves a position where one move alone, of so many `choices`, wins as quickly."""

        def solve(table: Table) -> Run | None:
            if len(self._moves(table.match.game)) < choices:
                return None
            fewest, ways = self.quickest(table.match.game, count)
            if fewest != count or len(ways) > 1:
                return None
            done = play_on(table, lambda game, *_: self.quickest(game, count)[1][0])
            return done if done.own == count else None

        return solve


@dataclass
class Plan:
    """What a challenge is to be like. Seeds are tried in turn until one gives such a position.

    It begins after the moves in `start`, and then on the first turn `when` the game suits. Until
    then the `opener` plays for the person, and for the bots too if it `opens_for_all`.
    """

    title: str
    goal: str  # may hold {par}
    seats: str
    options: dict[str, str] = field(default_factory=dict)
    when: Callable[[Any], object] | None = None
    solve: Callable[[Table], Run | None] = by_hard
    par: range = range(1, 200)
    opener: Player = "easy"
    opens_for_all: bool = False
    secrets: Sequence[str] = ()
    start: Sequence[str] = ()
    patient: bool = True  # whether the bots must leave time for two stars, even to a poor player


def _positions(name: str, plan: Plan, seed: int) -> Iterator[tuple[Table, list[str], list[str]]]:
    """The table at each turn that suits, with the secrets and the moves that led there."""
    kinds, rng = plan.seats.split(), Rng(seed)
    table = Table.deal(name, kinds, seat_names(len(kinds)), plan.options, seed)
    secrets, moves = list[str](), list(plan.start)
    while not table.match.opened:
        seat = table.due()
        secrets += plan.secrets[seat - 1 : seat] or [run(table.think(seat, "easy"))]
        table.act(seat, secrets[-1])
    for move in moves:
        table.act(table.due(), move)
    while seat := table.due():
        ours = kinds[seat - 1] == PERSON
        if ours and (not plan.when or plan.when(table.match.game)):
            yield table, secrets, moves
            if not plan.when:
                return
        moves.append(_move(table, plan.opener if ours or plan.opens_for_all else "easy", rng))
        table.act(seat, moves[-1])


def _lines(key: str, values: Sequence[object]) -> list[str]:
    text = " ".join(str(value).replace(" ", "\0") + ";" for value in values)
    lines = textwrap.wrap(text, 200, break_long_words=False, break_on_hyphens=False)
    return [f"{key}: {line[:-1]}".replace("\0", " ") for line in lines]


def _is_fair(name: str, plan: Plan, table: Table, par: int, near: int) -> bool:
    """Random play does not make par, and is not beaten before two stars are out of reach."""
    runs = [play_on(table, at_random(name), seed, near) for seed in range(3)]
    hurried = plan.patient and any(each.own < near and not each.won for each in runs)
    return not (hurried or any(each.won and each.own <= par for each in runs))


def _find(name: str, plan: Plan, number: int, least: int) -> tuple[int, str]:
    """A par of at `least` so much, and the challenge as text."""
    for seed in range(number, _SEEDS, 13):
        for table, secrets, moves in _positions(name, plan, seed):
            done = plan.solve(table)
            if not (done and done.won and done.own >= least and done.own in plan.par):
                continue
            par, near = done.own, done.own + 1 + done.own // 5
            if _is_fair(name, plan, table, par, near):
                entries: dict[str, Sequence[object]] = {
                    "title": [plan.title],
                    "goal": [plan.goal.format(par=par)],
                    "par": [par, near],
                    "seats": table.kinds,
                    "set": [f"{key}={value}" for key, value in plan.options.items()],
                    "seed": [seed],
                    "secrets": secrets,
                    "start": moves,
                    "solution": done.moves,
                }
                return par, "".join(f"{x}\n" for item in entries.items() for x in _lines(*item))
    raise SystemExit(f"{name}: no position suits {plan.title!r}, with a par of at least {least}")


def make(name: str) -> str:
    par, texts = 1, [_HEAD]
    plans = tqdm(desktop_part(name, "challenges").PLANS, name, leave=False, disable=None)
    for number, plan in enumerate(plans, 1):
        par, text = _find(name, plan, number, par)
        texts.append(text)
    return "\n".join(texts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    for game in parser.parse_args().games or catalog.names():
        if game not in catalog.names():
            parser.error(f"there is no game called {game}")
        Path(challenge_file.path(game)).write_text(make(game), "ascii", newline="\n")
