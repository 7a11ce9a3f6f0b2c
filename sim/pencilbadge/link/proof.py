"""The link's proof: matches over bad cables, cuts at every byte, restarts, and timings."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pencil.core import catalog
from pencil.core.rng import Rng
from pencilbadge.games import desktop_part
from pencilbadge.kit import folders
from pencilbadge.link.bot import Offer
from pencilbadge.link.rig import Badge, Rig

FULL = 10_000  # matches
NOISE = 0.01
LIMITS = {"answer_ms": 50, "replug_ms": 500, "lost_ms": 2000}
_HOUR = 3_600_000  # ms; a match that has not ended by then never will
_SWEPT = Offer("hangman", 2, {"errors": "6"})  # short, yet with a secret to commit to and reveal

Trial = Callable[[], str]  # returns what went wrong, or ""


def draw_table(seed: int) -> tuple[Offer, list[int]]:
    """A game, its options, and the seats on each badge. Big rings are slow, and so are fewer."""
    games, rng = catalog.names(), Rng(seed)
    game = games[seed % len(games)]
    cases = [case for case in desktop_part(game, "trials").CASES if case.players > 1]
    case = rng.choice(cases) if rng.below(4) == 0 else cases[0]
    most = catalog.rules(game).PLAYERS[1]
    players = case.players if case.options or rng.below(4) else 2 + rng.below(most - 1)
    seats = [1] * (players if rng.below(2) else 2 + rng.below(players - 1))
    for _ in range(players - len(seats)):
        seats[rng.below(len(seats))] += 1
    return Offer(game, players, case.options), seats


def _restart(rig: Rig, badges: list[Badge], pause: float) -> None:
    """A badge that has shown the result has nothing to resume, and stays on."""
    badges = [badge for badge in badges if not badge.ended]
    for badge in badges:
        badge.switch_off()
    for badge in badges:
        rig.advance(pause / len(badges))
        badge.switch_on()


def rough_match(seed: int) -> str:
    """A match on noisy wires, with bursts, pulled cables and power cuts at random times."""
    rig = Rig(*draw_table(seed), seed, NOISE)
    chance, badges = rig.chance, rig.badges
    for _ in range(6):
        if rig.advance(chance.uniform(0, 2500), rig.ended):
            break
        badge, mishap = chance.choice(badges), chance.randrange(4)
        if mishap == 0:
            badge.wire.queue.append((rig.now, chance.randbytes(chance.randrange(20, 700))))
        elif mishap == 1 or not all(each.save for each in badges):
            wires = [each.wire for each in chance.sample(badges, chance.randint(1, 2))]
            for wire in wires:
                wire.plugged = False
                wire.queue.clear()
            rig.advance(chance.uniform(10, 2500))
            for wire in wires:
                wire.plugged = True
        else:
            _restart(rig, [badge] if mishap == 2 else badges, chance.uniform(10, 2000))
    rig.advance(_HOUR, rig.ended)
    return rig.fault()


def _swept_rig() -> Rig:
    rig = Rig(_SWEPT, [1, 1], 1)
    for badge in rig.badges:
        badge.lag = 150
    return rig


def cut_at(wire: int, byte: int, power: bool) -> str:
    """A wire comes out after so many bytes; or with `power`, its sender dies there."""
    rig = _swept_rig()
    cut = rig.badges[wire].wire
    cut.cut_at = byte
    if not rig.advance(_HOUR, lambda: not cut.plugged):
        return "the cut was never made"
    if power:
        _restart(rig, [rig.badges[wire - 1]], 50)
    else:
        rig.advance(1600 if byte % 8 == 0 else 150)
    cut.plugged = True
    rig.advance(_HOUR, rig.ended)
    return rig.fault()


def cuts(stride: int = 1) -> Iterator[Trial]:
    rig = _swept_rig()
    rig.advance(_HOUR, rig.ended)
    for wire, badge in enumerate(rig.badges):
        for byte in range(0, badge.wire.carried, stride):
            yield from (partial(cut_at, wire, byte, power) for power in (False, True))


def _moves(rig: Rig) -> int:
    sessions = [badge.bot.session for badge in rig.badges]
    return max(session.table.match.moves if session else -1 for session in sessions)


def restart_at(game: str, move: int, ends: tuple[int, ...]) -> str:
    """The badges at `ends` restart from saves that lag many moves behind."""
    rig = Rig(Offer(game), [1, 1], 2)
    rig.advance(_HOUR, lambda: _moves(rig) >= move)
    games = [badge.session.table.match.game for badge in rig.badges if badge.bot.session]
    if any(not each.turn or each.is_out(1) or each.is_out(2) for each in games):
        # A badge with no save at all can rejoin a match that is running, but not one that is over,
        # as one soon is that goes on without it.
        rig.advance(_HOUR, lambda: all(rig.badges[end].save for end in ends))
    _restart(rig, [rig.badges[end] for end in ends], 100)
    rig.advance(_HOUR, rig.ended)
    return rig.fault()


def restarts(stride: int = 1) -> Iterator[Trial]:
    for game in catalog.names():
        rig = Rig(Offer(game), [1, 1], 2)
        rig.advance(_HOUR, rig.ended)
        for move in range(0, _moves(rig) + 1, stride):
            yield from (partial(restart_at, game, move, ends) for ends in ((0,), (1,), (0, 1)))


def _knows(move: int, badge: Badge) -> bool:
    return badge.session.table.match.moves >= move and not badge.session.absent()


def timings(game: str, badges: int, moves: int = 40) -> dict[str, list[float]]:
    """On clean cables, with a pause before each move. Times run until every badge knows."""
    rig = Rig(Offer(game, badges), [1] * badges, 3)
    rig.advance(
        _HOUR, lambda: rig.seated() and all(b.session.table.match.opened for b in rig.badges)
    )
    for badge in rig.badges:
        badge.thinking = True
    found: dict[str, list[float]] = {key: [] for key in LIMITS}

    def timed(until: Callable[[Badge], object]) -> float:
        start = rig.now
        rig.advance(_HOUR, lambda: all(map(until, rig.badges)))
        return rig.now - start

    for count in range(moves):
        rig.advance(rig.chance.uniform(1000, 1100))
        movers = [badge for badge in rig.badges if badge.session.table.due()]
        if not movers:
            break
        table, wire = movers[0].session.table, rig.chance.choice(rig.badges).wire
        goal = table.match.moves + 1
        if unplugged := count % 4 == 1:
            wire.plugged = False
            found["lost_ms"].append(timed(lambda badge: badge.session.absent()))
        table.act(table.due(), movers[0].draw_move(table))
        if unplugged:
            rig.advance(rig.chance.uniform(0, 100))
            wire.plugged = True
        found["replug_ms" if unplugged else "answer_ms"].append(timed(partial(_knows, goal)))
    return found


def _summary(runs: list[dict[str, list[float]]]) -> dict[str, dict[str, float]]:
    pooled = {key: [time for run in runs for time in run[key]] for key in LIMITS}
    return {
        key: {"median": round(statistics.median(times), 1), "worst": round(max(times), 1)}
        for key, times in pooled.items()
    }


def attempt(trial: Trial) -> str:
    """Runs a trial, and names it in its fault."""
    fault = trial()
    assert isinstance(trial, partial)
    return fault and f"{trial.func.__name__}{trial.args}: {fault}"


def prove(matches: int = FULL, jobs: int = 1) -> dict[str, Any]:
    """With fewer than `FULL` matches, the cuts and restarts are thinned out in proportion.

    `faults` lists each trial that failed, and each of `LIMITS` that a pair of badges passed.
    """
    stride = max(FULL // max(matches, 1), 1)
    trials: dict[str, list[Trial]] = {
        "matches": [partial(rough_match, seed) for seed in range(matches)],
        "cuts": list(cuts(stride)),
        "restarts": list(restarts(stride)),
    }
    every = [trial for kind in trials.values() for trial in kind]
    if jobs > 1:
        with folders.process_pool(jobs) as pool:
            faults = list(pool.map(attempt, every, chunksize=20))
    else:
        faults = list(map(attempt, every))
    pair = _summary([timings(game, 2) for game in catalog.names()])
    faults += [f"{key} is over {most}" for key, most in LIMITS.items() if pair[key]["worst"] > most]
    most = {game: catalog.rules(game).PLAYERS[1] for game in catalog.names()}
    rings = {f"{game} on {n}": _summary([timings(game, n)]) for game, n in most.items() if n > 2}
    counts = {name: len(kind) for name, kind in trials.items()}
    return {**counts, "faults": [fault for fault in faults if fault], "pair": pair, "rings": rings}
