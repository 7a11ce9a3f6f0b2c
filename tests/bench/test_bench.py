"""The built firmware plays every script on the 32-bit VM, as the simulator did, within its heap."""

import json

import pytest

from pencil.core import catalog
from pencilbadge.bench import figures, report, scripts, tour
from pencilbadge.cli import main
from pencilbadge.machine import World
from pencilbadge.vm import playback

# The rows that miss the heap budget, and what each is held to instead: a little more than
# docs/figures.md gives, since any edit moves the gaps in the heap. Lower these; never raise them.
CEILINGS_KB = {
    "battleships largest": 118,
    "battleships largest, linked": 133,
    "salvo largest": 125,
    "salvo largest, linked": 138,
    "linedrawing largest, linked": 121,
    "racing largest": 136,
    "racing largest, linked": 144,
    "hangman largest, linked": 119,
    "boxing largest, linked": 119,
    "jotto largest, linked": 124,
    "tour lost cable": 119,
    "soak": 124,
}
SCRIPTS = [script for game in catalog.names() for script in scripts.scripts_of(game)]


def play(name, tape):
    run = playback.capped(tape, CEILINGS_KB.get(name, figures.CAP_KB) * playback.KB)
    figures.check_same_matches(tape, run)
    assert tape.depth <= figures.BUDGETS["depth"]
    return run


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: f"{script.game} {script}")
def test_a_whole_match(script):
    play(f"{script.game} {script}", scripts.record(script))


def test_the_tours_and_with_them_every_module():
    tapes = [scripts.record(scripts.Script(game)) for game in catalog.names()]
    for name in tour.TOURS:
        tapes.append(tour.record(name))
        play(f"tour {name}", tapes[-1])
    rows = [{"modules": tape.modules} for tape in tapes]
    assert figures.unexercised(rows) == []
    assert "games.battleships.bot" not in figures.unexercised(rows[:1])
    assert "games.salvo.bot" in figures.unexercised(rows[:1])


def test_fifty_matches_leave_nothing_behind():
    weights = play("soak", scripts.soak(figures.SOAK)).weights
    assert len(weights) == 50
    assert weights[-1] - weights[6] <= figures.BUDGETS["growth_kb"] * playback.KB


def test_ten_thousand_changes_of_text_leave_nothing_behind():
    with World(1) as world, scripts.recording(world, {}) as (player, recorder):
        recorder.stop_counting_calls()
        player.set_up("hangman")
        player.point("Errors")
        for count in range(10_001):
            recorder.weigh = count in (8, 10_000)
            player.badge.tap("right")
            world.advance(20)
    run = playback.capped(recorder.tape, figures.CAP_KB * playback.KB)
    assert not run.failure
    first, last = run.weights
    assert last - first < 512


@pytest.mark.parametrize("game", catalog.names())
def test_the_hard_bots_fuel(game):
    for script in scripts.scripts_of(game)[:2]:
        row = {"game": game, "options": str(script), **figures.measure_bots(script)}
        assert list(report.misses({"rows": [row]})) == []


def test_too_small_a_heap_is_found():
    tape = scripts.record(scripts.Script("linedrawing"))
    assert "MemoryError" in playback.capped(tape, 70 * playback.KB).failure


def test_the_command_exits_with_1_and_names_each_budget_that_is_passed(capsys, monkeypatch):
    command = ["bench", "hangman", "--only", "default", "--quick", "--jobs", "1"]
    assert main(command) == 0
    assert "estimates" in capsys.readouterr().out
    monkeypatch.setitem(figures.BUDGETS, "depth", 5)
    assert main([*command, "--json"]) == 1
    out, err = capsys.readouterr()
    (miss,) = json.loads(out)["missed"]
    assert err == miss + "\n"
    assert miss.startswith("hangman (default): depth is")
