"""The owner's track files, as people really save them."""

import pytest

from games.racing import rows, shelf
from pencilbadge.games.racing.check import report
from pencilbadge.games.racing.solver import as_rows
from pencilbadge.games.racing.trials import slalom
from pencilbadge.vm import host, thinking

ROWS = ["#SSS##", "#...##", "#.....", "#.....", "###...", "###FFF"]
TEXT = "\n".join(ROWS) + "\n"


def spaced(gap):
    return "\n".join(gap.join(row) for row in ROWS)


@pytest.fixture
def save(tmp_path):
    def write(data):
        path = tmp_path / "Big_Bend.TXT"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.mark.parametrize(
    "data",
    [
        TEXT.rstrip(),
        TEXT.lower(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r"),
        "\n\n" + TEXT.replace("\n", "  \n\n  "),
        TEXT.replace("\n", " " * 600 + "\n"),
        TEXT.replace("...", "\u2026"),
        TEXT.replace("...", "\u2026").encode("cp1252"),
        "; by Ann\n" + TEXT.replace("\n", " ; a row\n"),
        *(spaced(gap) for gap in " ,;\t"),
    ],
)
def test_any_usual_spelling_is_the_same_track(data, save):
    skipped = []
    assert as_rows(shelf.read(str(save(data)), skipped)) == ROWS
    assert not skipped


def test_the_report_tells_what_the_badge_will_make_of_a_file(save):
    assert report(save("# My best track\n" + TEXT + "Have fun!")) == (
        True,
        [
            "line 1: skipped, as it is not a row of the track",
            "line 8: skipped, as it is not a row of the track",
            'track "big bend": 6 columns by 6 rows, 2 wide, for up to 2 cars',
            "free steering: par 3",
            "tight steering: par 3",
        ],
    )


def test_the_report_warns_of_a_track_that_tight_steering_cannot_finish(save):
    usable, lines = report(save("S####\n.#...\n.#.#.\n...#.\n####F"))
    assert usable
    assert "cannot finish" not in lines[-2]
    assert "cannot finish" in lines[-1]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "line 1: there is no track"),
        ("cat\ndog\n", "line 1: there is no track"),
        ("\n" + TEXT.replace("#...##", "#.o.##"), "line 3: column 3 is not"),
        (TEXT.replace("#...##", "#...#"), "line 2: this row has 5 squares"),
        (TEXT.replace("#...##", "bend!!"), "line 2: column 1 is not"),
        (TEXT.replace("F", "."), "line 6: the bottom row has no finish"),
        (TEXT + "######", "line 7: the track goes on below its finish"),
        (TEXT.replace("#...##", "######"), "no road leads"),
        ("S" * 5000, "line 1: a track is at most 32 columns"),
        ("S\n" + ".\n" * 200 + "F", "line 129: a track is at most 128 rows"),
        (TEXT * 2000, "larger than 32 KB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a plain text file"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_is_named_with_its_line_and_reason(data, reason, save):
    usable, lines = report(save(data))
    assert not usable
    assert reason in lines[0]


def test_files_and_sketches_come_out_the_same_on_the_vm():
    code = (
        "from games.racing import shelf, sketch\n"
        "print(shelf.fetch(None, 'file Wide.txt'))\n"
        "road = sketch.Sketch.read('road 3 s9 e4')\n"
        "road.step(0)\nroad.back()\nroad.step(4)\nprint(road.write())"
    )
    with thinking.vm_drive(lambda name: "racing" in name or "/ui/" not in name) as drive:
        (drive / "tracks").mkdir()
        (drive / "tracks/Wide.txt").write_text(slalom().replace("/", "\r\n"), "utf-16")
        said = host.run(thinking.PRELUDE + code, drive, 64 * 1024).output.splitlines()
    assert said == ["wide = packed " + rows.pack(rows.read_rows(slalom())), "road 3 s9 e4 s1"]
