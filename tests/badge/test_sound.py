"""Notes last as long as they are meant to, on every kind of speaker."""

import pytest

from pencilbadge.playing.player import Player, Stuck

BUZZER = "pimoroni_picosystem"
every_speaker = pytest.mark.parametrize("board", ["pybadge", BUZZER, "ugame22"])


@every_speaker
def test_no_note_is_drawn_out_by_loading_drawing_or_saving(world, board):
    player = Player(world.add(board))
    player.start("battleships")
    for _ in range(4):
        player.take_turn()
    app = player.badge.probe.app
    app.store.touch()
    world.advance(500)
    app.effects.cue("win")  # the save falls due while this plays
    world.advance(2000)
    assert len(player.badge.tones) > 20 and not app.store.queue
    assert player.badge.faults == []


@every_speaker
def test_each_note_has_its_pitch_and_length(world, board):
    badge = Player(world.add(board)).badge
    badge.probe.app.effects.play(0, "e1A4 2h9")
    world.advance(1000)
    assert [tone.hertz for tone in badge.tones] == pytest.approx([1760, 220, 2093], rel=0.01)
    assert [tone.end - tone.start for tone in badge.tones] == pytest.approx([25, 100, 225], abs=3)
    assert not badge.amplifier and (board != "pybadge" or badge.dac_levels == {0x8000})


def test_a_short_note_on_the_dac_ends_while_the_firmware_is_away(world, player):
    player.badge.probe.app.effects.cue("move")
    world.advance(100, lambda: player.badge.tones)
    (tone,) = player.badge.tones
    assert tone.end - tone.start == pytest.approx(25, abs=1)


def test_a_press_cuts_a_long_note_short_and_is_not_kept_waiting(world):
    player = Player(world.add(BUZZER))
    player.badge.probe.app.effects.play(0, "A9")
    world.advance(100, lambda: player.badge.tones)
    player.badge.tap("down")
    (tone,) = player.badge.tones
    assert tone.end - tone.start < 10 and player.scene.menu.row == 1


def _draw(app):
    app.screen.clear()
    app.screen.show()


@pytest.mark.parametrize("board", [BUZZER, "ugame22"])
@pytest.mark.parametrize(
    "work",
    [
        _draw,
        lambda app: app.store.check(),
        lambda app: app._enter.__globals__["memory"].collect(),
        lambda app: app._enter.__globals__["memory"].load("pencil.runtime.crash"),
    ],
    ids=["pixels", "erase", "collection", "import"],
)
def test_a_player_would_notice_slow_work_during_a_note(world, board, work):
    player = Player(world.add(board))
    app = player.badge.probe.app
    app.store.check()
    app.hardware.speaker.tone(440, 25)
    world.advance(25)
    player.check()
    work(app)
    app.hardware.speaker.hush()
    with pytest.raises(Stuck, match="a note of 25 ms sounds for"):
        player.check()
