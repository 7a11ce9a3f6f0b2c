"""How the contract suite, `arena` and `bench` exercise Motor Racing."""

from collections.abc import Callable
from dataclasses import replace

from games.racing.bot import advise
from games.racing.rules import Rules
from games.racing.track import CRASH, FINISH
from games.racing.track.packing import pack, read_rows
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.games.racing.solver import fewest_from_the_grid
from pencilbadge.trials import Case, Player, Trial, duel, ladder, move_by, play_out


def slalom() -> str:
    """A whole sheet of road, but for six walls that reach in from alternate sides."""
    rows = ["." * 32] * 126
    for index, y in enumerate(range(16, 120, 18)):
        rows[y] = ("#" * 22 + "." * 10)[:: -1 if index % 2 else 1]
    return "/".join(["s" * 32, *rows, "f" * 32])


# The most that a plan can have to hold.
LARGEST = Case(6, {"track": "slalom = packed " + pack(read_rows(slalom())), "steering": "tight"})
LARGEST_FILES = {"tracks/slalom.txt": slalom().replace("/", "\n").encode()}
CASES = (
    Case(2, {}),
    Case(1, {"track": "random", "steering": "tight"}),
    Case(3, {"track": "#sss##/#...##/#...../#...../#...../###.../###fff"}),
    Case(6, {"track": "bend = road 6 s6 e9 s5", "steering": "tight"}),
    Case(3, {"track": "s...../s...../s...../###.../fff...", "steering": "vector"}),
)
_LOT = {"track": "random"}
_VECTOR = {**_LOT, "steering": "vector"}


def _safe_moves(game: Rules) -> list[tuple[int, int, int]]:
    """The row reached by each move that does not crash, and the move."""
    car = game.cars[game.turn - 1]
    return [
        (end[1], *move) for move in car.choices() if (end := game.outcome(car, *move))[2] != CRASH
    ]


def random_move(game: Rules, rng: Rng) -> str:
    """Any legal move, though seldom a crash that can be avoided, so that races last a while."""
    car, safe = game.cars[game.turn - 1], _safe_moves(game)
    return car.write(*rng.choice(safe)[1:] if safe and rng.below(20) else rng.choice(car.choices()))


def child_move(game: Rules, rng: Rng) -> str:
    """It drives slowly, and two moves in three are the easy bot's."""
    car = game.cars[game.turn - 1]
    slow = [move[1:] for move in _safe_moves(game) if max(map(abs, car.reach(*move[1:]))) < 3]
    if slow and not rng.below(3):
        return car.write(*rng.choice(slow))
    return move_by("easy", "racing", game, None, rng)


def downhill(game: Rules, seat: int, secret: None, rng: Rng) -> str:
    """A plain rival: the safe move that ends lowest on the sheet."""
    car, safe = game.cars[seat - 1], _safe_moves(game)
    rng.shuffle(safe)
    return car.write(*max(safe, key=lambda m: m[0])[1:]) if safe else random_move(game, rng)


def _race(players: list[Player], steering: str, seed: int) -> Rules:
    game = play_out("racing", players, {**_LOT, "steering": steering}, seed).match.game
    assert isinstance(game, Rules)
    return game


def hinted(game: Rules, seat: int, secret: None, rng: Rng) -> str:
    return run(advise(game, seat, secret, rng))[0]


def _over_par(level: Player, steering: str) -> Callable[[int], float | None]:
    def sample(seed: int) -> float | None:
        game = _race([level], steering, seed)
        car, fewest = game.cars[0], fewest_from_the_grid(game)
        assert fewest is not None
        return (car.moves if car.fate == FINISH else 200) - fewest

    return sample


def _crashes(steering: str) -> Callable[[int], float | None]:
    return lambda seed: sum(car.fate == CRASH for car in _race(["hard"] * 6, steering, seed).cars)


TRIALS: list[Trial] = [
    *ladder("racing", _LOT, 200),
    Trial("easy beats always downhill", "%", duel("racing", "easy", downhill, _LOT), samples=200),
    Trial("hard alone, over the minimum", "moves", _over_par("hard", "free"), None, 0, 60),
    Trial("hard alone, tight, over the minimum", "moves", _over_par("hard", "tight"), None, 0, 60),
    Trial(
        "hard alone, vector, over the minimum", "moves", _over_par("hard", "vector"), None, 0, 60
    ),
    *[
        Trial(f"hints alone, {way}, over the minimum", "moves", _over_par(hinted, way), samples=60)
        for way in ("free", "vector")
    ],
    *[replace(trial, name=f"{trial.name}, vector") for trial in ladder("racing", _VECTOR, 100)],
    Trial("normal alone, over the minimum", "moves", _over_par("normal", "free"), samples=60),
    Trial("easy alone, over the minimum", "moves", _over_par("easy", "free"), samples=60),
    Trial("crashes among six hard cars", "cars", _crashes("free"), samples=60),
    Trial("crashes among six hard cars, tight", "cars", _crashes("tight"), samples=60),
    Trial("crashes among six hard cars, vector", "cars", _crashes("vector"), samples=60),
]
