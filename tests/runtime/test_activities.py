"""A resident base, and one activity at a time."""

import pytest

from pencil.core import catalog
from pencilbadge.playing.player import Player


@pytest.mark.parametrize("game", catalog.names())
def test_code_is_unloaded_only_between_activities(world, game):
    seen = {}

    def watch(player):
        app, loaded = player.badge.probe.app, set(player.badge.modules)
        assert loaded >= seen.get(id(app.place), (None, set()))[1]
        seen[id(app.place)] = app.place, loaded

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
