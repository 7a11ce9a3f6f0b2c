"""Everyone knows what happened."""

import re

import pytest

from flows import golden
from pencil.core import catalog


def give_up(player, game, turns=3, rows=None):
    player.start(game, rows)
    for _ in range(turns):
        player.take_turn()
    player.press("start")
    player.choose("Give up")
    player.press("a")


@pytest.mark.parametrize("game", catalog.names())
def test_a_result_says_who_gave_up_and_claims_no_feat_for_the_winner(player, game):
    give_up(player, game, 2)
    player.finish()
    assert player.sees("You gave up.")
    assert not re.search("wrong letter|stuck|sunk in|last fleet", " ".join(player.text))
    player.choose("Review")
    player.press("right right")
    assert not re.search(r"round \d|[A-Z]_|\d:[-BDCS]|jotto", player.text[0])
    player.press("start")
    player.choose("Home")
    player.press("start")
    player.choose("Past matches")
    assert player.sees("Lost to normal bot") and player.sees("✗")


def test_giving_up_a_bout_shows_no_punch_that_was_not_thrown(player):
    give_up(player, "boxing", 3, {"Seat 1": "easy bot", "Seat 2": "person"})
    game = player.table.match.game
    player.press("a")
    assert player.sees(f"You won {game.score(2)} rounds to {game.score(1)}.")
    player.choose("Review")
    player.press("right right right right")
    assert " Round 2: " in player.text[0]
    player.press("down")
    assert game.lead and player.sees("gave up") and player.text.count("?") == 1


def test_a_review_of_an_earlier_match_is_the_match_that_the_simulator_follows(player):
    for game in ("linedrawing", "hangman"):
        give_up(player, game, 1)
        player.press("a b")
    player.press("start")
    player.choose("Past matches")
    player.press("down a")
    assert player.table.name == "linedrawing" and player.table.match.over


def test_there_is_no_code_where_a_person_made_the_only_secret(player):
    player.start("hangman", {"Word by": "person", "Guesser": "hard bot"})
    player.finish()
    assert not player.sees("Code")


@pytest.mark.parametrize("game", ["hangman", "jotto"])
def test_done_on_an_empty_word_says_why_not(player, game):
    player.start(game, {"Word by": "person", "Guesser": "easy bot"} if game == "hangman" else {})
    player.press("up left a")
    assert player.sees("Type some letters first")


def test_two_people_cannot_take_one_name(player):
    player.set_up("linedrawing", {"Seat 2": "person"})
    for seat in ("Seat 1", "Seat 2"):
        player.choose(seat)
        player.press("a start")
    assert player.sees("That name is taken")
    player.press("a start start")
    assert player.table.names == ["A", "Aa"]


def test_the_braking_cones_of_a_fast_car_are_in_view(player):
    player.start("racing", {"Players": "1", "Track": "speedway"})
    sheet = player.scene.sheet
    while sheet._aim.length < 7:
        player.press("a start a")
    golden(player, "racing-cones")
    assert sheet._viewport.shows(*sheet._aim.cones()[0])
