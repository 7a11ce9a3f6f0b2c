"""Clearing a badge for the next class."""

import lzma
from pathlib import Path

import pytest

from flows import golden
from pencil.core.game import Refused
from pencil.store import Store, damage, players, slots
from pencil.store.clearing import clear
from pencil.store.keys import CLEARING, HISTORY
from pencilbadge.playing.player import Player
from pencilbadge.release.turnover import Turnover
from pencilbadge.saves.flash import Flash

SAVES = Path(__file__).parents[1] / "fixtures/saves"


@pytest.fixture
def used():
    """An earlier release's saves, and a pupil whose name lies at the far end of a long shelf."""
    store = Store(Flash(content=lzma.decompress((SAVES / "club.sav.xz").read_bytes())))
    store.put_blob("club", "stars Zoë", b" " * 9000 + "Zoë 1".encode())
    store.put_blob("club", "stars Zoë", b"hangman 3")
    store.put_blob("track", "oval", b"S..F")
    store.set_together([("volume", "0"), ("name 1", "Zoë")])
    store.flush()
    return store


def is_clear(store):
    left = players.everyone(store), store.unfinished(), store.serials(HISTORY)
    return left == ([], [], []) and b"Zo" not in store.slots.disk.read(0, slots.SIZE)


def has_its_own(store):
    return (store.get("volume"), store.blob("track", "oval")) == ("0", b"S..F")


def test_nothing_of_the_class_stays_on_flash(used):
    assert not is_clear(used)
    list(clear(used, ["volume"]))
    store = Store(used.slots.disk.cut())
    assert is_clear(store) and has_its_own(store) and not store.slots.odd


def test_after_a_power_cut_nothing_has_gone_or_the_job_is_finished(used):
    flash, cuts, before = used.slots.disk, [], players.everyone(used)
    flash.on_step = lambda: cuts.append(flash.cut())
    list(clear(used, ["volume"]))
    seen = set()
    for cut in cuts[:: len(cuts) // 25]:
        store = Store(cut)
        assert not damage.examine(store)[0]
        if interrupted := bool(store.get(CLEARING)):
            list(clear(store, ["volume"]))
        assert has_its_own(store) and (is_clear(store) or players.everyone(store) == before)
        seen.add((interrupted, is_clear(store)))
    assert {(False, False), (True, True)} <= seen


def test_a_badge_that_cannot_save_clears_nothing(used):
    used.slots.disk.fault = OSError(30, "read-only")
    with pytest.raises(Refused, match="read-only"):
        list(clear(used, []))
    assert used.get("name 1") == "Zoë"


def test_the_badge_says_what_will_go_and_only_select_agrees(world, tmp_path, used):
    (tmp_path / slots.FILE).write_bytes(used.slots.disk.read(0, slots.SIZE))
    player = Player(world.add(drive=tmp_path))
    store = player.badge.probe.app.store
    player.press("start")
    player.choose("Settings")
    player.choose("Clear")
    golden(player, "clear-question")
    player.press("a a start")
    assert player.sees(f"The work of {len(players.everyone(store))} players")
    player.press("select")
    assert player.sees("ready for a new class") and is_clear(store) and has_its_own(store)
    player.press("a")
    assert player.screen == "home" and not player.sees("Continue")


def test_the_badge_finishes_an_interrupted_clearing_when_it_starts(world, tmp_path, used):
    next(clear(used, ["volume"]))
    (tmp_path / slots.FILE).write_bytes(used.slots.disk.read(0, slots.SIZE))
    player = Player(world.add(drive=tmp_path))
    assert player.sees("ready for a new class") and is_clear(player.badge.probe.app.store)


def test_a_running_badge_that_a_computer_clears_brings_nothing_back(world, tmp_path, used):
    drive = tmp_path / "drive"
    drive.mkdir()
    (drive / slots.FILE).write_bytes(used.slots.disk.read(0, slots.SIZE))
    badge = Player(world.add(drive=drive)).badge
    badge.computer.plug()
    world.advance(3000)
    badge.probe.app.store.set("name 2", "Zoë B")  # not yet saved
    Turnover(drive, {}, True, []).apply(tmp_path / "backup")
    world.advance(3000)
    player = Player(badge)
    assert player.sees("Saves changed")
    player.press("select")
    world.advance(5000)
    store = badge.probe.app.store
    assert is_clear(store) and has_its_own(store) and not store.get("name 2")
