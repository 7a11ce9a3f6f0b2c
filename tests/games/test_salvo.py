"""Salvo's rules, its inference against plain counting, and what its bots do at the end."""

import itertools
import re

import pytest

from games.salvo import bot, drawing, endgame
from games.salvo.rules import LENGTHS, SEA, WAYS, Rules, squares_of, write_salvo
from pencil.core.game import Refused
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, run
from pencilbadge.kit import contract
from pencilbadge.trials import Case, play_out

NORTH = "A1-D1 A2-C2 A3-B3 A4"
SOUTH = "G10-J10 H9-J9 I8-J8 J7"
SLANT = "A1-D4 F1-F3 H5-I5 J10"
EVERY_PLACE = {
    length: {
        bytes((y + i * down) * 10 + x + i * across for i in range(length))
        for x, y, (across, down) in itertools.product(range(10), range(10), WAYS)
        if 0 <= x + (length - 1) * across < 10 and y + (length - 1) * down < 10
    }
    for length in LENGTHS
}


def hidden(*fleets):
    match = Match(Rules, len(fleets), {})
    for seat, fleet in enumerate(fleets, 1):
        match.hide(seat, fleet)
    match.settle()
    return match


def fire(match, salvo):
    match.play(match.game.turn, salvo)
    match.settle()
    return match.last[2]


def leaving(match, names):
    """Shoot every square but these, in reading order."""
    rest = [square for square in match.game.squares(0) if square not in squares_of(names)]
    for start in range(0, len(rest), 3):
        fire(match, write_salvo(rest[start : start + 3]))
    return match


def choice(match, level, seed=0):
    seat = match.game.turn
    return run(bot.move(match.game, seat, match.secrets[seat - 1], level, Rng(seed)))


def positions(players, seeds):
    for seed in seeds:
        for table in contract.random_match("salvo", Case(players, {}), seed):
            yield table.match


# The rules.


def test_a_letter_is_a_column():
    assert SEA.square("C10") == 92


def test_reports_go_round_from_the_next_seat_with_the_longest_ship_first():
    match = hidden("E5-H8 A1-A3 I1-J1 C1", NORTH, SOUTH)
    assert fire(match, "A1 C1 J5") == "2:BB 3:- 1:DS"
    assert fire(match, "J7 J8 A4") == "3:CS 1:- 2:S"
    assert [match.game.hits(2, length) for length in LENGTHS] == [b"\2", b"", b"", b"\1\1"]
    assert match.game.squares(2) == sorted(squares_of("J7 J8 A4"))


@pytest.mark.parametrize("fleet", [NORTH, "A1-D4 D1-B3 A2-A3 B1"])
def test_ships_may_touch_and_diagonals_may_cross(fleet):
    assert [len(ship) for ship in hidden(fleet, SOUTH).secrets[0]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("fleet", "reason"),
    [
        ("A1-D4 C1-A3 H5-I5 J10", "C1-A3 and A1-D4 share B2"),
        ("A1-D3 F1-F3 H5-I5 J10", "does not lie along a row, column or diagonal"),
        ("A1-E1 F1-F3 H5-I5 J10", "5 long"),
        ("A1-D4 F1-F3 H5-I5", "lacks its submarine"),
        (SLANT + " A9", "A9 is a second submarine"),
        ("A1-D4 F1-F3 H5-I5 K1", "K1 is not a square"),
    ],
)
def test_a_bad_fleet_is_told_why(fleet, reason):
    with pytest.raises(Refused, match=reason):
        hidden(fleet, SOUTH)


@pytest.mark.parametrize(
    ("salvo", "reason"),
    [
        ("E5 F5", "three squares, not 2"),
        ("E5 F5 G5 H5", "three squares, not 4"),
        ("E5 F5 e5", "E5 is in this salvo twice"),
        ("E5 F5 E6", "E6 was shot in salvo 1"),
    ],
)
def test_a_bad_salvo_is_told_why(salvo, reason):
    match = hidden(NORTH, SOUTH)
    fire(match, "E6 F6 G6")
    with pytest.raises(Refused, match=reason):
        fire(match, salvo)


def test_a_seat_that_is_out_neither_shoots_nor_reports():
    match = hidden(SOUTH, NORTH, SLANT)
    for salvo in ("A1 B1 C1", "D1 A2 B2", "C2 A3 B3"):
        fire(match, salvo)
    assert fire(match, "A4 E5 E6") == "2:S 3:- 1:-"
    assert (match.game.turn, match.game.is_out(2)) == (3, True)
    assert fire(match, "E7 E8 E9") == "1:- 3:-"


def test_sinking_only_ones_own_fleet_loses():
    match = hidden(SOUTH, NORTH)
    for salvo in ("A1 B1 C1", "D1 A2 B2", "C2 A3 B3", "A4 E5 E6"):
        fire(match, salvo)
    assert match.game.winners == (1,)


def test_the_last_square_is_a_salvo_of_its_own_and_may_tie():
    match = leaving(hidden(SOUTH, SLANT, NORTH), "J10")
    with pytest.raises(Refused, match="the one square left"):
        fire(match, "")
    fire(match, "J10")
    assert match.game.winners == (1, 2)


@pytest.mark.parametrize("lie", ["SS", "SB", "BBBB", "", "b", "B-"])
def test_an_impossible_report_is_refused(lie):
    match = hidden(NORTH, SOUTH)
    match.play(1, "E5 E6 E7")
    with pytest.raises(Refused, match="cannot report"):
        match.say(lie)


def test_the_line_under_the_sheet_names_just_the_ships_that_were_reported_hit():
    for match in positions(5, range(3)):
        text = drawing.last_report(match.game, "Seat{}".format, lambda text: True)
        named = {(int(seat), ship[0].upper()) for seat, ship in re.findall(r"(\d)'s (\w+)", text)}
        reports = [said.split(":") for said in match.last[2].split()]
        assert named == {(int(seat), ship) for seat, ships in reports for ship in ships.strip("-")}
        assert text.endswith("hit nothing") == (not named)


# Inference.


def fitting(game, length, hits):
    return [
        place
        for place in sorted(EVERY_PLACE[length])
        if sorted(game.sheet[at] for at in place if game.sheet[at]) == list(hits)
    ]


def test_places_are_exactly_those_that_fit_the_reports():
    for match in positions(2, range(3)):
        for length in LENGTHS:
            hits = match.game.hits(1, length)
            found = bot.places(match.game, length, hits)
            assert sorted(found) == fitting(match.game, length, hits)
            assert match.secrets[0][length - 1] in found


def test_counting_by_big_integers_agrees_with_plain_counting():
    for match in positions(2, [0]):
        for length, counts in zip(LENGTHS, run(bot.open_places(match.game.sheet)), strict=True):
            covered = b"".join(fitting(match.game, length, b""))
            assert list(counts) == [covered.count(square) for square in range(100)]


def test_chances_come_true_as_often_as_they_say():
    expected, found = [0.0] * 4, [0] * 4
    for match in positions(2, range(40)):
        ships = b"".join(match.secrets[0])
        for square, chance in enumerate(run(bot.heat(match.game, [1]))):
            band = sum(chance > limit * bot.SURE for limit in (0.1, 0.3, 0.9))
            expected[band] += chance / bot.SURE
            found[band] += square in ships and not match.game.sheet[square]
    assert found == pytest.approx(expected, rel=0.15)


def test_the_ending_always_allows_for_the_true_fleet():
    checked = 0
    for match in positions(2, range(50)):
        game = match.game
        if not match.over and game.free() <= endgame.SHORTLIST:
            free, ships = game.squares(0), b"".join(match.secrets[0])
            truth = sum(1 << i for i, square in enumerate(free) if square in ships)
            fleets = run(endgame.remains(game, run(bot.places_afloat(game, 1, True)), free))
            assert truth in fleets
            assert {fleet.bit_count() for fleet in fleets} == {game.unhit(1)}
            checked += 1
    assert checked > 10


# Bots.


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_sinks_itself_while_it_has_a_choice(level):
    for seed in range(12):
        game = play_out("salvo", [level] * (2 + seed % 2), {}, seed).match.game
        assert all(
            game.shooters[salvo - 1] != seat or salvo == 34
            for seat, salvo in enumerate(game.fell, 1)
            if salvo
        )


def shared_square():
    """Seat 2's battleship must end at J10, where seat 1 has a ship too. Seat 1 also has A4."""
    match = hidden("G7-J10 A2-C2 A3-B3 A4", "G10-J10 A1-C1 E1-F1 H1")
    return leaving(match, "J10 A4 A6 B6 C6 D6 E6 F6 A8 B8 C8 D8 E8 F8 A9 B9")


def test_hard_hits_its_own_ship_to_win_where_normal_ties():
    for level, winners in (("hard", (1,)), ("normal", (1, 2))):
        match = shared_square()
        while not match.over:
            fire(match, choice(match, level if match.game.turn == 1 else "normal"))
        assert match.game.winners == winners


def test_hard_keeps_a_shared_square_until_it_can_finish():
    """The submarine at H1 is still to be found, and until then J10 is a shield."""
    match = hidden("G7-J10 A2-C2 A3-B3 A4", "G10-J10 A1-C1 E1-F1 H1")
    leaving(match, "J10 A4 H1 A5 B5 C5 D5 E5 F5 A6 B6 C6 D6 E6 F6 A8 B8 C8 D8 E8 F8 A9")
    assert run(bot.heat(match.game, [2]))[99] == bot.SURE
    assert not any("J10" in choice(match, "hard", seed) for seed in range(10))


def test_of_its_last_four_squares_hard_leaves_the_one_that_wins():
    fleets = "G7-J10 A2-C2 A3-B3 A4", "G10-J10 A1-C1 E1-F1 H1"
    for seed in range(10):
        match = leaving(hidden(*fleets), "J10 A4 A2 E5")
        fire(match, choice(match, "hard", seed))
        assert match.game.winners == (1,)


def test_at_a_crowded_table_hard_keeps_its_submarine_to_the_rim_but_not_to_one_spot():
    game = Rules(8, {})
    fleets = [game.read_secret(1, run(bot.hide(game, 1, "hard", Rng(n)))) for n in range(200)]
    squares = [fleet[0][0] for fleet in fleets]
    assert sum(bool({*divmod(square, 10)} & {0, 9}) for square in squares) > 180
    assert max(map(squares.count, squares)) < 40


def test_hard_hides_anywhere_and_every_way():
    game = Rules(2, {})
    fleets = [game.read_secret(1, run(bot.hide(game, 1, "hard", Rng(n)))) for n in range(600)]
    covered = b"".join(ship for fleet in fleets for ship in fleet)
    assert min(map(covered.count, range(100))) > 600 * 0.03
    assert max(map(covered.count, range(100))) < 600 * 0.2
    assert {fleet[3][1] - fleet[3][0] for fleet in fleets} == {1, 9, 10, 11}
