"""The owner's track files, as people really save them."""

import pytest

from circuits import CIRCUITS
from games.racing.rules import Rules
from games.racing.track import library, packing
from pencilbadge import micropython
from pencilbadge.files.checking import note_lines
from pencilbadge.games.racing.check import as_rows, examine
from pencilbadge.games.racing.solver import fewest_moves
from pencilbadge.games.racing.trials import slalom

ROWS = ["#SSS##", "#...##", "#.....", "#.....", "###...", "###FFF"]
TEXT = "\n".join(ROWS) + "\n"


def spaced(gap):
    return "\n".join(gap.join(row) for row in ROWS)


@pytest.fixture
def save(tmp_path):
    def write(data, name="Big_Bend.TXT"):
        path = tmp_path / name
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
    assert as_rows(library.read(str(save(data)), skipped)) == ROWS
    assert not skipped


BEND = ["#SS###", "#..###", "#.....", "#.....", "####..", "####FF"]
STAIRS = ["SSS###", "#...##", "##...#", "###FFF"]
BLANKED = {
    "indented": lambda row: row.replace("#", " ").rstrip(),
    "padded": lambda row: row.replace("#", " "),
    "spaced": lambda row: " ".join(row).replace("#", " ").rstrip(),
    "commas": lambda row: ",".join(row).replace("#", ""),
    "short commas": lambda row: ",".join(row).replace("#", "").rstrip(","),
    "quoted": lambda row: ", ".join(f'"{square}"' for square in row).replace("#", ""),
    "semicolons": lambda row: ";".join(row).replace("#", ""),
    "tabs": lambda row: "\t".join(row).replace("#", ""),
    "no-break spaces": lambda row: row.replace("#", "\u00a0"),
}


@pytest.mark.parametrize("style", BLANKED)
@pytest.mark.parametrize(
    "track", [BEND, ["SS#FF", "..#..", "....."], ["#" * 62 + "FF", "S" + "." * 63]], ids=len
)
def test_blanks_stand_for_walls(track, style, save):
    found = examine(save("\n".join(map(BLANKED[style], track))))
    assert (found.facts["rows"], found.notes) == (track, [])


@pytest.mark.parametrize("style", BLANKED)
def test_a_file_that_the_first_release_closed_up_means_the_same_but_is_remarked_on(style, save):
    text = "\n".join(map(BLANKED[style], ["SSS#", "...#", "#...", "...#", "FFF#"]))
    found = examine(save(text))
    assert set(found.facts["rows"]) == {"SSS", "...", "FFF"}
    assert found.notes == [(3, "blanks are ignored here; if they are walls, type # there")]


@pytest.mark.parametrize(
    ("track", "name"), [(STAIRS, "a.csv"), (STAIRS, "a.TSV"), (STAIRS[::-1], "a.txt")]
)
def test_blanks_are_walls_in_any_file_that_the_first_release_could_not_load(track, name, save):
    found = examine(save("\n".join(map(BLANKED["commas"], track)), name))
    assert (found.facts["rows"], found.notes) == (track, [])


@pytest.mark.parametrize(
    ("text", "track", "line", "reason"),
    [
        ("#SS#\n#. #\n#FF#", "#SS#/#.##/#FF#", 2, "blanks are read as walls"),
        ("#,S,S\n#,.,\n#,F,F", "#SS/#.#/#FF", 2, "short rows"),
        ("SS\n..\n....\n...F", "SS##/..##/..../...F", 1, "short rows"),
        ("3,4\nSS\nFF", "SS/FF", 1, "the size is given as 3 by 4, not 2 rows of 2"),
    ],
)
def test_a_doubtful_reading_is_named(text, track, line, reason, save):
    found = examine(save(text))
    assert "/".join(found.facts["rows"]) == track
    assert [(number, reason in said) for number, said in found.notes] == [(line, True)]


@pytest.mark.parametrize("size", ["{},{}", "{} {}", "{1} x {0}", "{};{};;;"])
@pytest.mark.parametrize(("name", "cars"), [("L", 4), ("O", 4), ("R", 5)])
def test_the_usual_racetrack_files_load(name, cars, size, save):
    track = CIRCUITS[name]
    found = examine(save("\n".join([size.format(len(track), len(track[0])), *track])))
    assert not found.notes
    assert found.facts == {"rows": track, "cars": cars, "par": fewest_moves(track, False)}
    assert len(Rules(cars, {"track": "/".join(track)}).cars) == cars


def report(path):
    found = examine(path)
    return not found.fault, [found.fault] if found.fault else note_lines(found) + found.summary


def test_the_report_tells_what_the_badge_will_make_of_a_file(save):
    assert report(save("# My best track\n" + TEXT + "Have fun!")) == (
        True,
        [
            "line 1: skipped, as it is not a row of the track",
            "line 8: skipped, as it is not a row of the track",
            'track "big bend": 6 columns by 6 rows, 2 wide, for up to 2 cars',
            "free steering: par 3",
            "tight steering: par 3",
            "vector steering: par 3",
        ],
    )


def test_the_report_warns_of_a_track_that_tight_steering_cannot_finish(save):
    usable, lines = report(save("S####\n.#...\n.#.#.\n...#.\n####F"))
    assert usable
    assert "cannot finish" not in lines[-3]
    assert "cannot finish" in lines[-2]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "line 1: there is no track"),
        ("cat\ndog\n", "line 1: there is no track"),
        ("\n" + TEXT.replace("#...##", "#.o.##"), "line 3: column 3 is not"),
        (TEXT.replace("#...##", "#...#"), "line 2: this row has 5 squares"),
        (TEXT.replace("#...##", "bend!!"), "line 2: column 1 is not"),
        (TEXT.replace("F", "."), "line 6: the track has no finish"),
        (TEXT.replace("S", "."), "line 1: the track has no start"),
        (TEXT.replace("FFF", "FFF hurray, home"), "line 6: a row has only"),
        (TEXT + "\n" + TEXT, "line 8: a second track begins here"),
        (TEXT + "The other one\n" + TEXT, "line 7: column 1 is not"),
        ("SS\n..\n\t..\n\t...\nFF", "line 3: a tab may be any width"),
        ("#SS#\n#  #\n#FF#", "line 2: a blank is a wall"),
        ("S S\n. . .\n . . .\n  F F", "line 3: these squares are not straight below"),
        ("S,S\n.,..\n,F,F", "line 2: a cell holds more than one square"),
        (TEXT.replace("#...##", "######"), "no road leads"),
        ("S" * 5000, "line 1: a track is at most 64 columns"),
        ("S\n" + ".\n" * 200 + "F", "line 129: a track is at most 128 rows"),
        (TEXT * 2000, "larger than 64 KB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a plain text file"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_is_named_with_its_line_and_reason(data, reason, save):
    usable, lines = report(save(data))
    assert not usable
    assert reason in lines[0]


def test_files_and_drawn_roads_come_out_the_same_on_micropython(tmp_path):
    code = (
        "from games.racing.track import library\n"
        "from games.racing.track.drawn_road import Road\n"
        "print(library.fetch(None, 'file Wide.txt'))\n"
        "print(library.fetch(None, 'file Loop.csv'))\n"
        "road = Road.read('road 3 s9 e4')\n"
        "road.step(0)\nroad.back()\nroad.step(4)\nprint(road.write())"
    )
    (tmp_path / "Loop.csv").write_text("\n".join(map(BLANKED["commas"], CIRCUITS["O"])))
    loop = packing.pack(library.read(str(tmp_path / "Loop.csv"), []))
    tracks = {
        "tracks/Wide.txt": slalom().replace("/", "\r\n").encode("utf-16"),
        "tracks/Loop.csv": (tmp_path / "Loop.csv").read_bytes(),
    }
    said = micropython.run(code, micropython.source_files() | tracks).splitlines()
    assert said == [
        "wide = packed " + packing.pack(packing.read_rows(slalom())),
        "loop = packed " + loop,
        "road 3 s9 e4 s1",
    ]
