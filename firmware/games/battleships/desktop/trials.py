"""How the contract suite, `arena` and `bench` exercise Battleships."""

from games.battleships.rules import Rules
from pencil.core.rng import Rng
from pencilbadge.trials import Case, Trial, ladder

LARGEST = Case(2, {"sea": "12x12", "fleet": Rules.OPTIONS[1].choices[-1]})
CASES = (
    Case(2, {}),
    Case(2, {"sea": "5x5", "fleet": "1 carrier, 1 minesweeper, 1 torpedo boat"}),
    LARGEST,
)


def random_move(game: Rules, rng: Rng) -> str:
    marks = game.marks[2 - game.turn]
    return game.sea.name(rng.choice([square for square, mark in enumerate(marks) if not mark]))


TRIALS: list[Trial] = ladder("battleships")
