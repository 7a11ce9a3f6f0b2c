"""The bench's scripts, on CircuitPython itself."""

import dataclasses

import pytest

import measured
from firmwares import on_each_firmware
from pencilbadge.bench import figures, scripts
from pencilbadge.bench.rows import Settings, entries, fresh_entries
from pencilbadge.chip.firmware import load


@pytest.mark.slow
@on_each_firmware
@pytest.mark.parametrize("entry", entries() + fresh_entries(), ids=str)
def test_every_screen_is_the_simulators_and_no_figure_is_worse_than_was_measured(entry, firmware):
    row = entry.measure(Settings(firmware))
    assert row["screens"]
    assert list(measured.regressions(row, measured.file_name(load(firmware).version))) == []


@on_each_firmware
def test_another_screen_is_noticed(firmware, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with scripts.session(1) as played:
        played.players[0].press("down down")
    steps = played.recording.steps
    steps[2] = dataclasses.replace(steps[2], key="up")
    row = figures.on_chip(played.recording, firmware)
    (picture,) = tmp_path.glob("*.png")
    assert f"after step 2, up on home ({picture})" in row["failure"]
    assert row["screens"] == 2
