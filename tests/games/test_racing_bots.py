"""The drivers, held against a plain solver that shares no code with them."""

import copy

import pytest

from circuits import CIRCUITS
from games.racing import bot
from games.racing.rules import STEERINGS, Rules
from games.racing.search import compass, exact, vector
from games.racing.search.par import ROOM, par
from games.racing.track import CRASH, FINISH, LOTS, NAMES
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, run
from pencilbadge.games.racing import trials
from pencilbadge.games.racing.solver import (
    as_rows,
    fewest_from_the_grid,
    fewest_moves,
    fewest_vector_moves,
)
from pencilbadge.trials import duel, play_out


def fewest_for(game, car, move=None):
    """How many more moves a lone `car` needs, after `move` if that is given. None if no number."""
    rows, car = as_rows(game.track), copy.copy(car)
    if move:
        car.x, car.y, answer = game.outcome(car, *move)
        if answer:
            return 0 if answer == FINISH else None
        car.take(*move)
        car.moves += 1
    if game.vector:
        return fewest_vector_moves(rows, (car.x, car.y, car.across, car.down))
    return fewest_moves(rows, game.tight, (car.x, car.y, car.heading, car.speed), car.moves)


def scrubland(seed, steering):
    """A small sheet with walls strewn over it. Every other one runs from top to bottom."""
    rng = Rng(seed)
    while True:
        columns, walls = 2 + rng.below(11), rng.below(40)
        rows = [
            "".join("#" if rng.below(100) < walls else "." for _ in range(columns))
            for _ in range(2 + rng.below(20))
        ]
        for y, mark in ((0, "S"), (-1, "F")):
            x, y = rng.below(columns), rng.below(len(rows)) if seed % 2 else y
            rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
        try:
            return Rules(1, {"track": "/".join(rows), "steering": steering})
        except Refused:
            continue


def drive_home(game, level="hard"):
    """How many more moves a lone car takes to finish, or None."""
    car = game.cars[0]
    before = car.moves
    while game.turn:
        game.apply(game.check(run(bot.move(game, 1, None, level, Rng(car.moves)))), [])
    return car.moves - before if car.fate == FINISH else None


@pytest.mark.parametrize("steering", STEERINGS)
def test_hard_alone_takes_the_fewest_moves_from_any_position(steering):
    finishes = 0
    for seed in range(150):
        game, rng = scrubland(seed, steering), Rng(seed)
        assert run(par(game)) == (fewest_from_the_grid(game) or 0)
        for _ in range(seed % 5):
            if game.turn:
                game.apply(trials.random_move(game, rng), [])
        if game.turn:
            fewest = fewest_for(game, game.cars[0])
            assert drive_home(game) == fewest
            finishes += fewest is not None
    assert finishes > 40


@pytest.mark.parametrize("steering", STEERINGS)
@pytest.mark.parametrize(
    "track", [*NAMES, "random 1", *map("/".join, CIRCUITS.values())], ids=lambda track: track[:9]
)
def test_par_and_hard_take_the_fewest_moves_on_roads(track, steering):
    game = Rules(1, {"track": track, "steering": steering})
    fewest = fewest_from_the_grid(game)
    assert run(par(game, 1 << 30 if game.vector else ROOM)) == fewest == drive_home(game)


@pytest.mark.parametrize(
    ("track", "steering"),
    [("random 114", "free"), ("random 140", "free"), ("random 127", "vector")],
)
def test_hard_alone_sees_what_a_look_down_the_road_misses(track, steering):
    game = Rules(1, {"track": track, "steering": steering})
    assert drive_home(game) == run(par(game))


@pytest.mark.parametrize(("steering", "apart"), [("tight", 50), ("vector", 400)])
def test_closing_the_road_behind_costs_no_move_on_random_tracks(steering, apart):
    lots, shown = range(0, LOTS, apart), 0
    for lot in lots:
        game = Rules(1, {"track": f"random {lot}", "steering": steering})
        fewest = run(exact.fewest_from_start(game, 1 << 30))
        assert run(par(game, 1 << 30)) == fewest > 0
        shown += run(par(game)) == fewest
    assert shown >= 0.85 * len(lots)


@pytest.mark.parametrize("name", ["slalom", "randomly", "meadow"])
def test_a_par_that_there_is_no_room_to_prove_is_left_out(name):
    track = trials.LARGEST.options["track"].replace("slalom", name)
    tight = Rules(1, {"track": track, "steering": "tight"})
    assert run(par(tight)) == 0 < run(par(tight, room=1 << 30))
    free = Rules(1, {"track": track})
    assert run(par(free)) == run(par(free, room=1 << 30)) > 0


@pytest.mark.parametrize("steering", STEERINGS)
@pytest.mark.parametrize(
    "track", [trials.slalom(), "road 4 s50 e6 n40 e6 s60", "road 6 s120"], ids=len
)
def test_a_plan_that_is_cut_short_still_gets_home(track, steering, monkeypatch):
    for search in (compass, vector):
        monkeypatch.setattr(search, "_EFFORTS", search._EFFORTS[:1] * 3)
    game = Rules(1, {"track": track, "steering": steering})
    fewest = run(par(game, room=1 << 30))
    assert fewest <= drive_home(game) <= 1.5 * fewest


@pytest.mark.parametrize("steering", STEERINGS)
def test_a_map_of_some_rows_leads_home_on_the_largest_sheet(steering):
    rows = ["s" * 64, *["." * 64] * 60, "#" * 50 + "." * 14, *["." * 64] * 65, "ff" + "#" * 62]
    options = {"track": "/".join(rows), "steering": steering}
    assert play_out("racing", ["hard", "easy"], options, 1).match.game.winners == (1,)


@pytest.mark.parametrize("steering", STEERINGS)
def test_in_traffic_hard_keeps_a_way_to_the_finish_whenever_it_can(steering):
    blocked = 0
    for seed in range(6):
        game, rng = Rules(3, {"track": "road 3 s5 e7 s6 w6 s4", "steering": steering}), Rng(seed)
        while seat := game.turn:
            car = game.cars[seat - 1]
            move = run(bot.move(game, seat, None, "hard" if seat > 1 else "normal", rng))
            if seat > 1 and fewest_for(game, car, car.read(move)) is None:
                assert {fewest_for(game, car, option) for option in car.choices()} == {None}
            alone = copy.copy(game)
            alone.cars, alone.memo = [car], None
            wished = car.read(run(bot.move(alone, 1, None, "hard", rng)))
            blocked += game.outcome(car, *wished)[2] == CRASH
            game.apply(move, [])
    assert blocked > 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_plan_that_is_kept_changes_no_move(level):
    game = Rules(3, {"track": "random 3"})
    while seat := game.turn:
        fresh = copy.copy(game)
        fresh.memo = None
        move = run(bot.move(game, seat, None, level, Rng(game.cars[0].moves)))
        assert run(bot.move(fresh, seat, None, level, Rng(game.cars[0].moves))) == move
        game.apply(move, [])


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
@pytest.mark.parametrize("steering", ["free", "vector"])
def test_each_level_beats_the_one_below(better, worse, steering):
    sample = duel("racing", better, worse, {"steering": steering})
    assert sum(sample(seed) for seed in range(12)) >= 10
