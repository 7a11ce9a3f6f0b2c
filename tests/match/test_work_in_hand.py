"""Whatever a player has put in is there after Save and quit, or a power cut."""

import pytest

from pencil.core import catalog
from pencilbadge.playing.player import Player

# Presses that leave a secret half made, and a move half made.
SECRETS = {
    "battleships": "b a down down a down down a down down a right select",
    "salvo": "b a down a down select select",
    "hangman": "a right a down a right",
    "boxing": "right down a right a down a",
    "jotto": "a right a down",
}
MOVES = {
    "battleships": "right down down",
    "salvo": "up up left a left a left",
    "linedrawing": "right down a right",
    "racing": "right",
    "hangman": "right down",
    "boxing": "right down",
    "jotto": "right select right a down",
}
SETTER = {"Word by": "person", "Guesser": "normal bot"}


def quit_and_continue(world, player):
    player.press("start")
    player.choose("Save and quit")
    player.badge.reset()
    player.badge.settle()
    player.choose("Continue")


def cut_the_power(world, player):
    world.advance(1200)
    player.badge.reset()
    player.badge.settle()
    player.choose("Continue")


def first_turn(player, game, rows=None):
    player.start(game, rows)
    while player.screen != "play":
        player.take_turn()


def hiding(player, game):
    player.start(game, SETTER if game == "hangman" else {})
    fresh = player.badge.frame()
    player.press(SECRETS[game])
    assert player.badge.frame() != fresh


def test_every_game_is_walked():
    assert set(MOVES) == set(catalog.names())
    assert set(SECRETS) == {name for name in catalog.names() if catalog.rules(name).SECRET}


@pytest.mark.parametrize("interrupt", [quit_and_continue, cut_the_power])
@pytest.mark.parametrize("game", SECRETS)
def test_a_half_made_secret(world, player, game, interrupt):
    hiding(player, game)
    before = player.badge.frame()
    interrupt(world, player)
    assert player.badge.frame() == before


@pytest.mark.parametrize("interrupt", [quit_and_continue, cut_the_power])
@pytest.mark.parametrize("game", MOVES)
def test_a_half_made_move(world, player, game, interrupt):
    first_turn(player, game)
    fresh = player.badge.frame()
    player.press(MOVES[game])
    before = player.badge.frame()
    interrupt(world, player)
    assert fresh != player.badge.frame() == before


@pytest.mark.parametrize("game", SECRETS)
def test_a_hint_asks_before_it_replaces_a_secret_made_by_hand(player, game):
    hiding(player, game)
    before = player.badge.frame()
    player.press("start a")
    assert player.sees("Start again?")
    player.press("b")
    assert player.badge.frame() == before


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("salvo", "b a down a down a down a"),
        ("hangman", "a right a"),
        ("boxing", "right down a right a b"),
        ("jotto", "a right a"),
    ],
)
def test_so_does_select(player, game, keys):
    player.start(game, SETTER if game == "hangman" else {})
    player.press(keys)
    before = player.badge.frame()
    player.press("select")
    assert player.sees("Start again?")
    player.press("b")
    assert player.badge.frame() == before
    player.press("select a")
    assert player.badge.frame() != before


@pytest.mark.parametrize(("interrupt", "slack"), [(quit_and_continue, 0), (cut_the_power, 5)])
def test_a_timed_bout_does_not_get_its_time_back(world, player, interrupt, slack):
    first_turn(player, "boxing", {"Minutes": "1"})
    world.advance(22_500)
    before = player.table.seconds
    interrupt(world, player)
    assert before >= 22 and before - slack <= player.table.seconds <= before + 2


@pytest.mark.parametrize("game", catalog.names())
def test_set_up_remembers_when_it_is_left(player, game):
    player.set_up(game)
    fresh = list(player.scene.menu.values)
    player.press("down right down right up up")
    changed = list(player.scene.menu.values)
    player.press("b")
    player.set_up(game)
    assert fresh != player.scene.menu.values == changed


def test_continue_offers_the_match_that_was_last_looked_at(player):
    for game in ("battleships", "salvo"):
        player.start(game)
        player.press("start")
        player.choose("Save and quit")
    player.set_up("battleships")
    player.choose("Continue")
    player.press("start")
    player.choose("Save and quit")
    assert player.sees("Go on with") and player.text.count("Battleships") == 2


def test_a_half_drawn_track(world, player):
    player.set_up("racing")
    player.choose("Track")
    player.press("a right right down down down right right select right")
    before = player.badge.frame()
    world.advance(1200)
    player.badge.reset()
    player = Player(player.badge)
    player.set_up("racing")
    player.choose("Track")
    player.choose("Finish your track")
    assert player.badge.frame() == before
    player.press("start select a")
    assert player.sees("Draw a new track")


def test_a_half_typed_code(world, player):
    player.press("start a right a right a")
    world.advance(1200)
    player.badge.reset()
    Player(player.badge).press("start a")
    assert player.scene.speller.word == "BC"
