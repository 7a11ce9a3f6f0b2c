"""How the contract suite, `arena` and `bench` exercise Salvo."""

from collections.abc import Callable
from functools import cache

from games.salvo.rules import Rules, write_salvo
from pencil.core.rng import Rng
from pencilbadge.trials import Case, Player, Trial, at_random, play_out, rivalries

LARGEST = Case(8, {})
CASES = (Case(2, {}), Case(3, {}), LARGEST)


def random_move(game: Rules, rng: Rng) -> str:
    free = game.squares(0)
    return write_salvo([free.pop(rng.below(len(free))) for _ in range(game.shots())])


@cache  # a pairing's wins and its ties are two rows about the same matches
def _result(player: Player, rival: Player, seats: int, seed: int) -> str:
    """How `player` does at a table of `rival`s. Its seat goes round with the seed."""
    players = [rival] * seats
    players[seed % seats] = player
    winners = play_out("salvo", players, {}, seed).match.game.winners
    return "tie" if len(winners) > 1 else "win" if winners == (seed % seats + 1,) else "loss"


def _wins(player: Player, rival: Player, seats: int = 2) -> Callable[[int], float | None]:
    return lambda seed: {"win": 1.0, "loss": 0.0}.get(_result(player, rival, seats, seed))


def _ties(player: Player, rival: Player, seats: int = 2) -> Callable[[int], float | None]:
    return lambda seed: float(_result(player, rival, seats, seed) == "tie")


TRIALS = [
    Trial("hard beats easy", "%", _wins("hard", "easy"), 90, samples=2000),
    Trial("hard ties with easy", "%", _ties("hard", "easy"), samples=2000),
    Trial("hard beats normal", "%", _wins("hard", "normal"), 60, samples=1000),
    Trial("hard ties with normal", "%", _ties("hard", "normal"), samples=1000),
    Trial("normal beats easy", "%", _wins("normal", "easy"), 50),
    Trial("normal ties with easy", "%", _ties("normal", "easy")),
    Trial("easy beats random", "%", _wins("easy", at_random("salvo"))),
    *rivalries("salvo", {}),
    Trial("easy ties with easy", "%", _ties("easy", "easy"), samples=1000),
    Trial("normal ties with normal", "%", _ties("normal", "normal")),
    Trial("hard ties with hard", "%", _ties("hard", "hard")),
    Trial("hard beats seven normals (par 12.5)", "%", _wins("hard", "normal", 8), 20, samples=2000),
    Trial("ties at that table of eight", "%", _ties("hard", "normal", 8), samples=2000),
]
