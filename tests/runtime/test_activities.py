"""A resident base, and one activity at a time."""

import pytest

from pencil.core import catalog
from pencilbadge.playing.player import Player


def labels(player):
    return {name for name in player.badge.modules if name.startswith("adafruit_")}


@pytest.mark.parametrize("game", catalog.names())
def test_code_is_unloaded_only_between_activities_and_labels_never_meet_a_match(world, game):
    seen = {}

    def watch(player):
        app, loaded = player.badge.probe.app, set(player.badge.modules)
        assert loaded >= seen.get(id(app.place), (None, set()))[1]
        seen[id(app.place)] = app.place, loaded
        assert bool(labels(player)) == ("pencil.menu.home" in app.place[0][2])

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
