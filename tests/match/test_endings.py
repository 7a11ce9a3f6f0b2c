"""What a hurried finger, a rematch and taking back do on one badge."""

import pytest

from flows import golden
from pencil.core.table import PERSON, Table

TWO_PEOPLE = {"Seat 2": "person"}


def test_no_rhythm_of_a_gets_past_the_result(player):
    player.start("linedrawing")
    player.finish()
    player.press("a a a a")
    assert player.screen == "result"
    player.press("down a")
    assert (player.screen, player.table.people()) == ("play", [2])


def test_b_leaves_the_other_persons_line_alone(player):
    player.start("linedrawing", TWO_PEOPLE)
    while player.table.match.moves < 3:
        player.press("select")
        player.take_turn()
    helped = player.table.assisted = 0
    player.press("b b select b")
    assert (player.table.match.moves, player.table.assisted) == (3, helped)
    assert not player.sees("Undo")


@pytest.mark.parametrize(("game", "number"), [("Line Drawing", 1), ("Boxing", 1), ("Boxing", 5)])
def test_a_challenges_given_moves_cannot_be_taken_back(player, game, number):
    player.choose("Challenges")
    player.choose(game)
    player.press("right " * (number - 1) + "a")
    given = bytes(player.table.match.transcript)
    player.press("start")
    player.choose("Take back")
    assert player.sees("Nothing to take back")
    assert player.table.match.transcript == given
    player.finish()
    player.choose("Review")
    assert player.screen == "report"


def test_a_rematch_shows_player_2_as_number_2(player):
    player.start("battleships", TWO_PEOPLE | {"Fleet": "small"})
    while not player.table.match.opened:
        player.take_turn()
    player.press("select start")
    player.choose("Give up")
    player.press("a")
    player.finish()
    player.choose("Rematch")
    assert player.text[1:4] == ["Pass the badge to", "Player 2", "2"]


def test_numbers_move_round_with_the_names():
    table = Table("racing", [PERSON, "easy", PERSON], ["Bo", "Robot 3", "Ann"], {}, 0)
    assert [table.number(seat) for seat in (1, 2, 3)] == [2, 3, 1]


@pytest.mark.parametrize(
    ("race", "outcome"),
    [("E1 E2 E2 E2 E2", "Your ghost wins"), ("E1 E2 E3 E3", "A tie!")],
)
def test_a_lone_car_wins_only_by_beating_its_ghost(player, race, outcome):
    (player.badge.drive.folder / "tracks").mkdir()
    (player.badge.drive.folder / "tracks" / "dash.txt").write_text("S........F\n")

    def drive(moves):
        for move in moves.split():
            player.scene.sheet.play(move)
            player.badge.settle()
        player.finish()

    player.start("racing", {"Players": "1", "Track": "dash"})
    drive("E1 E2 E1 E2 E1 E2")
    player.choose("Rematch")
    drive("E1 E2 E3 E3")
    assert player.sees("You win!") and player.sees("The ghost took 6.")
    player.choose("Rematch")
    drive(race)
    assert player.sees(outcome) and not player.sees("You win!")
    if outcome != "A tie!":
        golden(player, "racing-ghost-wins")
