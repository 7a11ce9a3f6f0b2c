"""Running out of memory has one answer: keep everything, reload, and go on in the same place."""

import errno
import itertools

import pytest

from flows import golden
from pencil.store import people, results
from pencil.store.keys import ASIDE, HISTORY
from pencilbadge.machine import World
from pencilbadge.playing.player import Player, Stuck
from tiers import sampled

# What is watched, besides every import.
WATCHED = {
    "pencil.core.match": ("Match", "say"),
    "pencil.core.rng": ("Rng", "below"),
    "pencil.store": ("Store", "set"),
    "pencil.store.slots": ("Slots", "take"),
    "pencil.ui.screen": ("Screen", "clear"),
}


class Shortage:
    """Raises MemoryError in the firmware, at each watched call for which `due()` is true."""

    def __init__(self, badge, can_save=True):
        self.due, self.raised, self._can_save = lambda: False, 0, can_save
        self.importing = ""
        badge.on_import.append(self._imported)

    def after(self, calls):
        counter = itertools.count()
        self.due = lambda: next(counter) == calls

    def _call(self):
        if self.due():
            self.raised += 1
            raise MemoryError

    def _imported(self, name, module):
        if name == "pencil.badge.disk" and not self._can_save:
            module.Disk.write = self._drive_full
        if name in WATCHED:
            owner, method = getattr(module, WATCHED[name][0]), WATCHED[name][1]
            real = getattr(owner, method)
            setattr(owner, method, lambda *given: self._call() or real(*given))
        self.importing = name
        try:
            self._call()
        finally:
            self.importing = ""

    @staticmethod
    def _drive_full(*given):
        raise OSError(errno.ENOSPC, "")


def sit_down(world, can_save=True):
    badge = world.add()
    shortage = Shortage(badge, can_save)
    return Player(badge), shortage


def read_notes(player):
    while player.screen == "note":
        player.press("a")


def play_out(player):
    """A hint that was being shown is not kept, so it may have to be asked for again."""
    for _ in range(200):
        read_notes(player)
        if player.screen in ("result", "history"):
            return
        assert player.screen == "play"
        if player.scene.sheet.active:
            app, version = player.badge.probe.app, player.table.version
            player.press("start a")
            while player.badge.probe.app is app and player.table.version == version:
                player.press("a")
                assert player.badge.now < 600_000
        else:
            player.press("a")
    raise Stuck(player.text)


def outcome(game, can_save, disturb):
    """All that is stored of one match against hard, and how often memory ran out in it."""
    with World(seed=1) as world:
        player, shortage = sit_down(world, can_save)
        player.start(game, {"Seat 2": "hard bot"})
        disturb(player, shortage)
        play_out(player)
        shortage.due = lambda: False
        world.advance(2000)
        store = player.badge.probe.app.store
        (serial,) = store.serials(HISTORY)
        parts = people.matches.read(store, serial)[1]
        line = people.record(store, "Player 1", game).line()
        stored = parts[2][:], results.tally(store, game), line, store.unfinished()
        assert store.serials(ASIDE) == []
        return stored, shortage.raised


@pytest.mark.parametrize("can_save", [True, False])
@pytest.mark.parametrize("calls", sampled(range(10, 58, 4), 2))
def test_running_out_in_a_match_changes_nothing(can_save, calls):
    calm = outcome("linedrawing", can_save, lambda *_: None)[0]
    assert outcome("linedrawing", can_save, lambda _, shortage: shortage.after(calls)) == (
        calm,
        1,
    )


@pytest.mark.parametrize("calls", sampled([12, *range(12), *range(13, 18)]))
def test_running_out_as_a_match_ends_counts_it_once(calls):
    def disturb(player, shortage):
        counter, match = itertools.count(), player.table.match
        shortage.due = lambda: match.over and next(counter) == calls

    calm = outcome("linedrawing", True, lambda *_: None)[0]
    assert outcome("linedrawing", True, disturb) == (calm, 1)


@pytest.mark.parametrize(
    ("way", "key", "screen"),
    [("up up", "a", "entries"), ("", "a", "lesson"), ("a start", "b", "home")],
)
def test_the_badge_goes_on_where_it_was_going(world, way, key, screen):
    player, shortage = sit_down(world)
    player.press(way)
    shortage.after(0)
    player.press(key)
    assert (shortage.raised, player.screen) == (1, screen)


def test_a_review_is_opened_again(world):
    player, shortage = sit_down(world)
    player.start("linedrawing")
    player.finish()
    player.point("Review")
    shortage.after(6)
    player.press("a")
    assert (shortage.raised, player.screen) == (1, "report")


def test_a_good_save_is_not_set_aside(world):
    player, shortage = sit_down(world)
    player.start("linedrawing")
    player.take_turn()
    player.press("start")
    player.choose("Save and quit")
    player.point("Continue")
    for calls in range(4, 8):
        shortage.after(calls)
        player.press("a")
        assert (shortage.raised, player.table.match.moves) == (calls - 3, 2)
        world.advance(2000)
        player.badge.reset()
        player.badge.settle()


def test_the_second_time_in_one_place_the_player_is_told(world):
    player, shortage = sit_down(world)
    player.start("linedrawing")
    player.take_turn()
    player.press("start")
    player.choose("Save and quit")
    shortage.due = lambda: shortage.importing == "games.linedrawing.bot"
    with pytest.raises(Stuck, match="MemoryError"):
        player.choose("Continue")
    assert shortage.raised == 2
    golden(player, "not-enough-memory")
    shortage.due = lambda: False
    player.press("a")
    player.choose("Continue")
    assert player.table.match.moves == 2


def test_with_no_room_even_to_deal_with_it_the_player_is_told_after_the_reload(world):
    player, shortage = sit_down(world)
    player.start("linedrawing")
    player.take_turn()
    player.may_crash, shortage.due = True, lambda: shortage.raised < 2
    player.press("start")
    assert player.sees("Not enough memory")
    player.press("a")
    player.choose("Continue")
    assert player.table.match.moves == 2
