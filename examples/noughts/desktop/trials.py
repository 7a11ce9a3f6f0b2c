"""How the contract suite, `arena` and `bench` exercise noughts and crosses."""

from games.noughts.rules import GRID, Rules
from pencil.core.rng import Rng
from pencilbadge.trials import Case, ladder

LARGEST = Case(2, {})
CASES = (LARGEST,)
TRIALS = ladder("noughts")


def random_move(game: Rules, rng: Rng) -> str:
    return GRID.name(rng.choice(game.free()))
