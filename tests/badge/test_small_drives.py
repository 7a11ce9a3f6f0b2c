"""Installing on each board, one of which has too little room for the whole release."""

import pytest

from firmwares import on_each_firmware
from pencil.core import codes
from pencil.core.table import Table
from pencil.store import slots
from pencilbadge.bench import figures
from pencilbadge.bench.session import Session
from pencilbadge.chip import drive, fat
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
    small = board == "ugame22"
    assert ("are left out" in capsys.readouterr().out) == small
    assert (tmp_path / "games/jotto").exists() != small
    assert (tmp_path / slots.FILE).exists()


def test_another_board_is_accepted_once_it_is_described(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "drive_files", lambda: {"code.py": b"code"})
    build.write(boot_out("home_made"), tmp_path)
    assert main(["install", str(tmp_path)]) == 1
    assert "describe it in board.txt" in capsys.readouterr().err
    build.write({"board.txt": b"a = D5"}, tmp_path)
    assert main(["install", str(tmp_path)]) == 0
    assert (tmp_path / "board.txt").read_bytes() == b"a = D5"


def test_a_picopad_is_refused_with_the_reason(tmp_path, capsys):
    build.write(boot_out("pajenicko_picopad"), tmp_path)
    assert main(["install", str(tmp_path)]) == 1
    assert "cannot hold the saves" in capsys.readouterr().err


def test_build_makes_what_fits_a_board_and_says_what_it_left_out(release, tmp_path, capsys):
    assert main(["build", "--board", "ugame22", "--out", str(tmp_path)]) == 0
    assert "left out: Hangman, Jotto, spelling practice." in capsys.readouterr().out
    assert (tmp_path / "games/racing").exists() and not (tmp_path / "games/hangman").exists()


def test_a_large_game_of_the_owners_costs_a_built_in_one(release):
    kept, remark = installing.suited("ugame22", release, {"games/own/art.bin": bytes(30_000)})
    assert "Boxing" in remark and not any(name.startswith("games/boxing") for name in kept)


@pytest.fixture
def cramped_sources(release, tmp_path):
    gone = {
        name.partition(".")[0]
        for name in release.keys() - installing.suited("ugame22", release)[0].keys()
    }
    sources = build.sources().items()
    kept = {n: path for n, path in sources if n.partition(".")[0] not in gone}
    kept = {
        n: path for n, path in kept.items() if not n.startswith(("games/hangman", "games/jotto"))
    }
    build.write({name: path.read_bytes() for name, path in kept.items()}, tmp_path)
    return tmp_path


@pytest.mark.slow
@on_each_firmware
def test_what_is_installed_on_a_small_drive_plays_and_saves_on_the_chip(
    release, cramped_sources, firmware, monkeypatch
):
    """A file takes up the room that the µGame 22 lacks, less what larger clusters waste here.

    That board's heap is larger than this chip's.
    """
    monkeypatch.setattr(drive, "_built", lambda: installing.suited("ugame22", release)[0])
    lacking = {"lacking.bin": bytes(fat.SIZE - installing.drive_size("ugame22") - 64 * 1024)}
    with World(1, cramped_sources) as world:
        world.add().drive.capacity *= 2
        played = Session(world, lacking, depth=False)
        (player,) = played.players
        for game in ("battleships", "salvo", "linedrawing", "racing", "boxing"):
            player.start(game)
            for _ in range(3):
                player.take_turn()
            player.press("start")
            player.choose("Save and quit")
            player.choose("Continue")
            player.press("start")
            player.choose("Give up")
            player.finish()
            player.press("b")
    row = figures.on_chip(played.recording, firmware)
    assert "failure" not in row and not row.get("failed_allocations"), row


@pytest.fixture
def cramped(cramped_sources):
    with World(1, cramped_sources) as world:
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
