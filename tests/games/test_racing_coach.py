"""The coach of Motor Racing, held against the plain solver."""

import re

import pytest

from games.racing import bot
from games.racing.rules import Rules
from games.racing.search.par import par
from games.racing.track import NAMES
from pencil.coach import BEST, EVEN, MISTAKE, ROOM, SLIP
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.commands.analyse import analyse
from pencilbadge.games.racing import solver
from pencilbadge.trials import play_out

STEERINGS = Rules.OPTIONS[1].choices


def fewest(match):
    """The moves that the car still needs: 0 once it is home, and None if it is bound to crash."""
    game, car = match.game, match.game.cars[0]
    if car.fate:
        return 0 if game.winners else None
    if game.vector:
        state = car.x, car.y, car.across, car.down
        return solver.fewest_vector_moves(solver.as_rows(game.track), state)
    state = car.x, car.y, car.heading, car.speed
    return solver.fewest_moves(solver.as_rows(game.track), game.tight, state, car.moves)


def race(track, steering, seed):
    """A driver who is mostly sensible, and now and then does anything at all."""
    match, rng = Match(Rules, 1, {"track": track, "steering": steering}), Rng(seed)
    while not match.over and match.moves < 25:
        game, car = match.game, match.game.cars[0]
        wild = not rng.below(12)
        match.play(
            1,
            car.write(*rng.choice(car.choices()))
            if wild
            else run(bot.move(game, 1, None, "normal", rng)),
        )
    return match


def verdicts_of(match, room):
    return list(analyse("racing", match, room)[1].values())


@pytest.mark.parametrize("steering", STEERINGS)
def test_the_coach_is_exact_for_a_lone_car(steering):
    seen, tracks = set(), ["snake", "random 3", "meadow", "road 3 s6 e7 s5 sw4 s3"]
    for seed, track in enumerate(tracks[-2:] if steering == "vector" else tracks):
        match = race(track, steering, seed)
        needs = [fewest(match.rewound(moves)) for moves in range(match.moves + 1)]
        for moves, verdict in enumerate(verdicts_of(match, 1 << 26)):
            before, after = needs[moves : moves + 2]
            lost = 99 if after is None else after + 1 - before
            assert verdict.sure
            assert verdict.mark == (
                EVEN if before is None else BEST if not lost else SLIP if lost == 1 else MISTAKE
            )
            if verdict.better:
                instead = match.rewound(moves)
                instead.play(1, verdict.better)
                assert fewest(instead) == before - 1
            seen.add(verdict.mark)
    assert seen >= {BEST, SLIP, MISTAKE}


@pytest.mark.parametrize("track", [*NAMES, *(f"random {lot}" for lot in range(6))])
def test_with_free_steering_the_badge_has_room_to_say_what_the_desktop_does(track):
    match = race(track, "free", 1)
    on_badge, on_desktop = verdicts_of(match, ROOM), verdicts_of(match, 1 << 26)
    assert [vars(verdict) for verdict in on_badge] == [vars(verdict) for verdict in on_desktop]


@pytest.mark.parametrize("steering", STEERINGS)
def test_without_room_trial_runs_find_nearly_every_slip_and_the_coach_is_not_sure(steering):
    match = race("meadow", steering, 4)
    exact, guessed = verdicts_of(match, 1 << 26), verdicts_of(match, 0)
    # A trial run is bounded, and with vector steering it may drop a move.
    wrong = sum(one.mark != other.mark for one, other in zip(guessed, exact, strict=True))
    assert wrong <= 2 * (steering == "vector")
    assert not any(verdict.sure for verdict in guessed[:-1])


@pytest.mark.parametrize(
    ("track", "steering"), [("speedway", "vector"), ("mountain", "vector"), ("random 114", "free")]
)
def test_a_perfect_race_has_no_slip_and_no_reason_counts_more_moves_than_it_took(track, steering):
    match = play_out("racing", ["hard"], {"track": track, "steering": steering}, 0).match
    assert match.moves == run(par(match.game))
    for made, verdict in enumerate(verdicts_of(match, 0)):
        assert verdict.mark == BEST and "nothing is" not in verdict.why
        assert all(
            int(count) <= match.moves - made for count in re.findall(r"(\d+) moves", verdict.why)
        )


@pytest.mark.parametrize("room", [3000, 4000, 6000, ROOM])
def test_whatever_the_room_a_sure_verdict_is_the_exact_one(room):
    match, sure = race("meadow", "free", 2), 0
    for found, exact in zip(verdicts_of(match, room), verdicts_of(match, 1 << 26), strict=True):
        if found.sure:
            assert (found.mark, found.loss) == (exact.mark, exact.loss)
            sure += 1
    assert sure > 1 or room < 4000


def test_in_heavy_traffic_without_room_the_badge_marks_only_the_people(player):
    player.start("racing", {"Players": "3", "Steering": "vector"})
    for _ in range(3):
        player.take_turn()
    player.press("start")
    player.choose("Give up")
    player.finish()
    player.choose("Review")
    analysis = player.scene.analysis
    marked = [seat for number, seat in enumerate(analysis.seats) if analysis.mark(number)]
    assert marked == [1, 1, 1] and player.sees("The coach says")
    player.press("right right a")
    assert player.sees("I would drive")
