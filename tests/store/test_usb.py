"""Saving beside a computer, by the buttons, on both versions of CircuitPython.

After every press, a `Player` also fails on anything that would have damaged the shared drive.
"""

import pytest

import saves
from flows import golden
from pencil.store import Store, slots
from pencil.store.keys import HISTORY
from pencilbadge import FIRMWARE
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

BACKUP = saves.lived_in().read(0, slots.SIZE)


@pytest.fixture(params=[9, 10])
def badge(request, world):
    """Powered from a computer, and about to start."""
    badge = world.add(version=request.param)
    badge.computer.plug(0, 0)
    return badge


@pytest.fixture
def player(world, badge):
    """Some way into a match that has been saved."""
    player = Player(badge)
    play(player)
    wait(world, player, 2000)
    return player


@pytest.fixture
def installed(world, badge):
    """Somebody at a badge that has not been reset since the firmware was copied onto it."""
    badge.drive.receive("boot.py", b"")
    player = Player(badge)
    badge.computer.write("boot.py", (FIRMWARE / "boot.py").read_bytes())
    return player


def play(player):
    player.start("linedrawing")
    player.take_turn()


def wait(world, player, ms):
    world.advance(ms)
    player.check()


def on_drive(badge):
    return Store(Flash(content=(badge.drive.folder / slots.FILE).read_bytes()))


def is_saved(player):
    transcript = player.table.match.transcript
    return (
        transcript and on_drive(player.badge).resume("linedrawing").match.transcript == transcript
    )


def resets(badge):
    """A list that grows by one with each start from boot.py."""
    found, start = [], badge.computer.start
    badge.computer.start = lambda: (found.append(badge.now), start())
    return found


def test_pulling_the_cable_loses_nothing_and_nothing_restarts(world, player):
    badge, transcript = player.badge, bytes(player.table.match.transcript)
    assert badge.computer.writable and not player.sees("(not saving)")
    badge.probe.app.store.set("volume", "3")
    wait(world, player, 2000)
    assert badge.nvm._erases == 0
    badge.computer.pull()
    badge.reset()
    player = Player(badge)
    player.choose("Continue")
    assert (
        player.table.match.transcript == transcript and badge.probe.app.store.get("volume") == "3"
    )


def test_on_its_battery_it_goes_on_saving_after_the_cable_is_pulled(world, player):
    player.badge.computer.pull()
    player.take_turn()
    wait(world, player, 2000)
    assert is_saved(player) and player.badge.nvm._erases == 0


def test_a_list_is_copied_in_the_middle_of_a_match(world, player):
    table, before = player.table, player.badge.drive.table_writes
    player.badge.computer.write("words/pets.txt", b"cat\n")
    player.take_turn()
    wait(world, player, 3000)
    assert player.table is table and is_saved(player)
    assert player.badge.drive.table_writes == before


def test_a_computer_that_comes_later_may_write_too(world, badge):
    badge.computer.pull()
    player = Player(badge)
    play(player)
    wait(world, player, 2000)
    badge.computer.plug()
    player.take_turn()
    wait(world, player, 2000)
    assert badge.computer.writable and is_saved(player)


def test_a_soft_reload_closes_the_file_and_saving_goes_on(world, player):
    badge, restarts = player.badge, resets(player.badge)
    code = badge.drive.locate("code.py").read_bytes()
    transcript = bytes(player.table.match.transcript)
    badge.computer.write("code.py", b"print('installing')")
    world.advance(4000)
    assert "installing" in badge.console
    badge.computer.write("code.py", code)
    wait(world, player, 4000)
    assert player.table.match.transcript == transcript
    player.take_turn()
    wait(world, player, 2000)
    assert is_saved(player) and not restarts and badge.nvm[3] == 0


def test_a_changed_time_stamp_alone_changes_nothing(world, player):
    table = player.table
    (player.badge.drive.folder / slots.FILE).touch()
    player.take_turn()
    wait(world, player, 3000)
    assert player.screen == "play" and player.table is table and is_saved(player)


def test_a_broken_lib_leaves_the_drive_to_the_computer(world, badge):
    badge.drive.receive("lib/pencil/__init__.py", b"(")
    world.advance(2000)
    assert isinstance(badge.crash, SyntaxError) and badge.computer.writable


def test_a_new_file_does_not_show_what_a_deleted_one_left():
    flash = Flash(content=BACKUP)
    flash.size = 0
    store = Store(flash)
    store.slots.take()
    flash.sync()
    assert not any(Store(flash.cut()).slots.keys)


# The computer deletes or replaces the save file.


def change_the_saves(badge, how):
    if how == "deleted":
        badge.computer.delete(slots.FILE)
    else:
        exact = (badge.drive.folder / slots.FILE).read_bytes()
        badge.computer.write(slots.FILE, BACKUP if how == "a backup" else exact)


@pytest.mark.parametrize("how", ["deleted", "a backup", "an exact copy"])
@pytest.mark.parametrize("then", ["select", "eject"])
def test_changed_saves_wait_for_a_reset_and_get_the_match_in_hand(world, player, how, then):
    badge, restarts = player.badge, resets(player.badge)
    transcript = bytes(player.table.match.transcript)
    change_the_saves(badge, how)
    badge.probe.app.store.touch()
    wait(world, player, 1100)
    player.press("a b start")
    badge.stall(55_000)
    wait(world, player, 56_000)
    golden(player, "saves-changed")
    assert not restarts
    badge.tap("select") if then == "select" else badge.computer.eject()
    wait(world, player, 3000)
    assert len(restarts) == 1 and badge.computer.writable
    assert player.table.match.transcript == transcript and is_saved(player)
    assert on_drive(badge).blobs("track") == ["garden"] * (how == "a backup")


@pytest.mark.parametrize("passes", range(1, 6))
def test_a_backup_that_arrives_during_a_save_is_left_whole(world, player, passes):
    badge, store = player.badge, player.badge.probe.app.store
    store.touch()
    world.advance(1000, lambda: store.queue)
    for _ in range(passes - 1):
        world.advance(100, lambda step=badge.probe.app.now: badge.probe.app.now > step)
    change_the_saves(badge, "a backup")
    wait(world, player, 2000)
    assert player.sees("Saves changed")
    assert (badge.drive.folder / slots.FILE).read_bytes() == BACKUP


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize("way", ["ctrl-c", "reload"])
def test_code_py_ends_by_a_hard_reset_only_if_the_saves_were_changed(world, player, way, changed):
    badge, restarts, app = player.badge, resets(player.badge), player.badge.probe.app
    if changed:
        change_the_saves(badge, "deleted")
    if way == "ctrl-c":
        badge.interrupt()
    else:
        app._step = lambda: app.reload(app.back, 0)
    world.advance(2000)
    assert badge.faults == [] and len(restarts) == changed
    assert badge.running == (changed or way == "reload")


def test_an_exact_copy_of_a_file_that_was_only_read_is_saved_to(world, badge):
    player = Player(badge)
    wait(world, player, 100)
    change_the_saves(badge, "an exact copy")
    play(player)
    wait(world, player, 2000)
    assert is_saved(player) and badge.nvm._erases == 0


# Work that boot.py has not done.


@pytest.mark.parametrize("content", [None, bytes(slots.SIZE)], ids=["no file", "an empty file"])
def test_after_an_install_it_restarts_once_within_a_minute(world, badge, installed, content):
    player, restarts = installed, resets(badge)
    if content:
        badge.computer.write(slots.FILE, content)
        badge.runtime.autoreload = True
        badge.autoreload()
        wait(world, player, 1000)
    began = world.now
    play(player)
    transcript = bytes(player.table.match.transcript)
    wait(world, player, 2000)
    assert player.screen == "play" and player.sees("(not saving)")
    assert world.advance(60_000, lambda: player.sees("Restarting, to save your play"))
    assert 45_000 < world.now - began < 50_000
    wait(world, player, 5000)
    assert len(restarts) == 1 and badge.nvm._erases <= 4
    assert player.table.match.transcript == transcript and is_saved(player)
    assert badge.computer.writable and not player.sees("(not saving)")


def test_after_an_install_a_finished_match_does_not_wait(world, badge, installed):
    player = installed
    play(player)
    wait(world, player, 1000)
    player.press("start")
    player.choose("Give up")
    player.press("a")
    world.advance(1500)
    badge.computer.pull()
    badge.reset()
    wait(world, player, 1000)
    assert len(on_drive(badge).serials(HISTORY)) == 1 and not player.sees("Continue")


def test_after_an_install_an_eject_is_enough(world, badge, installed):
    restarts = resets(badge)
    badge.computer.eject()
    play(installed)
    wait(world, installed, 2000)
    assert is_saved(installed) and not restarts and badge.drive.shared


def test_it_does_not_restart_while_nobody_plays(world, badge, installed):
    restarts = resets(badge)
    badge.probe.app.store.touch()
    world.advance(2000)
    badge.stall(100_000)
    wait(world, installed, 101_000)
    assert badge.probe.app.store.trouble and not restarts


def test_a_restart_that_does_not_help_is_not_repeated(world, badge, installed):
    player, restarts = installed, resets(badge)
    badge.computer.write("boot.py", b"")
    play(player)
    for _ in range(3):
        world.advance(5000)
        badge.stall(50_000)
        wait(world, player, 51_000)
    assert len(restarts) == 1
    golden(player, "saves-notice")
    player.press("a")
    badge.computer.eject()
    wait(world, player, 2000)
    assert is_saved(player) and badge.nvm[3] == 0


def test_damage_is_mended_by_one_restart_if_a_computer_is_in_the_way(world, badge):
    lived = Store(Flash(content=BACKUP))
    listed = slots.start(lived.slots.serials.index(lived.serials(HISTORY)[3]))
    damaged = BACKUP[:listed] + bytes(slots.HEAD) + BACKUP[listed + slots.HEAD :]
    (badge.drive.folder / slots.FILE).write_bytes(damaged)
    player = Player(badge)
    restarts = resets(badge)
    wait(world, player, 1000)
    assert player.sees("Saves damaged")
    player.press("a")
    badge.probe.app.store.set("volume", "0")
    wait(world, player, 55_000)
    assert len(restarts) == 1 and player.screen == "home" and not player.sees("(not saving)")
    mended = on_drive(badge)
    assert mended.get("volume") == "0" and len(mended.serials(HISTORY)) == 9
    kept = [path.read_bytes() for path in badge.drive.folder.glob("damaged-*")]
    assert kept == [damaged] and badge.computer.writable


def test_a_drive_that_is_too_small_says_so_and_is_left_to_the_computer(world, badge):
    badge.drive.capacity = 508 << 10
    player = Player(badge)
    restarts = resets(badge)
    player.press("a")
    badge.probe.app.store.touch()
    world.advance(2000)
    badge.stall(60_000)
    wait(world, player, 61_000)
    assert player.sees("The drive is full") and badge.computer.writable
    assert not (restarts or badge.drive.table_writes)
