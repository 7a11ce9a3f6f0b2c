"""How the contract suite, `arena` and `bench` exercise Line Drawing."""

from collections.abc import Callable

from games.linedrawing.rules import Rules
from pencil.core.rng import Rng
from pencilbadge.trials import Case, Player, Trial, duel, ladder, play_out

LARGEST = Case(2, {"size": "6", "crossing": "yes", "ends": "both"})
CASES = (Case(2, {}), Case(2, {"size": "3"}), Case(2, {"size": "5", "ends": "both"}), LARGEST)


def random_move(game: Rules, rng: Rng) -> str:
    start = rng.choice(game.starts())
    return game.name((start, rng.choice(game.reachable(start))))


def _seat_wins(seat: int, *players: Player, size: str = "4") -> Callable[[int], float]:
    def sample(seed: int) -> float:
        return seat in play_out("linedrawing", players, {"size": size}, seed).match.game.winners

    return sample


TRIALS = [
    *ladder("linedrawing"),
    Trial("hard, starting, beats hard", "%", _seat_wins(1, "hard", "hard"), 100, samples=200),
    Trial("hard, second, beats normal", "%", _seat_wins(2, "normal", "hard")),
    Trial(
        "5x5: hard, second, beats hard", "%", _seat_wins(2, "hard", "hard", size="5"), samples=200
    ),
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
