import lzma
import os
import sys
from pathlib import Path

import pytest

import saves
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.store import Store, matches, results, slots
from pencil.store.keys import HISTORY
from pencil.store.matches import read
from pencil.store.packing import pack
from pencilbadge.cli import main
from pencilbadge.files import records
from pencilbadge.saves.flash import Flash
from saves import advance, deal

FIXTURES = Path(__file__).parents[1] / "fixtures" / "saves"


def drive_of(flash, folder):
    folder.mkdir()
    (folder / slots.FILE).write_bytes(flash.read(0, slots.SIZE))
    return folder


def export(drive, out):
    return main(["export", str(drive), "--out", str(out)])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the call")
def test_the_computers_cached_copy_is_dropped_before_reading(tmp_path, monkeypatch):
    drive, fresh = drive_of(Flash(), tmp_path / "drive"), saves.lived_in().read(0, slots.SIZE)

    def drop(handle, offset, length, advice):
        assert (offset, length, advice) == (0, 0, os.POSIX_FADV_DONTNEED)
        (drive / slots.FILE).write_bytes(fresh)

    monkeypatch.setattr(os, "posix_fadvise", drop)
    assert export(drive, tmp_path / "out") == 0
    assert len(list((tmp_path / "out").iterdir())) == 11


def test_every_stored_match_becomes_a_record_that_replays(tmp_path):
    flash = Flash()
    store, tables = Store(flash), []
    for name in catalog.names():
        tables += [advance(deal(name)), advance(deal(name, seed=saves.LARGEST_SEED), 1)]
        store.finish(tables[-2])
        store.keep(tables[-1])
        store.flush()
    drive = drive_of(flash, tmp_path / "drive")
    before = (drive / slots.FILE).read_bytes()
    assert export(drive, tmp_path / "out") == 0
    found = [records.read(path) for path in (tmp_path / "out").iterdir()]
    assert sorted((r.game, r.seed, r.names, r.match.transcript) for r in found) == sorted(
        (t.name, t.seed, t.names, t.match.transcript) for t in tables
    )
    assert (drive / slots.FILE).read_bytes() == before


def test_a_crash_and_a_save_that_was_set_aside_come_out_raw(tmp_path, capsys):
    flash = Flash()
    store, parts = Store(flash), pack(advance(deal(), 4), {})
    store.put("battleships", [*parts[:2], parts[2][:] + b"Z99\n", *parts[3:]])
    with pytest.raises(Refused):
        store.resume("battleships")
    store.crashed("Traceback: boom")
    assert export(drive_of(flash, tmp_path / "drive"), tmp_path / "out") == 0
    aside, crash = sorted((tmp_path / "out").iterdir())
    assert aside.name.endswith("set-aside.log") and "Z99" in aside.read_text()
    assert crash.read_text() == "Traceback: boom"
    assert "cannot be replayed" in capsys.readouterr().out


def test_exporting_again_overwrites_nothing_that_differs(tmp_path):
    drive, out = drive_of(saves.lived_in(), tmp_path / "drive"), tmp_path / "out"
    export(drive, out)
    export(drive / slots.FILE, out)
    edited, *others = out.iterdir()
    assert len(others) == 10
    edited.write_text("my notes")
    export(drive, out)
    assert edited.read_text() == "my notes" and len(list(out.iterdir())) == 12


def test_bad_input_gets_one_line(tmp_path, capsys):
    (tmp_path / "junk").write_bytes(b"junk" * 9000)
    good = drive_of(saves.lived_in(), tmp_path / "good")
    newer = drive_of(saves.from_the_future(), tmp_path / "newer")
    for drive, out, cause in [
        (tmp_path / "missing", "out", "no such drive"),
        (tmp_path / "junk", "out", "not a Pencilbadge save"),
        (newer, "out", "newer Pencilbadge"),
        (good, "junk", "needs a folder"),
    ]:
        assert export(drive, tmp_path / out) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert cause in line
    assert export(tmp_path, tmp_path / "out") == 0
    assert "No matches" in capsys.readouterr().out


@pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("format-*.xz")), ids=lambda path: path.name
)
def test_saves_of_every_release_still_open(fixture, tmp_path):
    """A fixture is never remade. Beside it lie the records that it held, in the order of names."""
    flash = Flash(content=lzma.decompress(fixture.read_bytes()))
    assert export(drive_of(flash, tmp_path / "drive"), tmp_path / "out") == 0
    exported = [records.read(path) for path in sorted((tmp_path / "out").glob("*.txt"))]
    expected = fixture.with_name(fixture.name.replace(".sav.xz", ".txt")).read_text()
    assert [records.write(record) for record in exported] == [
        records.write(records.parse(text)) for text in expected.split("\n---\n")
    ]
    store = Store(flash)
    assert store.get("fixture") == 'tab\t, quote", é'
    assert store.blob("fixture", "all bytes") == bytes(range(256))
    assert sum(results.tally(store, "battleships")["easy"]) == 1
    assert results.bests(store, "racing")
    assert all(matches.unpack(*read(store, n)).match.over for n in store.serials(HISTORY))
    assert len(store.unfinished()) == 7
    for name in store.unfinished():
        table = store.resume(name)
        table.match.settle()
        assert advance(table).match.over


def test_half_a_file_gives_what_is_whole_and_says_that_it_is_half(tmp_path, capsys):
    whole = saves.lived_in(0).read(0, slots.SIZE)
    (tmp_path / slots.FILE).write_bytes(whole[: slots.SIZE // 2])
    assert export(tmp_path, tmp_path / "out") == 1
    assert capsys.readouterr().err.endswith("so matches may be missing\n")
    assert [records.read(path) for path in (tmp_path / "out").glob("*.txt")]
