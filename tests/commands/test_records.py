"""Records, `replay` and `autoplay`."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.core import catalog
from pencil.core.match import Match
from pencilbadge.cli import main
from pencilbadge.files import records

ROOT = Path(__file__).parents[2]
EXAMPLES = {name: ROOT / "examples" / f"{name}.txt" for name in catalog.names()}
LINES = "game: linedrawing\n1 A1-B2\n"


@pytest.fixture
def replay(tmp_path, capsys):
    """Replays a record's bytes. Returns its JSON, or the one line of complaint after `FILE: `."""

    def replay(data):
        path = tmp_path / "record.txt"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        status = main(["replay", str(path), "--json"])
        out, err = capsys.readouterr()
        if status == 0:
            return json.loads(out)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert err.startswith(f"{path}: ")
        return err.removeprefix(f"{path}: ")

    return replay


@pytest.mark.parametrize("name", catalog.names())
def test_an_example_gives_the_answers_and_the_result_in_its_comments(name, replay, capsys):
    text = EXAMPLES[name].read_text()
    moves = re.findall(r"^(\d) [^;\n]*(?:; (.*))?$", text, re.MULTILINE)
    report = replay(text)
    assert [(str(entry["seat"]), entry["answer"]) for entry in report["log"]] == moves
    assert (report["game"], report["over"], report["to_move"]) == (name, True, [])
    assert main(["replay", str(EXAMPLES[name])]) == 0
    assert capsys.readouterr().out.endswith(f"{name}: {text.splitlines()[-1][2:]}\n")


def test_the_example_in_the_docs_prints_what_they_say(replay):
    record, printed = re.findall(
        r"```\w*\n(.*?)```", (ROOT / "docs/formats/records.md").read_text(), re.S
    )
    assert replay(record) == json.loads(printed)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.upper().encode(),
        lambda text: text.lower().replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r").encode("utf-16"),
        lambda text: text.replace(" ", " \t\u00a0").replace("\n", "\n  ").encode(),
        lambda text: ("; caf\u00e9\n" + text.replace("-", "\u2013")).encode("cp1252"),
    ],
)
@pytest.mark.parametrize("name", catalog.names())
def test_how_a_record_is_typed_or_saved_changes_nothing(name, save, replay):
    text = EXAMPLES[name].read_text()
    assert replay(save(text)) == replay(text)


def test_a_game_may_be_called_by_its_title(replay):
    assert replay("Game: Motor Racing")["game"] == "racing"


def test_secrets_come_in_any_order_and_are_awaited_together(replay):
    head = "game: battleships\nfleet: 1 submarine\n"
    assert replay(head)["to_move"] == [1, 2]
    assert replay(head + "2 fleet A1\n")["to_move"] == [1]
    report = replay(head + "2 fleet A1\n1 fleet B2\n1 B2\n")
    assert [entry["seat"] for entry in report["log"]] == [2, 1, 1]
    assert (report["over"], report["winners"], report["to_move"]) == (False, [], [2])


def test_a_seat_may_resign_out_of_turn(replay):
    assert replay(LINES + "1 resign\n")["winners"] == [2]


@pytest.mark.parametrize(
    ("data", "line", "reason"),
    [
        ("", 1, "does not name its game"),
        ("; note\ngame:\n", 2, "does not name its game"),
        ("game: chess\n", 1, "no game called chess"),
        ("game: boxing\n\ncolour: red\n", 3, "no option called colour"),
        ("game: boxing\nlead: never\nrounds: 3\n", 2, "lead must be starter or alternate"),
        ("game: battleships\nfleet: 5 carrier\nsea: 5x5\n", 3, "does not fit a 5x5 sea"),
        ("game: jotto\ngame: jotto\n", 2, "already given on line 1"),
        ("game: jotto\nplayers: 3\n", 2, "for 2 players"),
        ("game: jotto\nplayers: two\n", 2, "must be a number"),
        ("game: jotto\nseed: -1\n", 2, "whole number"),
        ("game: jotto\nnames: Ada\n", 2, "give 2 names"),
        (LINES + "size: 5\n", 3, "must come before the moves"),
        (LINES + "B2-B3\n", 3, "a seat and its move"),
        (LINES + "1 B2-B3\n", 3, "seat 2's turn"),
        (LINES + "3 B2-B3\n", 3, "no seat 3"),
        (LINES + "2\n", 3, "move is missing"),
        (LINES + "2 B2-B9\n", 3, "B9"),
        (LINES + "2 " + "B" * 9999, 3, "too long"),
        (LINES + "2 resign\n1 B2-B3\n", 4, "already over"),
        ("game: hangman\n2 E\n", 2, "seat 1 has no word yet"),
        ("game: hangman\n2 word CAT\n", 2, "seat 2 has no word"),
        ("game: hangman\n1 word CAT\n1 word DOG\n", 3, "already has a word"),
        (b"\x89PNG\r\n\x1a\n\0\0", 2, "binary"),
        pytest.param(LINES + ";" * records.LARGEST_FILE, 1, "over 1 MB", id="large"),
    ],
)
def test_a_bad_record_gets_one_line_with_its_place_and_cause(data, line, reason, replay):
    complaint = replay(data)
    assert complaint.startswith(f"line {line}: ")
    assert reason in complaint and len(complaint) < 140


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.txt")]) == 1
    assert capsys.readouterr().err.startswith(f"{tmp_path / 'none.txt'}: ")


@settings(max_examples=400)
@given(st.sampled_from(catalog.names()), st.data())
def test_a_damaged_record_is_read_or_refused(name, data):
    text = re.sub(r" *;.*", "", EXAMPLES[name].read_text())
    at = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.text("019AaSsZ-:/#,. \n\u00b2\u00e9", max_size=4))
    text = text[:at] + junk + text[at + data.draw(st.integers(0, 6)) :]
    try:
        record = records.parse(text)
    except records.BadRecord as error:
        assert re.fullmatch(r"line \d+: \S.*", str(error))
    else:
        assert records.parse(records.write(record)).match.transcript == record.match.transcript


@pytest.mark.parametrize(
    ("names", "read"), [(["Easy bot"], ["Easy bot"]), (["A,B;C", "D\n1 S1"], ["A B C", "D 1 S1"])]
)
def test_no_name_breaks_a_record(names, read):
    match = Match(catalog.rules("racing"), len(names), {})
    assert records.parse(records.write(records.Record("racing", match, None, names))).names == read


def autoplay(folder, texts, *options, out="out"):
    for name, text in texts.items():
        (folder / name).write_text(text)
    files = [str(folder / name) for name in texts]
    status = main(["autoplay", *files, "--out", str(folder / out), *options])
    return status, {path.name: path.read_text() for path in (folder / out).glob("*.txt")}


def test_autoplay_finishes_every_game_and_keeps_what_was_played(tmp_path):
    begun = {
        name + ".txt": "\n".join(path.read_text().splitlines()[:-4])
        for name, path in EXAMPLES.items()
    }
    status, played = autoplay(tmp_path, begun, "--level", "easy", "--seed", "1")
    assert (status, played.keys()) == (0, begun.keys())
    for name, text in played.items():
        before, match = records.parse(begun[name]).match, records.parse(text).match
        assert match.over and not before.over
        assert match.transcript[:].startswith(before.transcript[:])


def test_autoplay_seeds(tmp_path):
    bare = "game: battleships\n"
    texts = {"a.txt": bare, "b.txt": bare, "own.txt": bare + "seed: 5\n"}
    first, again, other = (
        autoplay(tmp_path, texts, "--seed", seed, out=f"out{i}")[1] for i, seed in enumerate("112")
    )
    assert first == again
    moves = {
        records.parse(text).match.transcript[:].decode()
        for text in [*first.values(), other["a.txt"]]
    }
    assert len(moves) == 4
    assert first["own.txt"] == other["own.txt"]
    # The seed that was drawn is written down, and gives that match again.
    header = first["a.txt"].partition("\n\n")[0]
    assert autoplay(tmp_path, {"a.txt": header})[1]["a.txt"] == first["a.txt"]


def test_autoplay_gives_each_seat_its_level(tmp_path):
    texts = {f"{i}.txt": "game: battleships\n" for i in range(3)}
    for levels, winner in (("hard,easy", 1), ("Easy, Hard", 2)):
        _, played = autoplay(tmp_path, texts, "--level", levels, "--seed", "1")
        assert {records.parse(text).match.game.winners for text in played.values()} == {(winner,)}


def test_autoplay_reports_bad_records_and_plays_the_rest(tmp_path, capsys):
    texts = {"bad.txt": LINES + "9\n", "three.txt": "game: salvo\nplayers: 3\n", "good.txt": LINES}
    status, played = autoplay(tmp_path, texts, "--level", "easy,easy")
    assert (status, list(played)) == (1, ["good.txt"])
    bad, three = capsys.readouterr().err.splitlines()
    assert "bad.txt: line 3: " in bad and "2 levels were given for 3 seats" in three


def test_autoplay_overwrites_neither_its_input_nor_its_own_results(tmp_path, capsys):
    assert autoplay(tmp_path, {"a.txt": LINES}, out=".") == (1, {"a.txt": LINES})
    assert "another folder" in capsys.readouterr().err
    (tmp_path / "more").mkdir()
    status, played = autoplay(tmp_path, {"a.txt": LINES, "more/a.txt": "game: jotto\n"})
    assert status == 1 and "linedrawing" in played["a.txt"]


def test_an_unknown_level_is_bad_usage(tmp_path):
    with pytest.raises(SystemExit, match="2"):
        autoplay(tmp_path, {"a.txt": LINES}, "--level", "fiendish")


GIVEN_UP = "game: linedrawing\n1 A1-B2\n2 B2-B3\n1 resign\n"


@pytest.mark.parametrize(
    "text",
    [
        "Rainy day\n=========\n# ours\ngame: linedrawing\n1. A1-B2\n2: B2-B3\n1) resigns\n",
        "Class 4: the final\ngame: linedrawing # yes\n1.A1-B2 # bold\n2 B2-B3\n1 Resigns.\n",
        "12 May\ndate: 12 May\nevent: fair\nplace: tent #2\n"
        + GIVEN_UP
        + "note: rain\nnote: tea\n",
    ],
)
def test_a_record_as_people_write_one(text):
    record = records.parse(text)
    assert record.log == records.parse(GIVEN_UP).log
    assert record.match.game.winners == (2,)
    again = records.parse(records.write(record))
    assert again.remarks == record.remarks != []


@pytest.mark.parametrize("form", ["{} {}", "{} ({})", "{} -> {}", "{}, {}", "{} - {}"])
@pytest.mark.parametrize("game", catalog.names())
def test_written_answers_are_checked(game, form):
    record = records.read(ROOT / f"examples/{game}.txt")
    head = records.write(record).partition("\n\n")[0]
    secret = record.match.game.SECRET or "none"

    def written(last=None):
        answers = [entry.answer for entry in record.log]
        answers[-1] = last or answers[-1]
        lines = [
            f"{entry.seat} "
            + (
                form.format(entry.move, answer)
                if answer and not entry.move.startswith(secret)
                else entry.move
            )
            for entry, answer in zip(record.log, answers, strict=True)
        ]
        return "\n".join([head, *lines])

    assert records.parse(written()).log == record.log
    with pytest.raises(records.BadRecord, match=r"line \d+: the answer to .*, not splash"):
        records.parse(written("splash"))


def test_a_misspelt_first_header_is_no_title():
    with pytest.raises(records.BadRecord, match="line 1: this game has no option called szie"):
        records.parse("szie: 5\n" + GIVEN_UP)
