"""Whatever replaces something in hand asks first, and declining changes nothing."""

import pytest

from pencil.club import tournament
from pencil.core import codes
from pencil.core.table import PERSON
from pencilbadge.playing.player import Player


@pytest.fixture
def player(world, tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/pets.txt").write_text("rabbit\nhamster\n")
    return Player(world.add(drive=tmp_path))


def store_of(player):
    return player.badge.probe.app.store


def stored(player):
    """Every setting, and which document is the newest of each other kind."""
    store = store_of(player)
    store.flush()
    others = set(store.slots.keys) - {"", ".settings"}
    return list(store._settings), {key: store.newest(key) for key in others}


def declines(player, keys, question):
    """`keys` lead to the question."""
    before = stored(player)
    player.press(keys)
    assert player.sees(question)
    player.press("b")
    assert stored(player) == before


def visit(player, row):
    player.press("select")
    player.choose(row)


def quit_match(player):
    player.press("start")
    player.choose("Save and quit")


def type_code(player, code):
    player.press("start a")
    player.type(code.replace("-", ""), player.scene.speller)


def test_practice_leaves_hangmans_unfinished_match_alone(player):
    player.start("hangman")
    seed = player.table.seed
    quit_match(player)
    visit(player, "Practise")
    player.press("a a b a a")  # Start, the list, no name, Start, Cover
    player.type("X", player.scene.keyboard)
    player.press("start")
    assert player.sees("You wrote")
    assert store_of(player).resume("hangman").seed == seed


def test_a_tournament_whose_first_match_is_in_play(player):
    visit(player, "Tournament")
    player.turn("Game", "Line Drawing")
    player.press("start a start")
    quit_match(player)
    visit(player, "Tournament")
    declines(player, "select start", "unfinished tournament is lost")
    store = store_of(player)
    seed = tournament.load(store).seed
    player.press("start a")
    assert tournament.load(store).seed != seed and store.unfinished() == []


def test_an_unfinished_match_against_set_up_a_challenge_a_tournament_and_a_code(player):
    player.start("linedrawing")
    quit_match(player)
    player.set_up("linedrawing")
    declines(player, "start", "New match?")
    player.press("b")
    visit(player, "Challenges")
    player.choose("Line Drawing")
    declines(player, "a", "New match?")
    player.press("b b")
    player.choose("Tournament")
    player.turn("Game", "Line Drawing")
    player.press("start")
    declines(player, "a", "New match?")
    player.press("b b")
    store_of(player).set("last", "jotto")
    type_code(player, codes.spell("linedrawing", [PERSON, "easy"], {}, 5, codes.DRAWN))
    declines(player, "start", "New match?")
    player.press("start a start a")
    assert (player.table.seed, store_of(player).get("code")) == (5, "")


def test_a_puzzles_marks(player):
    visit(player, "Fleet puzzles")
    player.press("start a up select start")
    assert player.screen == "choice"
    player.point("Start again")
    declines(player, "a", "Start again?")
    player.press("start")
    player.choose("Save and quit")
    player.point("New puzzle")
    declines(player, "a", "New puzzle?")


def test_an_unfinished_track(player):
    player.set_up("racing")
    player.choose("Track")
    player.press("a down down start")
    declines(player, "select", "Rub it out?")


def test_a_sea_of_ones_own_can_be_turned_back_to(player):
    player.set_up("battleships")
    player.choose("Sea")
    player.press("right a")
    assert player.sees("◀ 10x8 ▶")
    player.press("right")
    assert not player.sees("10x8")
    player.press("left")
    assert player.sees("◀ 10x8 ▶")
