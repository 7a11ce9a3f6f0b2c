"""`pencilbadge run`."""

import json
import sys

import pytest
from PIL import Image

from firmwares import on_each_firmware
from pencilbadge.cli import main

INTO_A_MATCH = "a start start start a"  # past the lesson and the set-up, to a fleet laid by lot


@pytest.fixture
def run(capsys):
    def command(*arguments):
        assert main(["run", "--json", *map(str, arguments)]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out)

    return command


def test_without_keys_it_shows_the_home_menu(run):
    shown = run()
    assert shown["screen"] == "home"
    assert "Battleships" in shown["text"]


def test_the_gif_ends_on_the_screenshot(run, tmp_path):
    png, gif = tmp_path / "new/last.png", tmp_path / "all.gif"
    run("--keys", "down, DOWN a", "--screenshot", png, "--gif", gif)
    with Image.open(png) as last, Image.open(gif) as film:
        assert last.size == (160, 128)
        assert film.n_frames >= 4
        film.seek(film.n_frames - 1)
        assert film.convert("RGB").tobytes() == last.tobytes()


def test_the_seed_decides_and_the_board_does_not(run, tmp_path):
    def picture(*arguments):
        run("--keys", "down up " + INTO_A_MATCH, "--screenshot", tmp_path / "f.png", *arguments)
        return (tmp_path / "f.png").read_bytes()

    assert picture("--seed", 5) == picture("--seed", 5, "--board", "pygamer") != picture()


def test_only_a_drive_keeps_the_match(run, tmp_path):
    for arguments, kept in (([], False), (["--drive", tmp_path / "drive"], True)):
        run("--keys", INTO_A_MATCH, *arguments)
        assert ("Continue" in run(*arguments)["text"]) == kept


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--keys", "a jump"], "no button 'jump'"),
        (["--drive", sys.executable], "is a file"),
        (["--screenshot", "."], "is a folder"),
    ],
)
def test_bad_input_gets_one_line(arguments, reason, capsys):
    assert main(["run", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line


@on_each_firmware
def test_the_chip_plays_the_same_and_its_save_opens_anywhere(firmware, run, tmp_path):
    arguments = "--keys", INTO_A_MATCH, "--seed", 3, "--screenshot", tmp_path / "f.png"
    simulated, picture = run(*arguments), (tmp_path / "f.png").read_bytes()
    drive, gif = tmp_path / "drive", tmp_path / "f.gif"
    found = run(*arguments, "--firmware", firmware, "--drive", drive, "--gif", gif)
    presses = found.pop("presses")
    assert (found, (tmp_path / "f.png").read_bytes()) == (simulated, picture)
    assert [press["key"] for press in presses[1:]] == INTO_A_MATCH.split()
    assert all(0 < press["first_ms"] <= press["still_ms"] for press in presses)
    assert all(bool(press["free_kb"]) == (firmware.suffix == ".elf") for press in presses)
    with Image.open(gif) as film:
        assert film.n_frames > len(presses)
    assert "Continue" in run("--drive", drive)["text"]
    assert "Continue" in run("--drive", drive, "--firmware", firmware)["text"]
