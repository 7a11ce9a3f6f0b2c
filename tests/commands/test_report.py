"""`pencilbadge report`."""

import csv
import gzip
import json
import sys

import pytest

from classes import RECEIVE, run_of, saves_with
from pencil.store import slots
from pencilbadge.cli import main
from pencilbadge.commands import install
from pencilbadge.portable import hand_ins
from pencilbadge.release import build

ADA = ["week 1", "Ada", "15", "15", "14", "receive", "recieve", "1", "not yet"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def link(run):
    return "http://127.0.0.1/games/#" + hand_ins.write(run)


def report(tmp_path, files, *arguments, status=0):
    build.write(files, tmp_path)
    assert main(["report", *arguments, "--out", "out"]) == status
    with (tmp_path / "out/report.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def test_badges_backups_and_hand_ins_make_one_table(tmp_path, capsys):
    saves = saves_with(run_of("Bo", {}))
    index = json.dumps([["words/a.txt", 3], ["2/pencilbadge.sav", len(saves)]]).encode()
    part_way = run_of("Zoe", {"island": ["iland", "ilsand", "eyeland"]})
    part_way.passes, part_way.done, part_way.right = 0, 6, 5
    for _ in range(3):
        part_way.note("island")
    files = {
        "in/one/pencilbadge.sav": saves_with(run_of("Ada", RECEIVE)),
        "in/one/._pencilbadge.sav": b"\0\5\x16\7",
        "in/one/roster.txt": "Zoë\nAda\nBo\nCy".encode(),
        "in/one/words/week 1.txt": b"receive",
        "in/Bo.backup": gzip.compress(index + b"\ncat" + saves),
        "in/emails.txt": f"Dear Miss, <{link(part_way)}>. Bye".encode("utf-16"),
    }
    assert report(tmp_path, files, "in") == [
        ADA,
        ["week 1", "Bo", "15", "15", "15", "", "", "", ""],
        ["week 1", "Cy", "15", "0", "0", "", "", "", ""],
        ["week 1", "Zoë", "15", "6", "5", "island", "iland, eyeland", "3", "yes"],
    ]
    assert "2 finished, 1 part of the way, 1 not started" in capsys.readouterr().out
    assert "<td>Zoë</td><td>5 of 6 so far</td>" in (tmp_path / "out/report.html").read_text("utf-8")


def test_work_on_two_badges_adds_up_but_a_copy_or_an_earlier_hand_in_does_not(tmp_path):
    monday = run_of("Ada", RECEIVE)
    friday = run_of("Ada", {"receive": ["recieve", "reseive"]})
    elsewhere = run_of("Ada", {"receive": ["receve"]})
    files = {"a.sav": saves_with(friday), "copy.sav": saves_with(friday)}
    (row,) = report(tmp_path, files, *files, link(monday), link(elsewhere))
    assert row[5:8] == ["receive", "receve, recieve, reseive", "3"]


def test_badges_are_added_a_few_at_a_time_as_they_are_plugged_in(tmp_path, monkeypatch):
    monkeypatch.setitem(install.MOUNTS, sys.platform, [str(tmp_path / "media/*")])
    for name, more, expected in (("Ada", ["--add"], 1), ("Bo", ["--add"], 2), ("Cy", [], 1)):
        drive = {"boot_out.txt": b"", slots.FILE: saves_with(run_of(name, RECEIVE))}
        drive = {"media/CIRCUITPY/" + file: data for file, data in drive.items()}
        assert len(report(tmp_path, drive, *more)) == expected


def test_a_list_is_chosen_by_its_name(tmp_path, capsys):
    files = {"a.sav": saves_with(run_of("Ada", RECEIVE), run_of("Ada", {}, "Week_2.txt"))}
    assert [row[0] for row in report(tmp_path, files, "a.sav")] == ["week 2", "week 1"]
    for name in ("Week 1", "week 1.txt"):
        assert report(tmp_path, files, "a.sav", "--list", name) == [ADA]
    assert main(["report", "a.sav", "--list", "week 3", "--out", "out"]) == 1
    assert "choose from week 2, week 1" in capsys.readouterr().err


def test_what_a_pupil_wrote_stays_text(tmp_path):
    run = run_of("=1+1", {"<b>": ['-2;=3,"x'], "@word": [" +cmd\x1b"]}, "<i>.txt")
    rows = report(tmp_path, {}, link(run))
    assert [row[1] for row in rows] == ["'=1+1"] * 2
    assert [row[5:7] for row in rows] == [["<b>", "'-2,=3,\"x"], ["'@word", "'+cmd?"]]
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert "&lt;b&gt;" in page and "<b>" not in page and "<i>" not in page


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("b.sav", b"not saves", "b.sav: it is damaged, or is not"),
        ("b.backup", b"not a backup", "b.backup: this is not a Pencilbadge backup"),
        ("b.txt", link(run_of("Bo", RECEIVE))[:-9].encode(), "b.txt: hand-in 1 is cut short"),
        ("b.txt", b"receive", "b.txt: it has no hand-in"),
        ("b.txt", bytes(3 << 20), "b.txt: this is too large"),
        ("b/notes.txt", b"", "b: it has no pencilbadge.sav"),
    ],
    ids=range(6),
)
def test_a_bad_source_is_named_and_the_rest_are_reported(tmp_path, capsys, name, data, cause):
    files = {"a.sav": saves_with(run_of("Ada", RECEIVE)), name: data}
    assert report(tmp_path, files, "a.sav", name.split("/")[0], status=1) == [ADA]
    assert cause in capsys.readouterr().err and cause in (tmp_path / "out/report.html").read_text()


def test_no_work_at_all_leaves_an_earlier_report_alone(tmp_path, capsys):
    report(tmp_path, {}, link(run_of("Ada", RECEIVE)))
    assert report(tmp_path, {"new.sav": bytes(slots.SIZE)}, "new.sav", status=1) == [ADA]
    assert "no pupil has practised" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoe", "Zoë Adams"),
        ("Sam L", "Sam Lee"),
        ("Christopher Ro", "Christopher R"),
        ("Sam", "Sam"),
        ("Zoe B", "Zoe B"),
        ("Pupil 1", "Pupil 1"),
    ],
)
def test_a_typed_name_counts_as_the_one_pupil_whom_it_can_mean(tmp_path, typed, shown):
    names = "Zoë Adams\nSam Lee\nSam Cook\nChristopher Robinson\nPupil 1\nPupil 10"
    work = link(run_of(typed, RECEIVE))
    rows = report(tmp_path, {"4B.txt": names.encode()}, work, "--roster", "4B.txt")
    assert [row[1] for row in rows if row[5]] == [shown]
