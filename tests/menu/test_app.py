"""What all the games share: buttons, menus, lessons, codes, settings and the self-test."""

import random

import pytest

from flows import golden
from pencil.core import catalog, codes
from pencilbadge.machine import BUTTONS
from pencilbadge.playing.player import Player


def open_settings(player):
    player.press("start")
    player.choose("Settings")


def test_the_home_menu(player):
    golden(player, "home")


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_a_held_direction_repeats_after_a_pause_and_stops_when_let_go(world, board):
    player = Player(world.add(board))
    menu = player.scene.menu
    player.badge.hold("down")
    world.advance(300)
    assert menu.row == 1
    world.advance(350)
    assert menu.row == 4
    player.badge.release("down")
    world.advance(1000)
    assert menu.row == 4


def test_a_held_a_does_not_repeat(world, player):
    player.badge.hold("a")
    world.advance(2000)
    assert player.sees("1/3")


def test_taps_made_while_the_firmware_is_away_all_count(player):
    player.badge.stall(500)
    for _ in range(3):
        player.badge.tap("down")
    player.badge.settle()
    assert player.scene.menu.row == 3


def test_an_animation_never_holds_up_the_cursor(world, player):
    player.start("battleships")
    player.press("a")
    player.badge.tap("a")
    world.advance(60)
    assert player.scene.stage.showing
    square = player.scene.sheet.corner()
    player.badge.tap("right")
    assert world.advance(30, lambda: player.scene.sheet.corner() != square)


def test_the_screen_dims_and_the_press_that_wakes_it_does_nothing_else(world, player):
    bright = player.badge.display.brightness
    world.advance(61_000)
    assert player.badge.display.brightness < bright
    player.press("a")
    assert (player.badge.display.brightness, player.screen) == (bright, "home")
    player.press("a")
    assert player.screen == "lesson"


@pytest.mark.parametrize("game", catalog.names())
def test_a_lesson_opens_the_first_time_only(player, game):
    player.choose(catalog.title(game))
    pages = 0
    while player.screen == "lesson":
        pages += 1
        player.press("a")
    assert pages >= 3
    player.press("b")
    player.choose(catalog.title(game))
    assert player.screen == "setup"


@pytest.mark.parametrize("game", catalog.names())
def test_mashing_the_buttons_breaks_nothing(world, player, game):
    chance, screens = random.Random(game), set()
    player.start(game)
    for _ in range(200):
        player.badge.tap(chance.choice(["a", "a", "a", *BUTTONS]))
        world.advance(chance.choice([25, 25, 60, 250, 900]))
        player.check()
        screens.add(player.screen)
    assert "pause" in screens


def give_up(player):
    while not player.table.match.opened or not player.scene.sheet.active:
        player.take_turn()
    match = player.table.match
    player.press("start")
    player.choose("Give up")
    player.press("a")
    player.finish()
    return match


@pytest.mark.parametrize(
    ("game", "rows"),
    [("battleships", {"Fleet": "small"}), ("hangman", {}), ("racing", {"Track": "random"})],
)
def test_a_match_code_gives_a_friend_the_same_fleet_word_or_track(world, game, rows):
    first, friend = Player(world.add()), Player(world.add())
    first.start(game, rows)
    robot = first.table.kinds.index("normal")
    played = give_up(first)
    (code,) = [text[5:] for text in first.text if text.startswith("Code ")]
    friend.press("start a")
    friend.type(code.replace("-", ""), friend.scene.speller)
    friend.press("start")
    again = give_up(friend)
    assert again.game.options == played.game.options
    assert again.secrets[robot] == played.secrets[robot]


def test_a_mistyped_code_is_refused_and_kept(player):
    player.press("start a")
    player.type("BCDFGHJB", player.scene.speller)
    player.press("start")
    assert player.sees("not a match code")
    assert player.scene.speller.word == "BCDFGHJB"


def test_any_one_wrong_letter_of_a_code_is_noticed(player):
    player.start("salvo")
    code = codes.write(player.table).replace("-", "")
    for at, right in enumerate(code):
        for wrong in codes.LETTERS.replace(right, ""):
            with pytest.raises(codes.Refused):
                codes.read(code[:at] + wrong + code[at + 1 :])


def test_a_rematch_swaps_the_seats(player):
    player.start("linedrawing")
    give_up(player)
    player.choose("Rematch")
    assert player.table.kinds == ["normal", "person"]
    assert player.table.match.moves == 1


def test_the_self_test_shows_all_its_findings_on_one_screen(player):
    open_settings(player)
    player.choose("Self-test")
    player.press("a up b")
    assert player.sees("Link loopback ✗ join TX to RX")
    assert player.sees("Saving ✓")
    golden(player, "self-test")
    player.press("b")
    assert player.screen == "home"


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (lambda screen: screen.text(150, 50, "too wide"), "does not fit"),
        (lambda screen: screen.text(80, 113, "too low"), "does not fit"),
        (lambda screen: screen.text(20, 24, "on top"), "overlaps"),
        (lambda screen: screen.fill(100, 80, 10, 10), "partly rubbed out"),
    ],
)
def test_faulty_text_is_found(player, draw, fault):
    """Every press of every flow test looks for these."""
    draw(player.badge.probe.app.screen)
    assert fault in " ".join(player.badge.probe.faults)
