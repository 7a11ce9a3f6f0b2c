"""`pencilbadge arena`: its statistics, its seating and its report."""

import json

import pytest

from pencil.core import catalog
from pencil.core.table import LEVELS
from pencilbadge import trials
from pencilbadge.cli import main
from pencilbadge.commands.arena import interval, summarise
from pencilbadge.games import desktop_part
from pencilbadge.trials import Trial


def test_intervals_have_their_textbook_values():
    assert interval([1] * 81 + [0] * 182, "%") == pytest.approx((30.80, 25.53, 36.62), abs=0.01)
    assert interval([1] * 20, "%") == pytest.approx((100, 83.89, 100), abs=0.01)
    assert interval([2, 4, 4, 4, 5, 5, 7, 9], "shots") == pytest.approx((5, 3.52, 6.48), abs=0.01)


@pytest.mark.parametrize(
    ("bounds", "verdict"),
    [
        ({}, None),
        ({"at_least": 50}, "met"),
        ({"at_least": 65}, "met, within the interval"),
        ({"at_least": 71}, "missed"),
        ({"at_most": 80}, "met"),
        ({"at_most": 69}, "missed"),
    ],
)
def test_a_target_is_plainly_met_only_beyond_the_interval(bounds, verdict):
    row = summarise(Trial("row", "%", float, **bounds), [1] * 70 + [0] * 30 + [None] * 9)
    assert (row["mean"], row["matches"], row["undecided"], row["target"]) == (70, 109, 9, verdict)


def test_nothing_is_claimed_from_ties_alone():
    row = summarise(Trial("row", "%", float, at_least=50), [None, None, 1])
    assert (row["mean"], row["interval"], row["target"]) == (None, None, None)


def test_a_duel_alternates_the_seats_and_credits_the_right_player():
    seats = []

    def quitter(game, seat, secret, rng):
        seats.append(seat)
        return "resign"

    assert list(map(trials.duel("linedrawing", quitter, "easy"), range(4))) == [0, 0, 0, 0]
    assert seats == [1, 2, 1, 2]
    assert list(map(trials.duel("linedrawing", "easy", quitter), range(2))) == [1, 1]


@pytest.mark.parametrize("name", catalog.names())
def test_every_game_has_its_ladder(name):
    rows = [trial.name for trial in desktop_part(name, "trials").TRIALS]
    assert len(set(rows)) == len(rows)
    for rung in ("hard beats normal", "normal beats easy"):
        assert any(rung in row for row in rows)


def test_the_report_is_the_mean_over_the_seeds_asked_for(capsys):
    arguments = ["arena", "battleships", "--only", "easy sinks", "--matches", "4", "--seed", "9"]
    assert main([*arguments, "--jobs", "2", "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["battleships"]
    (trial,) = (t for t in desktop_part("battleships", "trials").TRIALS if t.name == row["name"])
    assert row["mean"] == sum(map(trial.sample, range(9, 13))) / 4
    assert main([*arguments, "--jobs", "1"]) == 0
    title, line = capsys.readouterr().out.splitlines()
    assert title == "Battleships"
    assert f"{row['mean']:.2f} shots" in line and "n=4" in line and "at least 55: met" in line


@pytest.mark.parametrize("game", catalog.names())
def test_the_rival_is_tried_against_every_level(game):
    names = {trial.name for trial in desktop_part(game, "trials").TRIALS}
    assert {f"a player like {level} beats the rival" for level in LEVELS} <= names
