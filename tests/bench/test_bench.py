"""The bench without CircuitPython: its scripts, its counts, its budgets, and the built firmware."""

import dataclasses
import json
from collections import Counter

import pytest

import measured
from pencil.core import catalog
from pencilbadge.bench import budgets, figures, micropython_replay, report, scripts
from pencilbadge.bench.chip_replay import TimedStep
from pencilbadge.bench.rows import Settings, entries
from pencilbadge.bench.session import (
    COACHING,
    CURSOR,
    MOVE,
    OPENING,
    REST,
    SCREEN,
    ExpectedScreen,
    Step,
)
from pencilbadge.cli import main


@pytest.fixture(scope="module")
def steps():
    with scripts.session(1) as played:
        player = played.players[0]
        player.start("boxing", {"Minutes": "5"})
        player.take_turn()
        player.press("start down up a")
    return played.recording.steps


def test_presses_are_told_apart(steps):
    kinds = [(step.screen, step.key, step.kind) for step in steps]
    assert kinds[0][2] == "boot"
    assert {("home", "a", OPENING), ("setup", "start", OPENING)} < set(kinds)
    assert kinds[-4:] == [
        ("play", "start", SCREEN),
        ("pause", "down", CURSOR),
        ("pause", "up", CURSOR),
        ("pause", "a", MOVE),
    ]
    assert steps[-1].thoughts == 1


def test_what_costs_time_is_counted(steps):
    (start,) = (step.counts for step in steps if (step.screen, step.key) == ("setup", "start"))
    cursor = steps[-2].counts
    assert start["imports"] and start["collections"] and start["pixels"] >= 160 * 128
    assert cursor.keys() == {"pixels"} and cursor["pixels"] < 160 * 128 / 4


def test_a_screen_must_match_to_the_pixel_except_for_its_clock(steps):
    (shown,) = steps[-5].shown
    (clock,) = shown.ignored
    for place, same in (clock[:2], True), ((0, 127), False):
        picture = shown.picture()
        picture.putpixel(place, (1, 2, 3))
        assert shown.matches(picture) == same


def timed(
    kind, still, key="a", thoughts=0, longest_wait=0, awake=100, on="play", sweeps=(), **more
):
    step = Step(0, key, on, on, kind, thoughts, [ExpectedScreen(b"", ())], 0, 0, Counter(), [])
    return TimedStep(step, True, still and 10, still, longest_wait, awake, 300, [*sweeps], **more)


def test_times_are_held_to_the_budget_of_their_kind():
    row = figures.of_replay(
        [
            *(timed(CURSOR, ms, "up") for ms in (10, None, 14, 51)),
            timed(SCREEN, 130, free=27 * 1024, profile=Counter(gc_mark_subtree=600, other=9)),
            timed(MOVE, 2400, thoughts=3, longest_wait=2001),
            timed("", None, REST),
        ]
    )
    assert (row["cursor_median_ms"], row["screens"]) == (14, 7)
    assert list(budgets.missed_by({"game": "x", "options": "default", **row})) == [
        "x (default): cursor_worst_ms is 51, over 50, at step 3, up on play",
        "x (default): move_median_ms is 800.0, over 250",
        "x (default): move_worst_ms is 2001, over 1500, at step 5, a on play",
        "x (default): collecting_percent is 16.7, over 12",
        "x (default): idle_awake_percent is 25.0, over 20",
        "x (default): free_kb is 27.0, under 28, at step 4, a on play",
    ]
    larger = " ".join(budgets.missed_by({"game": "x", "options": "largest, linked", **row}))
    assert "free_kb" not in larger and "median" not in larger


def test_a_hint_is_timed_from_when_its_menu_has_gone():
    hint = timed(MOVE, 400, thoughts=1, on="pause", sweeps=[150])
    assert figures.of_replay([hint])["move_median_ms"] == 250


def test_the_coachs_first_mark_is_the_second_drawing_of_its_report():
    row = figures.of_replay([timed(COACHING, 4000, on="result", sweeps=[200, 600, 900])])
    assert (row["first_mark_ms"], row["coach_ms"]) == (600, 4000)


def test_every_press_can_be_listed():
    press = figures.press(timed(SCREEN, 123, free=2048, profile=Counter(gc_alloc=60)))
    _, line = report.presses([press])
    assert " ".join(line.split()) == "0 1 a play play screen 10 123 100 0 - 2 gc_alloc 10"


@pytest.mark.slow
def test_no_row_is_worse_than_was_measured_and_between_them_they_run_every_module():
    rows = [entry.measure(Settings()) for entry in entries()]
    assert [fault for row in rows for fault in measured.regressions(row, "simulator")] == []
    assert figures.drive_kb() <= budgets.BUDGETS["drive_kb"]
    assert figures.unexercised(rows) == []
    assert "games.salvo.bot" in figures.unexercised(rows[:1])


def test_a_figure_may_be_better_or_a_little_worse_but_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(measured, "FOLDER", tmp_path)
    row = {"game": "x", "options": "y", "open_ms": 1000, "free_kb": 20, "failed_allocations": 0}
    measured.store({"firmware": "10.2.1", "rows": [row]})
    measured.store({"firmware": "10.2.1", "rows": [row | {"game": "other", "open_ms": 1}]})

    def faults(**changes):
        return list(measured.regressions(row | changes, "chip-10"))

    assert faults() == faults(open_ms=1040, free_kb=19.6) == faults(open_ms=1, free_kb=99) == []
    assert faults(open_ms=1100) == ["x y: open_ms is 1100, and was 1000"]
    assert faults(free_kb=19) == ["x y: free_kb is 19, and was 20"]
    for change in {"failed_allocations": 1}, {"failure": "!"}, {"game": "new"}, {"boot_ms": 1}:
        assert len(faults(**change)) == 1


@pytest.mark.slow
def test_changing_menus_again_and_again_leaves_nothing_behind():
    with scripts.session(1) as played:
        player = played.players[0]
        for trips in (2, 2, 200):
            player.press("start up" + " a b" * trips + " b")
            player.start("boxing")
            player.press("start")
            player.choose("Save and quit")
    replayed = micropython_replay.replay(played.recording)
    steps = played.recording.steps
    free = [size for n, size in replayed if isinstance(size, int) and steps[n].leads_to == "pause"]
    assert len(free) == 3 and free[1] - free[2] < 512


def test_micropython_notices_another_screen_and_too_small_a_heap(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with scripts.session(1) as played:
        played.players[0].start("boxing")
    recording = played.recording
    assert "failure" not in figures.on_micropython(recording)
    monkeypatch.setattr(micropython_replay, "HEAP", 80 * 1024)
    assert "MemoryError" in figures.on_micropython(recording)["failure"]
    recording.steps[1] = dataclasses.replace(recording.steps[1], key="select")
    assert "not the simulator's after step 1" in figures.on_micropython(recording)["failure"]


@pytest.mark.slow
def test_a_long_match_is_sampled_at_both_ends():
    script = scripts.Script(catalog.names()[0])
    whole, sampled = (scripts.record(script, whole=each).steps for each in (True, False))
    assert len(sampled) < len(whole)
    for part in slice(40), slice(-12, None):
        assert [step.shown for step in sampled[part]] == [step.shown for step in whole[part]]


@pytest.mark.slow
def test_the_command_exits_with_1_and_names_each_budget_that_is_missed(capsys, monkeypatch):
    monkeypatch.setitem(budgets.BUDGETS, "depth", 5)
    assert main(["bench", "--only", "tour menus", "--jobs", "1", "--json"]) == 1
    out, err = capsys.readouterr()
    assert err.splitlines() == json.loads(out)["missed"]
    assert "tour (menus): depth is" in err
