"""Saving beside a computer, by the buttons, on both versions of CircuitPython."""

import os

import pytest

import saves
from pencil.store import slots
from pencilbadge.playing.player import Player


@pytest.fixture(params=[9, 10])
def player(request, world):
    """In an unsaved match on a badge that a computer has mounted, and told so."""
    badge = world.add(version=request.param)
    badge.computer.plug()
    player = Player(badge)
    world.advance(2000)
    player.start("linedrawing")
    world.advance(4000)
    assert player.sees("A computer has the drive")
    return player


def play_on(player):
    player.press("a")
    player.take_turn()
    assert player.table.match.moves
    return bytes(player.table.match.transcript)


def restart(world, player, key):
    player.badge.tap(key)
    world.advance(5000)
    player.check()


def is_saved(player, transcript):
    table = player.table
    return table.match.transcript == transcript and table.saved == table.version


def test_a_pulled_cable_costs_one_question_and_nothing_else(world, player):
    transcript = play_on(player)
    player.badge.probe.app.store.set("volume", "3")
    player.badge.computer.pull()
    world.advance(40_000)
    assert player.sees("Is the USB cable out?") and player.sees("Nothing is lost")
    assert not player.sees("computer") and player.badge.nvm._erases == 0
    restart(world, player, "select")
    assert player.screen == "play" and is_saved(player, transcript)
    player.badge.reset()
    world.advance(2000)
    assert player.sees("Continue") and player.badge.probe.app.setting(0) == 3


def test_a_match_too_long_to_carry_is_owned_up_to(world, player):
    play_on(player)
    player.table.kept["padding"], player.table.jotted = {"": "x" * 9000}, True
    player.badge.computer.pull()
    world.advance(3000)
    assert player.sees("will be lost")
    restart(world, player, "select")
    assert player.screen == "home" and player.badge.probe.app.store.get("last") == "linedrawing"


def test_a_player_may_save_while_plugged_in_and_reset_brings_the_drive_back(world, player):
    transcript, computer = bytes(player.table.match.transcript), player.badge.computer
    player.press("select")
    assert player.sees("Hide the drive?")
    restart(world, player, "a")
    assert computer.connected and not computer.mounted and is_saved(player, transcript)
    player.badge.reset()
    world.advance(3000)
    assert computer.writable


def test_settings_hide_and_show_the_drive(world, player):
    transcript = play_on(player)
    for shown in (False, True):
        player.press("start")
        player.choose("Settings")
        player.choose("USB drive")
        restart(world, player, "a")
        assert player.badge.computer.writable == shown and is_saved(player, transcript)


def test_a_write_by_the_computer_leaves_the_match_alone(world, player):
    play_on(player)
    table = player.table
    player.badge.computer.write("words/pets.txt", b"cat\n")
    world.advance(5000)
    assert player.table is table


def test_new_firmware_is_started_and_gets_the_match(world, player):
    transcript, badge = play_on(player), player.badge
    code = badge.drive.locate("code.py").read_bytes()
    badge.computer.write("code.py", b"print('installing')")
    world.advance(4000)
    assert "installing" in badge.console
    badge.computer.write("code.py", code)
    world.advance(4000)
    player.press("a")
    assert player.table.match.transcript == transcript


def test_a_backup_that_is_copied_over_is_read_before_it_is_written_to(world, player):
    transcript, badge = play_on(player), player.badge
    badge.computer.write(slots.FILE, saves.lived_in().read(0, slots.SIZE))
    os.utime(badge.drive.locate(slots.FILE), (0, 0))
    badge.drive.computer = False
    world.advance(8000)
    assert badge.probe.app.store.blobs("track") == ["garden"] and is_saved(player, transcript)


def test_the_note_comes_again_if_saving_worked_in_between(world, player):
    player.badge.drive.computer = False
    world.advance(3000)
    assert player.screen == "play" and not player.sees("(not saving)")
    player.badge.computer.plug(0, 0)
    world.advance(100)
    player.badge.probe.app.store.set("volume", "3")
    world.advance(3000)
    # Version 9 cannot hand the drive back, and so goes on saving.
    assert player.sees("A computer has the drive") == (player.badge.version == 10)


def test_a_soft_reload_leaves_an_ejected_drive_with_the_badge(world, player):
    badge = player.badge
    badge.computer.eject()
    world.advance(35_000)
    assert player.table.saved == player.table.version
    badge.computer.eject()  # version 10 shows it again, read-only, when the badge takes it
    badge.runtime.autoreload = True
    badge.autoreload()
    world.advance(3000)
    assert badge.probe.app.store.check()
    world.advance(3000)
    assert not badge.computer.mounted
