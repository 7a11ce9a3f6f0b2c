"""`install --all`, `--words` and `--tracks`."""

import sys

import pytest

from pencilbadge.cli import main
from pencilbadge.commands import install
from pencilbadge.release import build

BOOT_OUT = "Adafruit CircuitPython {} on 2025-09-07; a board\nBoard ID:pybadge\n"
TRACK = "#SS#\n#..#\n#..#\n#FF#\n"


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Three badges, of which the second is too old, and a teacher's files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(install.MOUNTS, sys.platform, [str(tmp_path / "media/*")])
    monkeypatch.setattr(build, "drive_files", lambda: {"code.py": b"the firmware"})
    files = {
        f"media/{i}/boot_out.txt": BOOT_OUT.format(v) for i, v in enumerate(["9.2", "8.0", "10.1"])
    }
    files |= {"lists/week 1.txt": "Spellings\ncat\ndog", "lists/week 2.csv": "Word,Clue\ncow,moo"}
    files |= {"lists/._week 1.txt": "\0", "lists/plan.docx": "PK\0", "bend.txt": TRACK}
    build.write({name: text.encode() for name, text in files.items()}, tmp_path)
    return tmp_path


def own_files(drive):
    return sorted(path.relative_to(drive).as_posix() for path in drive.glob("[wt]*/*"))


def test_one_bad_badge_does_not_stop_the_rest(room, capsys):
    assert main(["install", "--all", "--words", "lists", "--tracks", "bend.txt"]) == 1
    out, err = capsys.readouterr()
    assert "CircuitPython 8.0" in err
    assert "2 of 3 badges are ready" in out
    assert 'line 1: "Spellings" looks like a title' in out
    wanted = ["tracks/bend.txt", "words/week 1.txt", "words/week 2.csv"]
    assert [own_files(room / f"media/{i}") for i in range(3)] == [wanted, [], wanted]


def test_a_useless_file_stops_everything_before_a_badge_is_touched(room, capsys):
    (room / "lists/week 3.txt").write_text("12\n")
    assert main(["install", "--all", "--words", "lists"]) == 1
    assert "week 3.txt: it has no word" in capsys.readouterr().err
    assert not list(room.glob("media/*/code.py"))


def test_a_list_of_the_same_name_is_put_aside_and_later_installs_keep_the_new_one(room):
    drive = room / "media/0"
    build.write({"words/Week 1.TXT": b"mine"}, drive)
    for more in (["--words", "lists"], ["--words", "lists"], []):
        assert main(["install", str(drive), *more]) == 0
    assert own_files(drive) == ["words/week 1.txt", "words/week 2.csv"]
    assert [path.read_text() for path in drive.glob("before*/words/*")] == ["mine"]


def test_a_badge_that_would_have_too_many_lists_is_refused(room, capsys):
    build.write({f"words/{n}.txt": b"cat" for n in range(199)}, room / "media/0")
    assert main(["install", "media/0", "--words", "lists"]) == 1
    assert "more than 200 files" in capsys.readouterr().err
