"""The owner's board.txt."""

import pytest

from pencilbadge import FIRMWARE
from pencilbadge.machine import BOARDS
from pencilbadge.playing.player import Player

PICO = "pimoroni_picosystem"
WHOLE = (FIRMWARE / f"lib/pencil/badge/boards/{PICO}.txt").read_text()


@pytest.fixture
def start(world, monkeypatch):
    monkeypatch.setitem(BOARDS, "home_made", BOARDS[PICO])

    def start(text, board="home_made"):
        badge = world.add(board)
        if text is not None:
            data = text.encode() if isinstance(text, str) else text
            (badge.drive.folder / "board.txt").write_bytes(data)
        return Player(badge)

    return start


@pytest.mark.parametrize(
    "text",
    [
        WHOLE,
        WHOLE.lower().replace("\n", "\r\n").encode("utf-16"),
        "\ufeff" + WHOLE.upper().replace(" = ", ":\t").rstrip(),
        WHOLE.replace("= SW_", "=board.SW_").replace("TX RX", '"TX", "RX"  # ' + "long " * 80),
    ],
)
def test_it_describes_a_board_that_is_not_known(start, text):
    player = start(text)
    assert player.badge.probe.app.screen.charge == 80
    player.press("down start")
    assert player.screen == "more"
    assert not {"pencil.badge.board_file", "pencil.text.files"} & player.badge.modules.keys()


@pytest.mark.parametrize("board", BOARDS)
def test_each_boards_own_description_passes_as_an_owners(start, board):
    text = (FIRMWARE / f"lib/pencil/badge/boards/{board}.txt").read_text()
    assert start(text, board).screen == "home"


def test_it_is_laid_over_a_known_boards(start):
    player = start("scale = 1\nbattery = none\nserial = P1 P2\n", "deshipu_ugame_s3")
    assert player.badge.frame().getbbox() == (80, 56, 240, 184)
    assert player.badge.probe.app.screen.charge < 0
    player.choose("Link")
    assert player.screen == "meeting"


def test_buttons_can_be_swapped_and_the_sound_taken_away(start):
    player = start("a = 0 B\nb = 1 A\nstart = none\nselect = 3 S\nsound = none", "pybadge")
    assert player.sees("(B) Play  (HOLD S) More")
    player.press("b")
    assert player.screen == "lesson" and not player.badge.tones


@pytest.mark.parametrize(
    ("board", "line", "why"),
    [
        (PICO, "up = SW_UPP", "no pin called SW_UPP"),
        (PICO, "up = DISPLAY", "no pin called DISPLAY"),
        (PICO, "up = SW_DOWN", "SW_DOWN is used for down already"),
        (PICO, "serial = TX GP0", "GP0 is used for serial already"),
        (PICO, "up = LCD_CS", "LCD_CS in use"),
        (PICO, "upp = SW_UP", "upp is not a button"),
        (PICO, "up SW_UP", "then ="),
        (PICO, "up =", "then ="),
        (PICO, "up = none", "the button up is needed"),
        (PICO, "a = SW_A Fire", "one letter or digit"),
        (PICO, "a = SW_A é", "one letter or digit"),
        (PICO, "sound = AUDIO", "write sound = pwm PIN, or dac"),
        (PICO, "sound = dac AUDIO", "audioio"),
        (PICO, "serial = RX TX", "Invalid pins"),
        (PICO, "battery = LCD_VSYNC 2", "Invalid pin"),
        (PICO, "battery = BAT_SENSE 3,0", "from 1 to 10"),
        (PICO, "battery = BAT_SENSE nan", "from 1 to 10"),
        (PICO, "scale = 2", "from 1 to 1"),
        (PICO, "lights = neopixel LED_R 0", "from 1 to 64"),
        (PICO, "pressed = low", "on line 2 already"),
        (PICO, "x" * 300, "then ="),
        ("pybadge", "a = 0", "0 is used for b already"),
        ("pybadge", "a = D5", "from 0 to 31"),
        ("pybadge", "register = none", "needs a line for"),
        ("pygamer", "stick = none", "is needed"),
    ],
)
def test_a_mistake_is_told_with_its_line_on_the_screen_and_the_console(start, board, line, why):
    player = start(f"# mine\npressed = {'low' if board == PICO else 'high'}\n\n{line}\n", board)
    assert player.screen == "unwired" and player.text[0] == "board.txt, line 4"
    assert why.lower() in " ".join(player.text).lower()
    assert player.badge.console.startswith("board.txt, line 4: ")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (None, "needed, to describe this board"),
        ("", "button b is needed"),
        ("{\\rtf1 a = SW_A}", "rich text"),
        ("#\n" * 9000, "larger than 8 KB"),
    ],
)
def test_so_is_a_file_that_is_missing_or_no_description(start, text, why):
    player = start(text)
    assert player.text[0] == "board.txt" and player.sees(why)
