"""Battleships without its screens: rules, packing, placing, deduction and the bots."""

import functools
import itertools
import statistics
from collections import Counter

import pytest

from games.battleships import HIT, LENGTHS, bot, packing
from games.battleships.deduction import Layers, deduce, knowledge_of, layer
from games.battleships.packing import complete
from games.battleships.rules import Fleet, Rules
from pencil.core.game import Refused
from pencil.core.grid import Grid
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.bench import thinking
from pencilbadge.games.battleships import textbook, trials

FLEET = "A1-A4 C1-C3 C5-C7 E1-E3 A6-A7 E5-E6 G1-G2 E8 G4 G6 I8"
OPTIONS = [case.options for case in trials.CASES]
TIGHT = [
    {"sea": "5x5", "fleet": "9 submarine"},
    {"sea": "6x6", "fleet": "4 battleship, 1 submarine"},
    {"sea": "8x7"},
    {"sea": "12x12", "fleet": "36 submarine"},
    {"sea": "11x11", "fleet": "12 carrier"},
]


def fire(game, fleet, move):
    """Seat 1 shoots, whoever's turn it is."""
    game.turn = 1
    return game.apply(game.check(move), [game.reply(2, fleet, move)])


def after(moves):
    game = Rules(2, {})
    fleet = game.read_secret(2, FLEET)
    for move in moves.split():
        fire(game, fleet, move)
    return game


def positions(options, seeds):
    """Each position of some matches of random fire, with the fleet that is shot at."""
    for seed in range(seeds):
        game, rng = Rules(2, options), Rng(seed)
        fleet = run(complete(game, [], rng))
        while game.turn:
            game.turn = 1
            yield game, fleet
            fire(game, fleet, trials.random_move(game, rng))


def named(game, squares):
    return {game.sea.name(square) for square, value in enumerate(squares) if value}


def assert_legal(game, fleet):
    assert game.read_secret(1, game.write_secret(fleet)) == fleet


# Rules


def test_answers_name_the_class_and_a_hit_earns_no_second_shot():
    match = Match(Rules, 2, {})
    match.hide(2, FLEET)
    match.hide(1, FLEET.lower())
    match.settle()
    heard = []
    for turn, move in enumerate(["a1", "B1", "C2", "A7", "E8"]):
        match.play(1 + turn % 2, move)
        match.settle()
        heard.append(match.last[2])
    assert heard == ["hit battleship", "water", "hit cruiser", "hit torpedo boat", "hit submarine"]
    match.play(2, "A1")
    match.settle()
    with pytest.raises(Refused, match="A1 has been shot already"):
        match.play(1, "A1")
    assert match.game.turn == 1


def test_the_last_hit_wins():
    game = Rules(2, {})
    fleet = game.read_secret(2, FLEET)
    for square in b"".join(squares for _, squares in fleet):
        assert not game.winners
        fire(game, fleet, game.sea.name(square))
    assert (game.turn, game.winners) == (0, (1,))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("I8", "H7", "H7 touches G6"),
        ("I8", "H6", "H6 touches G6"),
        ("I8", "A2", "A2 overlaps A1-A4"),
        ("I8", "", "still lacks 1 submarine"),
        ("I8", "I8 I1", "I1 is one submarine too many"),
        ("I8", "I9", "not a square from A1 to I8"),
        ("I8", "I1-I5", "5 long"),
        ("G1-G2", "G1-H2", "does not lie along a row or column"),
        ("G1-G2", "cruiser:G1-G2", "wrong length for a cruiser"),
        ("G1-G2", "raft:G1-G2", "raft is not a class"),
    ],
)
def test_a_bad_fleet_is_refused_with_its_reason(old, new, reason):
    with pytest.raises(Refused, match=reason):
        Rules(2, {}).read_secret(1, FLEET.replace(old, new))


def test_a_minesweeper_answers_to_its_own_name():
    game = Rules(2, {"fleet": "1 Torpedo Boat, 1 minesweepers"})
    fleet = game.read_secret(1, "Minesweeper: G2 - G1, torpedo boat:A1-A2")
    assert game.reply(1, fleet, "G1") == "hit minesweeper"
    assert game.reply(1, fleet, "A1") == "hit torpedo boat"
    alone = Rules(2, {"fleet": "1 minesweeper"})
    assert alone.reply(1, alone.read_secret(1, "A1-A2"), "A1") == "hit minesweeper"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"sea": "4x8"}, "from 5 to 12"),
        ({"sea": "9x13"}, "from 5 to 12"),
        ({"sea": "7x7"}, "does not fit a 7x7 sea"),
        ({"sea": "5x5", "fleet": "10 submarine"}, "does not fit"),
        ({"fleet": "0 cruiser"}, "at least one ship"),
        ({"fleet": "cruiser"}, "counts and classes"),
    ],
)
def test_bad_options_are_refused(options, reason):
    with pytest.raises(Refused, match=reason):
        Rules(2, options)


# Packing and placing


def test_the_default_fleet_fits_although_the_rules_do_not_check_it():
    game = Rules(2, {})
    assert packing.fits(game.sea, game.fleet)


def every_fleet_that_fits(sea):
    """The plain twin of `fits`: each square in turn starts a ship, or does not."""

    @functools.cache
    def fleets(free):
        if not free:
            return {()}
        bow = min(free)
        found = set(fleets(free - {bow}))
        for length, step in itertools.product(set(LENGTHS), (1, sea.columns)):
            ship = set(range(bow, bow + length * step, step))
            if ship <= free and (step > 1 or bow % sea.columns + length <= sea.columns):
                rest = fleets(free.difference(ship, *map(sea.around, ship)))
                found |= {tuple(sorted((*others, length))) for others in rest}
        return found

    return fleets(frozenset(range(sea.size)))


@pytest.mark.parametrize("size", [(5, 5), (5, 6), (6, 6), (7, 5)])
def test_fits_agrees_with_trying_everything(size):
    sea = Grid(*size)
    possible, fleet = every_fleet_that_fits(sea), Fleet("1 carrier")
    for counts in itertools.product(range(5), range(6), range(7), range(9), [0], range(14)):
        lengths = tuple(sorted(n for k, n in enumerate(LENGTHS) for _ in range(counts[k])))
        if sum(lengths) <= sea.size * 2 // 3:
            fleet.counts = list(counts)
            assert packing.fits(sea, fleet) == (lengths in possible), counts


def test_a_refusal_comes_at_once_or_after_a_bounded_search():
    fleet = Fleet("21 cruiser")  # by area they would fit, but too few squares have one colour
    assert list(packing.pack(Grid(12, 12), fleet, [])) == []
    fleet = Fleet("3 carrier, 8 battleship, 1 torpedo boat, 2 submarine")
    assert 50 < len(list(packing.pack(Grid(12, 9), fleet, []))) < 550  # slices


@pytest.mark.parametrize(
    ("sea", "fleet"),
    [
        ("9x9", "3 torpedo boat, 13 minesweeper, 1 submarine"),
        ("9x9", "1 carrier, 12 torpedo boat, 2 minesweeper, 1 submarine"),
        ("7x9", "3 battleship, 3 cruiser, 1 minesweeper, 5 submarine"),
        ("9x7", "4 battleship, 3 cruiser, 1 torpedo boat, 2 submarine"),
        ("12x9", "7 carrier, 1 battleship, 6 torpedo boat"),
        ("12x12", "15 battleship, 1 torpedo boat, 2 minesweeper"),
    ],
)
def test_a_fleet_that_fills_the_sea_to_the_brim_is_taken_and_placed(sea, fleet):
    game = Rules(2, {"sea": sea, "fleet": fleet})
    assert_legal(game, run(complete(game, [], Rng(1))))


@pytest.mark.parametrize("options", OPTIONS + TIGHT)
def test_completing_keeps_what_is_placed_and_adds_exactly_the_rest(options):
    game = Rules(2, options)
    for seed in range(8):
        rng = Rng(seed)
        whole = run(complete(game, [], rng))
        assert_legal(game, whole)
        rng.shuffle(whole)
        placed = whole[: rng.below(len(whole) + 1)]
        before = list(placed)
        fleet = run(complete(game, placed, rng))
        assert_legal(game, fleet)
        assert fleet[: len(placed)] == placed == before


def test_completing_says_when_the_rest_has_no_room():
    game = Rules(2, {"sea": "5x5", "fleet": "9 submarine"})
    assert run(complete(game, [(5, bytes([1]))], Rng(1))) is None
    game = Rules(2, {"sea": "5x5", "fleet": "1 carrier, 2 submarine"})
    assert run(complete(game, [(5, bytes([6])), (5, bytes([18]))], Rng(1))) is None


def test_hard_has_no_favourite_hiding_place():
    game, matches = Rules(2, {}), 400
    fleets = [run(bot.hide(game, 1, "hard", Rng(seed))) for seed in range(matches)]
    assert len(set(fleets)) == matches
    used = Counter(b"".join(ship for text in fleets for _, ship in game.read_secret(1, text)))
    shares = [used[square] / matches for square in range(72)]  # 23 of 72 is 0.32
    assert min(shares) > 0.15 and max(shares) < 0.55


def test_even_a_tight_fleet_is_hidden_in_many_ways():
    game = Rules(2, {"sea": "8x7"})
    assert len({frozenset(run(complete(game, [], Rng(seed)))) for seed in range(20)}) > 15


# Deduction


def test_a_hit_clears_its_corners_and_a_wreck_all_around():
    game = after("C6")
    assert named(game, deduce(game, 2)[0]) == {"B5", "B7", "D5", "D7"}
    game = after("A6 B6 A7")
    water, sunk = deduce(game, 2)
    assert named(game, water) == {"A5", "A8", "B5", "B7", "B8"}
    assert sunk == [(3, bytes([5, 6]))]
    assert deduce(game, 1) == (bytearray(72), [])


@pytest.mark.parametrize("options", OPTIONS)
def test_deductions_are_true_and_match_the_plain_ones(options):
    for game, fleet in positions(options, 4):
        water, sunk = deduce(game, 2)
        marks = game.marks[1]
        assert not any(water[square] for _, ship in fleet for square in ship)
        assert set(sunk) == {ship for ship in fleet if all(marks[s] >= HIT for s in ship[1])}
        assert water == textbook.deduce(game, 2)[0]


# Aiming


def test_layers_agree_with_loops_over_the_squares():
    sea, rng = Grid(6, 7), Rng(1)
    layers = Layers(sea)
    for _ in range(30):
        room = bytes(rng.below(5) > 0 for _ in range(sea.size))
        around = [room[s] + sum(room[n] for n in sea.around(s)) for s in range(sea.size)]
        assert list(layers.squares(layers.around(layer(room)))) == around
        unfound, cover = [rng.below(2) for _ in LENGTHS], [0] * sea.size
        for kind, first, last in itertools.product(range(5), range(sea.size), range(sea.size)):
            down, across = last // 7 - first // 7, last % 7 - first % 7
            if {down, across} == {0, LENGTHS[kind] - 1}:
                ship = range(first, last + 1, 7 if down else 1)
                for square in ship if all(room[s] for s in ship) else ():
                    cover[square] += unfound[kind]
        assert list(layers.squares(bot._cover(layers, layer(room), unfound, LENGTHS))) == cover


def test_the_chances_around_a_wounded_ship():
    game = after("A2")  # the battleship lies A1-A4, A2-A5 or A2-D2
    known = run(knowledge_of(game, 2))
    leads = {game.sea.name(s): chance for s, chance in bot.leads(known, bytes([1]), 3)}
    assert leads == {"A1": 33, "A3": 66, "A4": 66, "A5": 33, "B2": 33, "C2": 33, "D2": 33}


@pytest.mark.parametrize("options", OPTIONS)
def test_the_heat_map_shows_hards_choice_and_never_misleads(options):
    for game, fleet in positions(options, 3):
        heat, water = run(bot.advise(game, 1, [], Rng(0)))[1], deduce(game, 2)[0]
        assert heat[game.sea.square(run(bot.move(game, 1, [], "hard", Rng(1))))] == 255
        assert not any(heat[s] for s, mark in enumerate(game.marks[1]) if mark or water[s])
        worth = run(bot.weigh(run(knowledge_of(game, 2))))
        if bot.CERTAIN in worth:
            assert any(worth.index(bot.CERTAIN) in ship for _, ship in fleet)


def mean_shots(player, habit=trials.anywhere, matches=100):
    return statistics.fmean(
        trials.shots_to_sink(player, Rules(2, {}), trials.fleet_of(habit, seed), seed)
        for seed in range(matches)
    )


def test_the_levels_are_well_apart():
    easy, normal, hard = map(mean_shots, ("easy", "normal", "hard"))
    assert easy > 55 and 38 < normal < 42 and hard < 35


def test_the_baseline_is_as_strong_as_the_textbook_says():
    assert mean_shots(textbook.move) == pytest.approx(38.3, abs=1)


@pytest.mark.parametrize("habit", [trials.along_the_edge, trials.in_a_corner, trials.off_the_edge])
def test_no_habit_of_hiding_troubles_hard(habit):
    assert mean_shots("hard", habit, 40) < 36


@pytest.mark.parametrize("options", [trials.LARGEST.options, TIGHT[2], TIGHT[3]])
def test_slices_are_short(options):
    assert thinking.measure("battleships", ["hard", "easy"], options, [1]).longest_slice <= 20


def test_ships_of_ones_own_take_their_place_by_length_and_are_named_in_answers():
    match = Match(Rules, 2, {"sea": "7x7", "fleet": "2 Rafts (3), 1 cruiser,1 WHALE(6)"})
    assert match.game.options["fleet"] == "1 whale (6), 1 cruiser, 2 rafts (3)"
    for seat in (1, 2):
        match.hide(seat, "A1-A6 C1-C3 rafts:E1-E3 rafts:G1-G3")
    for seat, square, answer in ((1, "A2", "whale"), (2, "C1", "cruiser"), (1, "G3", "rafts")):
        match.settle()
        match.play(seat, square)
        match.settle()
        assert match.last == (seat, square, "hit " + answer)


@pytest.mark.parametrize(
    ("fleet", "cause"),
    [
        ("1 dragon", "not a class of ship"),
        ("1 dragon (7)", "from 1 to 6"),
        ("1 dragon ()", "from 1 to 6"),
        ("1 sea dog (2)", "one word"),
        ("1 dragón (2)", "from a to z"),
        ("1 cruisers (2)", "already"),
        ("1 a (1), 1 b (1), 1 c (1), 1 d (1)", "3 classes of your own"),
        ("0 dragon (2)", "at least one ship"),
        (Rules.OPTIONS[1].choices[-1] + ", 1 duck (1)", "6 classes"),
    ],
)
def test_a_faulty_ship_of_ones_own_is_refused_with_its_cause(fleet, cause):
    with pytest.raises(Refused, match=cause):
        Rules(2, {"sea": "12x12", "fleet": fleet})
