"""How the contract suite, `arena` and `bench` exercise Battleships."""

import random
from collections.abc import Callable
from pathlib import Path

from games.battleships import LENGTHS, bot
from games.battleships.rules import Rules
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge import micropython
from pencilbadge.games.battleships import textbook
from pencilbadge.trials import Case, Player, Trial, at_random, duel, ladder, move_by

LARGEST = Case(2, {"sea": "12x12", "fleet": Rules.OPTIONS[1].choices[-1]})
CASES = (
    Case(2, {}),
    Case(2, {"sea": "5x5", "fleet": "1 carrier, 1 minesweeper, 1 torpedo boat"}),
    Case(2, {"sea": "7x7", "fleet": "1 whale (6), 1 cruiser, 2 raft (3), 1 duck (1)"}),
    LARGEST,
)


def random_move(game: Rules, rng: Rng) -> str:
    marks = game.marks[2 - game.turn]
    return game.sea.name(rng.choice([square for square, mark in enumerate(marks) if not mark]))


# How much a player who hides a default fleet likes a place, given its ends' rows and columns.
Habit = Callable[[int, int, int, int], float]


def anywhere(top: int, left: int, bottom: int, right: int) -> float:
    return 1


def along_the_edge(top: int, left: int, bottom: int, right: int) -> float:
    return 50 if bottom == 0 or right == 0 or top == 8 or left == 7 else 1


def in_a_corner(top: int, left: int, bottom: int, right: int) -> float:
    return 0.4 ** (top + left)


def off_the_edge(top: int, left: int, bottom: int, right: int) -> float:
    return 50 if top and left and bottom < 8 and right < 7 else 1


def fleet_of(habit: Habit, seed: int) -> list[tuple[int, bytes]]:
    """A default fleet, placed longest ship first. It shares no code with the bots' hiding."""
    game, chance = Rules(2, {}), random.Random(seed)
    kinds = [kind for kind, count in enumerate(game.counts) for _ in range(count)]
    columns = game.sea.columns
    while True:
        fleet, taken = [], set[int]()
        for kind in kinds:
            length = LENGTHS[kind]
            places = [
                place
                for step in (1, columns)
                for bow in range(game.sea.size - (length - 1) * step)
                if step > 1 or bow % columns + length <= columns
                if taken.isdisjoint(place := range(bow, bow + length * step, step))
            ]
            if not places:
                break
            likes = [habit(*divmod(p[0], columns), *divmod(p[-1], columns)) for p in places]
            place = chance.choices(places, likes)[0]
            fleet.append((kind, bytes(place)))
            taken.update(place, *map(game.sea.around, place))
        else:
            return fleet


def shots_to_sink(player: Player, game: Rules, fleet: list[tuple[int, bytes]], seed: int) -> int:
    """Seat 1 fires at `fleet` until it is sunk, and nobody fires back."""
    shots = 0
    while game.turn:
        game.turn, shots = 1, shots + 1
        move = game.check(move_by(player, "battleships", game, [], Rng(seed, 1, shots)))
        game.apply(move, [game.reply(2, fleet, move)])
    return shots


def _sinking(player: Player, habit: Habit = anywhere) -> Callable[[int], float]:
    return lambda seed: shots_to_sink(player, Rules(2, {}), fleet_of(habit, seed), seed)


def _sinking_hards_own(seed: int) -> float:
    game = Rules(2, {})
    fleet = game.read_secret(2, run(bot.hide(game, 2, "hard", Rng(seed))))
    return shots_to_sink(textbook.move, game, fleet, seed)


TRIALS: list[Trial] = [
    *ladder("battleships"),
    Trial("hard beats placement counting", "%", duel("battleships", "hard", textbook.move), 50),
    Trial("random fire sinks a fleet", "shots", _sinking(at_random("battleships"))),
    Trial("easy sinks a fleet", "shots", _sinking("easy"), at_least=55),
    Trial("normal sinks a fleet", "shots", _sinking("normal")),
    Trial("placement counting sinks a fleet", "shots", _sinking(textbook.move), samples=1000),
    Trial("hard sinks a fleet", "shots", _sinking("hard"), at_most=37, samples=1000),
    Trial("hard sinks one along the edge", "shots", _sinking("hard", along_the_edge), at_most=37),
    Trial("hard sinks one in a corner", "shots", _sinking("hard", in_a_corner), at_most=37),
    Trial("hard sinks one off the edge", "shots", _sinking("hard", off_the_edge), at_most=37),
    Trial("placement counting, along the edge", "shots", _sinking(textbook.move, along_the_edge)),
    Trial("placement counting, in a corner", "shots", _sinking(textbook.move, in_a_corner)),
    Trial("placement counting, hard's own fleet", "shots", _sinking_hards_own),
]

TIME_SHARE = 0.2  # of the placement counter's, at most
_TIMED = """
import time, textbook
from games.battleships import bot
from games.battleships.rules import Rules
from pencil.core.rng import Rng
from pencil.core.table import run

def play():
    spent = moves = 0
    for seed, text in enumerate({fleets}):
        game = Rules(2, {{}})
        fleet, rng = game.read_secret(2, text), Rng(seed)
        while game.turn:
            game.turn, moves = 1, moves + 1
            began = time.ticks_us()
            move = {move}
            spent += time.ticks_diff(time.ticks_us(), began)
            yield game.apply(move, [game.reply(2, fleet, move)])
    print(spent / moves)
steps = play()
"""


def benchmarks(matches: int = 100) -> dict[str, float | bool]:
    """The mean time of a move by hard and by the placement counter, on this computer's MicroPython.

    They fire at the same random fleets. Each does its own deducing. Collections are not timed.
    """
    fleets = [Rules(2, {}).write_secret(fleet_of(anywhere, seed)) for seed in range(matches)]
    files = micropython.source_files() | {"textbook.py": Path(textbook.__file__).read_bytes()}
    hard, plain = (
        float(micropython.run(_TIMED.format(fleets=fleets, move=move), files))
        for move in ("run(bot.move(game, 1, [], 'hard', rng))", "textbook.move(game, 1, [], rng)")
    )
    return {
        "hard_us_per_move": round(hard),
        "placement_counter_us_per_move": round(plain),
        "share": round(hard / plain, 3),
        "share_at_most": TIME_SHARE,
        "met": hard / plain <= TIME_SHARE,
    }
