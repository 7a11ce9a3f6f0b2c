"""`install` for a class: its lists, tracks and roster, and making way for the next."""

import io
import sys

import pytest

from pencil.store import Store, players, slots
from pencilbadge.cli import main
from pencilbadge.commands import install
from pencilbadge.release import build
from pencilbadge.saves.flash import Flash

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


def test_a_new_roster_is_checked_and_takes_the_place_of_the_old(room, capsys):
    drive = room / "media/0"
    build.write({"Roster.csv": b"Old"}, drive)
    build.write({"4B.csv": b"Ada\nAda"}, room)
    assert main(["install", str(drive), "--roster", "4B.csv"]) == 1
    assert "line 2: there are two pupils called Ada" in capsys.readouterr().err
    build.write({"4B.csv": b"Ada\nBo"}, room)
    for _ in range(2):
        assert main(["install", str(drive), "--roster", "4B.csv"]) == 0
    assert "roster of 2: Ada, Bo" in capsys.readouterr().out
    assert [path.name for path in drive.glob("[Rr]oster*")] == ["roster.txt"]
    assert [path.read_text() for path in drive.glob("before*/*")] == ["Old"]


@pytest.fixture
def last_term(room):
    """What the first badge holds. The third has a spoilt save file."""
    store = Store(Flash())
    store.put_blob("club", "stars Zelda", b"hangman 3")
    store.set("volume", "0")
    store.flush()
    files = {slots.FILE: store.slots.disk.read(0, slots.SIZE), "roster.txt": b"Zelda"}
    files |= {"words/old.txt": b"emu", "words/week 1.txt": b"owl", "tracks/mine.txt": b"S.F"}
    build.write(files, room / "media/0")
    build.write({slots.FILE: b"Zelda"}, room / "media/2")
    return files


TURNOVER = ["install", "--all", "--clear", "--replace", "--words", "lists", "--backup", "kept"]


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_nothing_goes_without_a_yes(room, last_term, capsys, monkeypatch, answer):
    before = contents(room)
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    assert main(TURNOVER) == 1
    assert (
        "matches: Zelda\n  roster.txt, words/old.txt, words/week 1.txt\n" in capsys.readouterr().out
    )
    assert contents(room) == before


def test_a_set_is_cleared_and_its_lists_replaced_after_a_backup(room, last_term, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    assert main(TURNOVER) == 1  # the second badge is too old
    (backup,) = room.glob("kept/*")
    del last_term["tracks/mine.txt"]
    assert contents(backup / "badge 1") == last_term
    assert contents(backup / "badge 3") == {slots.FILE: b"Zelda"}
    assert own_files(room / "media/0") == [
        "tracks/mine.txt",
        "words/week 1.txt",
        "words/week 2.csv",
    ]
    assert not any(b"Zelda" in data for data in contents(room / "media").values())
    store = Store(Flash(content=(room / "media/0" / slots.FILE).read_bytes()))
    assert (players.everyone(store), store.get("volume")) == ([], "0")


def test_replacing_the_lists_keeps_the_pupils_work(room, last_term):
    more = ["--replace", "--words", "lists", "--backup", "kept", "--yes"]
    assert main(["install", "media/0", *more]) == main(["install", "media/0", *more]) == 0
    kept = contents(room / "media/0")
    assert (kept[slots.FILE], kept["roster.txt"]) == (last_term[slots.FILE], b"Zelda")
    assert sorted(contents(room / "kept").values()) == [b"emu", b"owl"]


@pytest.mark.parametrize("place", ["bend.txt", "media/0/kept"])
def test_nothing_goes_if_the_backup_cannot_be_made(room, last_term, place):
    assert main(["install", "media/0", "--clear", "--yes", "--backup", place]) == 1
    assert last_term.items() <= contents(room / "media/0").items()
