"""How the contract suite, `arena` and `bench` exercise Boxing."""

from collections.abc import Callable

from games.boxing import bot
from games.boxing.rules import Rules
from pencil.core.rng import Rng
from pencil.core.table import Table, run
from pencilbadge.trials import Case, Player, Trial, at_random, duel, ladder, seat_names, seat_wins

LARGEST = Case(2, {"lead": "alternate", "minutes": "5"})
CASES = (Case(2, {}), Case(2, {"diagonals": "no", "rounds": "5"}), LARGEST)


def random_move(game: Rules, rng: Rng) -> str:
    return str(rng.choice(game.boxers[game.turn - 1].punches()))


def greedy(game: Rules, seat: int, ring: bytes, rng: Rng) -> str:
    """Always takes the highest neighbour."""
    return str(max(game.boxers[seat - 1].punches()))


def unplanned(game: Rules, seat: int, ring: bytes, rng: Rng) -> str:
    """Hard's moves on a shuffled ring, which is what `play_out` gives a plain rival."""
    return run(bot.move(game, seat, ring, "hard", rng))


def _starter_wins(player: Player, lead: str) -> Callable[[int], float | None]:
    return seat_wins("boxing", 1, [player] * 2, {"lead": lead})


def clock_wins(seed: int) -> float | None:
    """A one-minute bout on shuffled rings, between hard and a hard that never looks at the clock.

    The first takes 2 s for a punch. The other dawdles like a person, in some bouts more.
    """
    options = {"minutes": "1", "lead": ("starter", "alternate")[seed // 2 % 2]}
    table = Table.deal("boxing", ["normal"] * 2, seat_names(2), options, seed)
    game, watcher, rng = table.match.game, 1 + seed % 2, Rng(seed, 0)
    slowest = 4 + rng.below(12)
    while seat := table.due():
        if not table.match.opened:
            table.act(seat, run(table.think(seat, "normal")))
            continue
        seconds = table.seconds
        table.seconds *= seat == watcher
        move = run(table.think(seat, "hard"))
        table.seconds = seconds + (2 if seat == watcher else 1 + rng.below(slowest))
        table.act(seat, game.timeout(table.seconds) or move)
    return game.winners == (watcher,) if len(game.winners) == 1 else None


_EQUALS: tuple[tuple[str, Player, int], ...] = (
    ("random", at_random("boxing"), 4000),
    ("normal", "normal", 2000),
    ("hard, shuffled", unplanned, 600),
    ("hard", "hard", 200),
)

TRIALS = [
    *ladder("boxing"),
    Trial("hard beats easy", "%", duel("boxing", "hard", "easy"), 95),
    Trial("hard beats highest neighbour", "%", duel("boxing", "hard", greedy), 90),
    Trial("hard, shuffled, beats easy", "%", duel("boxing", unplanned, "easy")),
    Trial("hard, shuffled, beats highest neighbour", "%", duel("boxing", unplanned, greedy)),
    Trial("hard beats hard, shuffled", "%", duel("boxing", "hard", unplanned), 50),
    Trial("hard beats hard without the clock", "%", clock_wins, 50, samples=6000),
    *(
        Trial(f"lead {lead}: seat 1 wins, {name}", "%", _starter_wins(player, lead), samples=count)
        for lead in ("starter", "alternate")
        for name, player, count in _EQUALS
    ),
]
