"""The computer's Boxing."""

from __future__ import annotations

from games.boxing.layouts import planned, shuffled
from games.boxing.search import EDGE, ROUND, WON, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.boxing.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

BUDGET = 900  # punches that one move may try
_DEEPEST = {"normal": 1, "hard": 12}  # rounds


class Plan:
    """A punch, what it is worth (see `search`), and over how many rounds."""

    def __init__(self, punch: int, worth: int, rounds: int) -> None:
        self.punch = punch
        self.worth = worth
        self.rounds = rounds

    @property
    def certain(self) -> bool:
        """Whether the search saw the bout won, or lost, whatever the loser does."""
        return abs(self.worth) > WON // 2

    @property
    def ahead(self) -> int:
        """The lead in rounds that it is sure of, with the edge taken out of its worth."""
        edge = EDGE if self.worth % ROUND == EDGE else -EDGE
        return (self.worth - edge) // ROUND


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    yield
    return game.write_secret(planned(game.diagonals, rng) if level == "hard" else shuffled(rng))


def move(game: Rules, seat: int, secret: bytes, level: str, rng: Rng) -> Slices[str]:
    punches = game.boxers[seat - 1].punches()
    if level == "easy":
        return str(rng.choice(punches) if rng.below(2) else max(punches))
    chosen = yield from plan(game, level)
    return str(chosen.punch)


def plan(game: Rules, level: str) -> Slices[Plan]:
    """Look one round further at a time, until the end is in sight or the budget is spent."""
    search = Search(game)
    yield from search.prepare()
    punches = sorted(game.boxers[game.turn - 1].punches(), reverse=True)
    best = Plan(punches[0], 0, 0)
    for rounds in range(1, _DEEPEST[level] + 1):
        floor = -WON
        for punch in punches:
            worth = yield from search.worth(punch, rounds, floor, BUDGET)
            if worth is None:
                return best
            if worth > floor:
                floor, best = worth, Plan(punch, worth, rounds)
            yield
        # The next round costs more than all before it, so it is not begun on half a budget.
        if best.certain or 2 * search.tried > BUDGET or len(game.taken) + rounds == game.rounds:
            break
        # The best so far goes first, so that a search cut short can only improve on it.
        punches.remove(best.punch)
        punches.insert(0, best.punch)
    return best
