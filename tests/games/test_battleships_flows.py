"""Battleships, played by its buttons."""

import pytest

from flows import golden, matches_a_fresh_drawing
from linked import restart
from pencilbadge.playing.player import Player


def sea(player):
    """The screen without its heading and button bar."""
    return player.badge.frame().crop((0, 12, 160, 117)).tobytes()


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_from_power_on_to_victory(world, board):
    player = Player(world.add(board))
    player.start("battleships", {"Seat 2": "easy bot"})
    golden(player, "battleships-fleet")
    for _ in range(21):
        player.take_turn()
        assert matches_a_fresh_drawing(player)
    golden(player, "battleships-hunt")
    player.press("start a")
    golden(player, "battleships-hint")
    player.finish()
    assert player.sees("You win!")
    golden(player, "battleships-result")


def test_a_alone_starts_a_match_against_the_computer(player):
    player.press("a " * 7)
    assert player.table.kinds == ["person", "normal"]
    assert player.table.match.moves == 2
    assert player.sees("Your shot")


def test_a_fleet_is_placed_by_hand(player):
    player.start("battleships")
    player.press("b a down")
    assert {"it touches", "battleship"} < set(player.text)
    golden(player, "battleships-touching")
    player.press("a")
    assert player.sees("That touches your battleship")
    player.press("down select a down b")  # put the cruiser upright, and take it back
    assert player.sees("1 of 11")
    player.press("right a")
    assert matches_a_fresh_drawing(player)
    player.press("start")
    player.choose("Place the rest")
    player.press("a")
    match = player.table.match
    assert {"A1-A4", "C2-E2"} < set(match.game.write_secret(match.secrets[0]).split())


def test_a_second_shot_at_a_square_is_refused_and_costs_no_turn(player):
    player.start("battleships")
    player.press("a a a")
    assert player.sees("already")
    assert player.table.match.moves == 2


def test_select_makes_the_own_sea_the_large_one_and_a_does_not_fire_there(player):
    player.start("battleships")
    player.press("a")
    before = sea(player)
    player.press("select")
    golden(player, "battleships-own-sea")
    player.press("a")
    assert sea(player) == before
    assert player.table.match.moves == 0


def test_the_hand_over_shows_nothing_of_either_fleet(world):
    covers, fleets = [], []
    for player in (Player(world.add()), Player(world.add())):
        player.start("battleships", {"Seat 2": "person"})
        player.press("select a select a select a")
        assert player.sees("Player 2 is next")
        player.press("a")
        covers.append(sea(player))
        fleets.append(player.table.match.secrets)
    golden(player, "battleships-hand-over")
    assert fleets[0] != fleets[1]
    assert covers[0] == covers[1]
    player.press("select")
    assert player.scene.sheet.secrets == [None, fleets[1][1]]


def test_the_largest_sea_and_fleet(player):
    player.start("battleships", {"Sea": "12x12", "Fleet": "grand"})
    for _ in range(25):
        player.take_turn()
    golden(player, "battleships-grand")


def test_the_editor_refuses_a_fleet_with_no_room_and_keeps_one_that_fits(player):
    player.set_up("battleships")
    player.choose("Fleet")
    player.turn("Carriers", "1")
    player.point("Rows")
    player.press("left left left left a")
    assert player.sees("does not fit")
    if player.screen == "note":
        player.press("a")
    player.turn("Rows", "11")
    player.press("a start")
    options = player.table.match.game.options
    assert options["sea"] == "11x8"
    assert options["fleet"].startswith("1 carrier, 1 battleship")


def test_a_player_invents_a_ship_and_finds_it_again_after_switching_off(world, player):
    player.set_up("battleships", {"Fleet": "small"})
    player.press("a")
    player.choose("Invent a ship")
    player.type("EEL", player.scene.speller)
    player.press("start select select select")
    golden(player, "battleships-own-ship")
    player.press("a")
    world.advance(2000)
    restart(player)
    player.start("battleships")
    assert player.table.match.game.options["fleet"].startswith("1 eel (6), 1 cruiser")
    player.finish()
    assert "hit eel" in player.table.match.lines()
