"""A resident base, and one activity at a time."""

import pytest

from pencil.core import catalog
from pencilbadge.machine import system
from pencilbadge.playing.player import Player


def labels(player):
    return {name for name in player.badge.modules if name.startswith("adafruit_")}


@pytest.mark.parametrize("game", catalog.names())
def test_code_is_unloaded_only_between_activities_and_labels_never_meet_a_match(world, game):
    seen = {}

    def watch(player):
        app, loaded = player.badge.probe.app, set(player.badge.modules)
        assert loaded >= seen.get(app.entered, set())
        seen[app.entered] = loaded
        assert bool(labels(player)) == (app.activity.name == "menu")

    player = Player(world.add(), watch)
    at_home = set(player.badge.modules)
    player.start(game)
    for _ in range(3):
        player.take_turn()
    for row in ("How to play", "Settings"):
        player.press("start")
        player.choose(row)
        player.press("b")
    player.press("start")
    player.choose("Give up")
    player.finish()
    player.choose("Review")
    player.press("right start b")
    assert set(player.badge.modules) == at_home


def test_the_rows_of_every_menu_are_labels(player):
    def rows_are_labels():
        shown = [label.text for label in player.badge.display.root_group[2] if label.text.strip()]
        return shown == player.scene.menu.names

    assert rows_are_labels()
    player.set_up("racing")
    assert rows_are_labels()
    player.press("start start")
    player.choose("Give up")
    player.finish()
    player.press("b start")
    assert rows_are_labels()
    for row in ("Past matches", "Settings"):
        player.choose(row)
        assert rows_are_labels()
        player.press("b")


@pytest.mark.parametrize(("lost", "reloads"), [(8000, False), (10_000, True)])
def test_a_heap_that_names_have_worn_down_is_renewed_on_the_way_home(
    world, monkeypatch, lost, reloads
):
    monkeypatch.setattr(system, "HEAP", 70_000)
    player = Player(world.add())
    app = player.badge.probe.app
    player.start("linedrawing")
    player.take_turn()
    monkeypatch.setattr(system, "HEAP", 70_000 - lost)
    player.press("start")
    player.choose("Save and quit")
    world.advance(2000)
    assert (player.badge.probe.app is not app) == reloads
    player.choose("Continue")
    assert player.table.match.moves == 2


def test_a_heap_with_no_room_for_the_crash_screen_is_renewed_and_the_match_is_kept(world):
    player = Player(world.add())
    app = player.badge.probe.app
    player.start("linedrawing")
    player.take_turn()

    def starve(name, module):
        if name == "pencil.runtime.crash":
            raise MemoryError

    player.badge.on_import.append(starve)
    player.scene.sheet.press = lambda button: bytes(1 << 62)
    player.badge.press("left")
    world.advance(3000)
    assert player.badge.probe.app is not app
    player.choose("Continue")
    assert player.table.match.moves == 2
