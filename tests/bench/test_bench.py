"""The bench without CircuitPython: its scripts, its counts, its budgets, and the heap on the VM."""

import json
import re
from collections import Counter

import pytest

from pencil.core import catalog
from pencilbadge.bench import budgets, figures, report, scripts
from pencilbadge.bench.replay import Timed
from pencilbadge.bench.rows import Method, entries
from pencilbadge.bench.session import CURSOR, OPENING, REST, SCREEN, THOUGHT, Shown, Step
from pencilbadge.cli import main
from pencilbadge.vm import playback
from pencilbadge.vm.tape import Recorder

OUT_OF_MEMORY = "on the VM: the firmware left the tape, as it does when it runs out of memory"
# The presses that cost too much, as docs/figures.md explains. Mend one, and strike it off.
MISSED = {
    "battleships (default): screen_pixels on note",
    "battleships (default, linked): screen_pixels on note",
    "battleships (largest): screen_pixels on note",
    "battleships (largest, linked): screen_pixels on note",
    "racing (default): cursor_pixels on play",
    "racing (default, linked): cursor_pixels on play",
    "racing (largest): cursor_pixels on setup",
    "racing (largest, linked): cursor_pixels on setup",
    "salvo (default): screen_pixels on note",
    "salvo (default, linked): screen_pixels on note",
    "salvo (largest): cursor_pixels on setup",
    "salvo (largest): screen_pixels on note",
    "salvo (largest, linked): cursor_pixels on setup",
    "salvo (largest, linked): screen_pixels on note",
    "soak (50 matches): screen_pixels on pause",
    "tour (challenges): screen_pixels on play",
    "tour (menus): screen_pixels on handover",
    "tour (own files): cursor_pixels on setup",
    "tour (own files): cursor_imports on garage",
    "tour (own files): screen_pixels on play",
    "tour (own words): screen_pixels on lists",
    "tour (menus): cursor_pixels on entries",
    "racing (largest): cursor_imports on setup",
    "racing (largest, linked): cursor_imports on setup",
    "tour (full folders): cursor_collections on setup",
    "tour (full folders): cursor_pixels on lists",
    "tour (full folders): screen_pixels on lists",
    "tour (linked games): open_imports on result",
    "tour (linked games): screen_pixels on note",
    "tour (linked list): screen_pixels on setup",
    # The coach has no room for its exact search, so it estimates. The tape cannot follow that.
    f"racing (largest, linked): {OUT_OF_MEMORY}",
}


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
        ("pause", "a", THOUGHT),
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


def timed(kind, still, key="a", thoughts=0, silence=0, awake=100, **more):
    step = Step(0, key, "play", "play", kind, thoughts, [Shown(b"", ())], 0, 0, Counter(), [])
    return Timed(step, True, still and 10, still, silence, awake, 300, **more)


def test_times_are_held_to_the_budget_of_their_kind():
    row = figures.of_replay(
        [
            *(timed(CURSOR, ms, "up") for ms in (10, None, 14, 51)),
            timed(SCREEN, 150, free=29 * 1024, profile=Counter(gc_mark_subtree=600, other=9)),
            timed(THOUGHT, 2400, thoughts=3, silence=2001),
            timed("", None, REST),
        ]
    )
    assert (row["cursor_median_ms"], row["screens"]) == (14, 7)
    assert list(budgets.missed_by({"game": "x", "options": "default", **row})) == [
        "x (default): cursor_worst_ms is 51, over 50, at step 3, up on play",
        "x (default): move_median_ms is 800.0, over 250",
        "x (default): move_worst_ms is 2001, over 2000, at step 5, a on play",
        "x (default): collecting_percent is 16.7, over 10",
        "x (default): idle_awake_percent is 25.0, over 20",
        "x (default): free_kb is 29.0, under 30, at step 4, a on play",
    ]
    larger = " ".join(budgets.missed_by({"game": "x", "options": "largest", **row}))
    assert "free_kb" not in larger and "median" not in larger


def test_every_press_can_be_listed():
    press = figures.press(timed(SCREEN, 123, free=2048, profile=Counter(gc_alloc=60)))
    _, line = report.presses([press])
    assert " ".join(line.split()) == "0 1 a play play screen 10 123 100 0 - 2 gc_alloc 10"


@pytest.mark.slow
def test_every_script_keeps_to_the_budgets_and_between_them_they_run_every_module():
    rows = [entry.measure(Method()) for entry in entries()]
    found = {"rows": rows, "drive_kb": figures.drive_kb(), "unexercised": figures.unexercised(rows)}
    missed = {
        re.sub(r" is .*, at step \d+, \w+| of badge \d", "", m) for m in budgets.missed(found)
    }
    assert missed == MISSED
    assert "games.salvo.bot" in figures.unexercised(rows[:1])


@pytest.mark.slow
def test_ten_thousand_changes_of_a_labels_text_leave_nothing_behind(world):
    badge, changes = world.add(), []
    recorder = Recorder(badge)
    tape = recorder.start({})

    def count_changes(name, module):
        if name == "adafruit_display_text.label":
            change = module.Label._set_text
            module.Label._set_text = lambda *given: changes.append(1) or change(*given)

    def round_trip():
        for key in ("a", "b"):
            badge.press(key)

    badge.on_import.append(count_changes)
    badge.settle()
    for key in ("start", "up"):  # to the row of the settings
        badge.press(key)
    for goal in (100, 10_100):
        while len(changes) < goal:
            before = len(changes)
            round_trip()
            assert len(changes) > before
        recorder.weigh(goal)
    run = playback.play(tape)
    assert not run.failure
    first, last = run.free
    assert first - last < 512


@pytest.mark.slow
def test_too_small_a_heap_is_found():
    (tape,) = scripts.record(scripts.Script("linedrawing")).tapes
    assert not playback.play(tape).failure
    assert "memory" in playback.play(tape, 80 * playback.KB).failure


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
