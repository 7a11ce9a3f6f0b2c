"""Line Drawing, played by its buttons."""

import pytest

from flows import golden, matches_a_fresh_drawing

TWO_PEOPLE = {"Seat 2": "person"}


def drawn(player):
    return list(player.table.match.lines())


def test_a_match_against_the_computer_with_hints(player):
    player.start("linedrawing", {"Seat 2": "hard bot"})
    player.press("start a")
    assert player.sees("The rest make pairs") or player.sees("This wins")
    while not player.table.match.over:
        player.take_turn()
        assert matches_a_fresh_drawing(player)
    golden(player, "linedrawing-won")
    player.finish()
    assert player.sees("You win!")
    assert player.sees("got stuck after")


def test_two_people_share_the_sheet_and_are_told_why_not(player):
    player.start("linedrawing", TWO_PEOPLE)
    player.press("select a a")
    assert player.sees("Move to a yellow point")
    player.press("right down a up a left down a")
    assert player.sees("That would cross A1-B2")
    player.press("down a")
    assert player.sees("C1 is not next to A2")
    player.press("up up a")
    assert player.sees("A1 has been used already")
    assert drawn(player) == ["A1-B2", "B2-A2"]
    player.press("right right down")
    golden(player, "linedrawing-aiming")
    assert matches_a_fresh_drawing(player)


def test_b_takes_back_the_first_point_and_then_whole_turns(player):
    player.start("linedrawing")
    player.press("a b right")
    assert player.sees("Start anywhere")
    player.press("a down a")
    assert (len(drawn(player)), drawn(player)[0]) == (2, "A2-B2")
    player.press("b")
    assert drawn(player) == []
    assert player.sees("Start anywhere")


def test_undo_is_not_offered_for_the_computers_opening(player):
    player.start("linedrawing", {"Seat 1": "easy bot", **TWO_PEOPLE})
    assert not player.sees("Undo")
    player.press("b")
    assert len(drawn(player)) == 1


@pytest.mark.parametrize(("keys", "stroke"), [("up a", "B2-A2"), ("up select a", "A1-A2")])
def test_select_chooses_between_two_ends_that_reach_one_point(player, keys, stroke):
    player.start("linedrawing", {"Ends": "both", **TWO_PEOPLE})
    player.press("select a right down a " + keys)
    assert drawn(player) == ["A1-B2", stroke]


def test_aiming_across_the_line_leaves_it_whole(player):
    player.start("linedrawing", {"Crossing": "yes", **TWO_PEOPLE})
    player.press("a right down a up a left down right right")
    assert matches_a_fresh_drawing(player)
    player.press("left left a")
    assert drawn(player)[-1] == "A2-B1"
    assert matches_a_fresh_drawing(player)


def test_the_largest_sheet_with_the_longest_names(player):
    for key in ("name 1", "name 2"):
        player.badge.probe.app.store.set(key, "Wwwwwwww")
    player.start("linedrawing", {"Size": "6x6", "Crossing": "yes", "Ends": "both", **TWO_PEOPLE})
    for _ in range(8):
        player.take_turn()
    player.press("start a")
    golden(player, "linedrawing-pairs")
    player.press("a")
    assert matches_a_fresh_drawing(player)
    player.finish()
    assert player.sees("Wwwwwwww wins!")


@pytest.mark.parametrize("size", ["3x3", "5x5"])
def test_the_other_sizes_play_to_the_end(player, size):
    player.start("linedrawing", {"Size": size, "Seat 2": "easy bot"})
    player.finish()
    assert player.sees("got stuck after")
