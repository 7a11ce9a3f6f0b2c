"""Every board: its model against CircuitPython's stubs, and the firmware on its model."""

import re
from importlib.metadata import distribution

import pytest

from flows import golden, matches_a_fresh_drawing
from pencilbadge import FIRMWARE
from pencilbadge.machine import BOARDS, BUTTONS
from pencilbadge.playing.player import Player
from pencilbadge.portable import installing

every_board = pytest.mark.parametrize("board", BOARDS)
DRIVERS = {
    "pybadge": "dac neopixels",
    "pygamer": "dac neopixels stick",
    "pimoroni_picosystem": "buzzer lamp",
    "ugame22": "absent long_press i2s",
    "deshipu_ugame_s3": "absent long_press i2s",
    "seeeduino_wio_terminal": "absent backlight buzzer",
}


def test_each_part_of_the_project_knows_the_same_boards():
    described = {path.stem for path in (FIRMWARE / "lib/pencil/badge/boards").iterdir()}
    assert described == BOARDS.keys() == installing.BOARDS.keys() - {"edgebadge"}


@every_board
def test_the_model_has_the_pins_and_modules_of_circuitpythons_own_stub(world, board):
    path = distribution("circuitpython-stubs").locate_file(
        f"board_definitions/{board}/__init__.pyi"
    )
    stub, model = path.read_text(), BOARDS[board]
    silicon = dict(re.findall(r"(\w+): microcontroller.Pin  # (\w+)", stub))
    assert silicon.keys() == model.names.keys()
    pairs = {(silicon[name], first) for name, first in model.names.items()}
    assert len(pairs) == len(set(silicon.values())) == len(set(model.names.values()))
    # The stubs give every SAMD the SAMD21's.
    assert f"NVM size: {model.chip.nvm}\n" in stub or "SAMD" in model.chip.platform
    included = set(re.search("Included modules: (.*)", stub)[1].split(", "))
    natives = Player(world.add(board)).badge.natives.keys()
    assert natives - included <= {"__future__", "gc", "micropython"}


@every_board
def test_only_its_own_drivers_are_loaded_and_the_reader_is_let_go(world, board):
    badge, loaded = world.add(board), set()
    Player(badge)  # at its first start, boot.py loads more to make the save file
    badge.reset()
    badge.on_import.append(lambda name, _: loaded.add(name))
    Player(badge)
    own = {name.split(".")[2] for name in loaded if name.startswith("pencil.badge.")}
    assert own - {"buttons", "disk", "hardware", "usb"} == {"wiring", *DRIVERS[board].split()}
    assert "pencil.badge.wiring" not in badge.modules


@every_board
def test_the_self_test_finds_every_button_and_part(world, board):
    player, model = Player(world.add(board)), BOARDS[board]
    player.press("start")
    player.choose("Settings")
    rows = player.scene.menu.names
    assert ("Lights" in rows, "Brightness" in rows) == (bool(model.lights), model.dimmable)
    player.turn("Animation", "slow")
    assert player.badge.probe.app.pace == 3
    player.choose("Self-test")
    tones = [tone.hertz for tone in player.badge.tones[-3:]]
    assert tones == pytest.approx([523, 659, 784], rel=0.01)
    assert all(tone.end <= world.now for tone in player.badge.tones)
    lit = [tuple(map(bool, flash[0])) for flash in player.badge.flashes]
    assert ({(1, 0, 0), (0, 1, 0), (0, 0, 1)} <= set(lit)) == bool(model.lights)
    assert player.sees("join TX to RX" if "TX" in model.names else "no pins")
    volts = re.search(r"(\d+) mV", " ".join(player.text))
    assert abs(int(volts[1]) - 3960) < 10 if model.cell[0] else player.sees("no gauge")
    for count, name in enumerate(BUTTONS, 1):
        player.press(name)
        assert player.scene._pressed == [n < count for n in range(8)]


@every_board
def test_a_match_is_played_and_saved(world, board):
    player = Player(world.add(board))
    player.start("linedrawing")
    player.take_turn()
    assert matches_a_fresh_drawing(player) and not player.badge.stale
    world.advance(3000)
    player.badge.reset()
    player.badge.settle()
    player.choose("Continue")
    player.finish()


@pytest.mark.parametrize(
    ("board", "bar"),
    [
        ("pimoroni_picosystem", "(PAD) Choose  (A) Play  (Y) More"),
        ("ugame22", "(PAD) Choose  (O) Play  (HOLD Z) More"),
        ("seeeduino_wio_terminal", "(PAD) Choose  (O) Play  (3) More"),
    ],
)
def test_the_bar_names_its_buttons_and_the_picture_is_fitted(world, board, bar):
    player = Player(world.add(board))
    assert player.text[-1] == bar
    golden(player, "board-" + board)


def test_at_twice_the_size_nothing_of_a_scene_is_lost(world):
    small, large = (Player(world.add(board)) for board in ("pybadge", "ugame22"))
    for player in (small, large):
        player.press("a")
    doubled = small.badge.frame().crop((0, 12, 160, 117)).resize((320, 210), 0)
    assert large.badge.frame().crop((0, 20, 320, 230)) == doubled


@pytest.mark.parametrize(("ms", "screen"), [(400, "home"), (500, "more"), (3000, "more")])
@pytest.mark.parametrize("away", [False, True])
def test_the_seventh_button_counts_once_by_how_long_it_was_held(world, ms, screen, away):
    player = Player(world.add("ugame22"))
    player.badge.stall(4000 * away)
    player.badge.hold("select")
    world.advance(ms)
    player.badge.release("select")
    world.advance(5000)
    assert player.screen == screen


@every_board
def test_the_second_usb_port_is_asked_for_only_where_there_is_room(world, board):
    badge = Player(world.add(board)).badge
    assert badge.running and badge.usb_data == (board != "deshipu_ugame_s3")


def test_a_board_with_no_port_says_so(world):
    player = Player(world.add("deshipu_ugame_s3"))
    player.choose("Link")
    assert player.sees("No link")
    player.press("a")
    world.advance(20_000)
    assert player.screen == "home" and not player.badge.probe.app.cable


@pytest.mark.parametrize(
    ("boards", "usb"),
    [(("seeeduino_wio_terminal", "pimoroni_picosystem"), False), (("ugame22", "pybadge"), True)],
)
def test_different_boards_link(world, boards, usb):
    players = [Player(world.add(board)) for board in boards]
    world.ring(usb)
    for player in players:
        player.choose("Link")
    assert world.advance(5000, lambda: all(player.sees("Linked!") for player in players))
