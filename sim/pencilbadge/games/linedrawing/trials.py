"""How the contract suite, `arena` and `bench` exercise Line Drawing."""

from games.linedrawing.rules import Rules
from pencil.core.rng import Rng
from pencilbadge.trials import Case, Trial, duel, ladder, seat_wins

LARGEST = Case(2, {"size": "6", "crossing": "yes", "ends": "both"})
CASES = (Case(2, {}), Case(2, {"size": "3"}), Case(2, {"size": "5", "ends": "both"}), LARGEST)


def random_move(game: Rules, rng: Rng) -> str:
    start = rng.choice(game.starts())
    return game.name((start, rng.choice(game.reachable(start))))


_HARD_STARTS = seat_wins("linedrawing", 1, ("hard", "hard"), {})
_HARD_SECOND = seat_wins("linedrawing", 2, ("normal", "hard"), {})
_SECOND_ON_5X5 = seat_wins("linedrawing", 2, ("hard", "hard"), {"size": "5"})
TRIALS = [
    *ladder("linedrawing"),
    Trial("hard, starting, beats hard", "%", _HARD_STARTS, 100, samples=200),
    Trial("hard, second, beats normal", "%", _HARD_SECOND),
    Trial("5x5: hard, second, beats hard", "%", _SECOND_ON_5X5, samples=200),
    *(
        Trial(
            f"{size}x{size}: hard beats normal",
            "%",
            duel("linedrawing", "hard", "normal", {"size": size}),
            50,
            samples=200,
        )
        for size in "56"
    ),
]
