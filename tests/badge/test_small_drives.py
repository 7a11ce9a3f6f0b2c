"""Installing on each board, two of which have too little room for the whole release."""

import pytest

from pencil.core import codes
from pencil.core.table import Table
from pencil.store import slots
from pencilbadge.cli import main
from pencilbadge.machine import World
from pencilbadge.playing.player import Player
from pencilbadge.portable import installing
from pencilbadge.release import build
from pencilbadge.web.guest import installer


def boot_out(board):
    return {"boot_out.txt": f"Adafruit CircuitPython 10.2.1 on\r\nBoard ID:{board}\r\n".encode()}


@pytest.fixture(scope="module")
def release():
    return build.drive_files()


@pytest.mark.parametrize("board", installing.BOARDS)
def test_what_is_installed_fits_the_drive(release, board, tmp_path, monkeypatch, capsys):
    installer.plan_install(
        installer.DriveCopy("CIRCUITPY", boot_out(board)), release
    )  # or it refuses
    monkeypatch.setattr(build, "drive_files", lambda: release)
    build.write(boot_out(board), tmp_path)
    assert main(["install", str(tmp_path)]) == 0
    small = board in ("ugame22", "pajenicko_picopad")
    assert ("are left out" in capsys.readouterr().out) == small
    assert (tmp_path / "games/jotto").exists() != small
    assert (tmp_path / slots.FILE).exists() == (board != "pajenicko_picopad")


def test_another_board_is_accepted_once_it_is_described(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "drive_files", lambda: {"code.py": b"code"})
    build.write(boot_out("home_made"), tmp_path)
    assert main(["install", str(tmp_path)]) == 1
    assert "describe it in board.txt" in capsys.readouterr().err
    build.write({"board.txt": b"a = D5"}, tmp_path)
    assert main(["install", str(tmp_path)]) == 0
    assert (tmp_path / "board.txt").read_bytes() == b"a = D5"


@pytest.fixture
def cramped(tmp_path):
    sources = {name: path.read_bytes() for name, path in build.sources().items()}
    build.write(installing.suited("ugame22", sources)[0], tmp_path)
    with World(1, tmp_path) as world:
        yield Player(world.add("ugame22"))


def test_the_games_that_are_left_out_are_not_offered(cramped):
    assert cramped.sees("Boxing") and not (cramped.sees("Hangman") or cramped.sees("Jotto"))
    cramped.choose("Challenges")
    assert cramped.sees("Boxing") and not cramped.sees("Hangman")
    cramped.press("b")
    cramped.choose("Practise")
    assert cramped.sees("No word games")
    cramped.press("a b start")
    cramped.choose("Scores")
    assert cramped.sees("1/5")


def test_match_codes_number_the_games_as_everywhere(cramped):
    there = cramped.badge.natives["builtins"].__import__("pencil.core.codes", None, None, ["read"])
    boxing, jotto = (
        codes.write(Table(name, ["person", "hard"], ["", ""], {}, 7))
        for name in ("boxing", "jotto")
    )
    assert there.read(boxing)[0] == "boxing"
    with pytest.raises(Exception, match="no game called jotto"):
        there.read(jotto)
