"""The gauge, the warning, and sleep."""

import pytest

from flows import golden
from pencilbadge.machine import BOARDS, BUTTONS
from pencilbadge.playing.player import Player

ASLEEP = 310_000  # ms


@pytest.mark.parametrize(
    ("volts", "shown"), [(4.2, "100%"), (4.8, "100%"), (3.8, "50%"), (3.6, "10%"), (3.5, "low")]
)
@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
def test_the_settings_follow_the_charge(world, board, volts, shown):
    player = Player(world.add(board))
    player.press("start")
    player.choose("Settings")
    player.badge.volts = volts
    assert world.advance(120_000, lambda: player.badge.idle and player.sees("Battery " + shown))


def test_the_home_menu_follows_the_charge_with_a_small_sign(world, player):
    signs = set()
    for volts in (4.2, 3.8, 3.6):
        player.badge.volts = volts
        world.advance(120_000)
        signs.add(player.badge.frame().crop((140, 0, 160, 12)).tobytes())
    assert len(signs) == 3 and not player.sees("Battery")


def test_a_pin_that_reads_no_cell_shows_nothing_and_warns_of_nothing(world):
    badge = world.add()
    badge.volts = 0.4
    player = Player(badge)
    world.advance(30_000)
    assert player.screen == "home" and len(badge.frame().crop((100, 0, 160, 12)).getcolors()) == 1


def test_a_brief_sag_is_no_warning(world, player):
    player.badge.volts = 3.2
    world.advance(6000)
    player.badge.volts = 4
    world.advance(30_000)
    assert player.screen == "home"


def test_work_in_hand_is_saved_before_the_warning_which_comes_once_a_charge(world, player):
    badge = player.badge
    player.start("battleships")
    player.press("a down down")
    before = badge.frame()
    badge.volts = 3.4
    assert world.advance(60_000, lambda: player.screen == "lowbattery")
    badge.volts = 4
    badge.reset()
    badge.settle()
    player.choose("Continue")
    assert badge.frame().crop((0, 12, 90, 117)) == before.crop((0, 12, 90, 117))
    for _ in range(2):
        badge.volts = 3.4
        assert world.advance(60_000, lambda: player.screen == "lowbattery")
        player.press("a")
        golden(player, "battery-low")
        player.press("b")
        world.advance(60_000)
        assert player.screen != "lowbattery"
        badge.volts = 4
        world.advance(30_000)


def test_the_warning_owns_up_if_it_could_not_save(world, player):
    player.badge.computer.plug(0, 0)
    player.badge.drive.readonly = True  # as without boot.py
    player.start("battleships")
    player.badge.volts = 3.4
    assert world.advance(60_000, lambda: player.sees("could not be saved"))


@pytest.mark.parametrize("board", BOARDS)
def test_it_sleeps_in_the_dark_and_any_button_only_wakes_it(world, board):
    player = Player(world.add(board))
    badge = player.badge
    player.press("down")
    before = badge.frame()
    for button in BUTTONS:
        badge.stall(ASLEEP)
        world.advance(ASLEEP + 500)
        dark = (
            badge.display.brightness == 0 if badge.model.backlight else not badge.frame().getbbox()
        )
        assert dark and not badge.amplifier and not any(map(any, badge.lights))
        passes = badge.passes
        world.advance(2000)
        assert badge.passes - passes < 30
        badge.hold(button)
        world.advance(1000)
        badge.release(button)
        badge.settle()
        assert badge.display.brightness == 1 and badge.frame() == before


def test_a_linked_match_outlasts_sleep_and_the_others_move_wakes_it(world):
    players = host, guest = [Player(world.add()) for _ in range(2)]
    world.ring()
    for player in players:
        player.choose("Link")
    assert world.advance(5000, lambda: host.sees("Linked!"))
    host.choose("Choose a game")
    host.start("linedrawing")
    assert world.advance(5000, lambda: guest.sees("Join"))
    guest.choose("Join")
    world.advance(ASLEEP)
    assert [(p.screen, p.badge.display.brightness) for p in players] == [("play", 0)] * 2
    mover, waiter = players if host.scene.sheet.active else players[::-1]
    mover.press("a")
    world.advance(200)
    mover.take_turn()
    assert world.advance(2000, lambda: waiter.scene.sheet.active)
    assert waiter.badge.display.brightness == 1


@pytest.mark.parametrize("board", BOARDS)
def test_the_screen_is_lit_at_the_lowest_saved_brightness_and_while_idle(world, board):
    player = Player(world.add(board))
    badge = player.badge
    badge.probe.app.store.set("brightness", "0")
    world.advance(2000)
    badge.reset()
    badge.settle()
    assert badge.display.brightness == (0.25 if badge.model.dimmable else 1)
    badge.stall(70_000)
    world.advance(71_000)
    assert badge.display.brightness == (0.05 if badge.model.dimmable else 1)


def test_the_simulated_wio_is_dark_below_full_brightness(world):
    display = world.add("seeeduino_wio_terminal").display
    display.brightness = 0.75
    assert display.brightness == 0
