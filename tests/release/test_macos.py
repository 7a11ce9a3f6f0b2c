"""Installing from a Mac, which leaves a hidden 4 KB twin of each file and folder that it writes."""

import errno
import functools
import io
import itertools
import os
import runpy
import shutil
import sys
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from firmwares import on_each_firmware
from pencil.store import slots
from pencilbadge.chip import fat
from pencilbadge.chip.board import Board
from pencilbadge.chip.cpu import Fault
from pencilbadge.chip.firmware import load
from pencilbadge.cli import main
from pencilbadge.portable import installing
from pencilbadge.release import build, install, unpacker

TWIN = bytes(4096)
ROOM = 2034 * fat.CLUSTER  # for files and folders, on a PyBadge
BOOT_OUT = {"boot_out.txt": b"Adafruit CircuitPython 10.2.1 on\r\nBoard ID:pybadge\r\n"}
OWNERS = {
    slots.FILE: b"PBSV".ljust(slots.SIZE, b"\1"),
    "words/pets.txt": b"otter",
    "games/pong/rules.py": b"mine",
    "lib/neopixel.mpy": b"a library",
}
OLD = {"code.py": b"old", "boot.py": b"old", "games/chess/rules.mpy": b"1", "lib/a/b.mpy": b"2"}
NEW = {"code.py": b"new", "boot.py": b"new", "games/chess.mpy": bytes(range(250)) * 99, "e": b""}

release = functools.cache(build.drive_files)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def with_twins(files):
    paths = {path for name in files for path in (Path(name), *Path(name).parents[:-1])}
    return files | {path.with_name(f"._{path.name}").as_posix(): TWIN for path in paths}


def installed(files):
    return files | {installing.MANIFEST: installing.manifest(files)}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def free_room(drive):
    """Negative if a PyBadge's drive could not hold the folder."""
    sizes = [
        os.path.getsize(os.path.join(folder, name))
        for folder, _, names in os.walk(drive)
        for name in names
    ]
    sizes += [96 * len(folders + names) for _, folders, names in os.walk(drive)][1:]
    return ROOM - sum(installing.room_for(size, fat.CLUSTER) for size in sizes)


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """A folder that tells of its room as a PyBadge's drive would."""

    def statvfs(path):
        status = (fat.CLUSTER, fat.CLUSTER, 0, 0, free_room(tmp_path) // fat.CLUSTER)
        return os.statvfs_result(status + (0,) * 5)

    monkeypatch.setattr(os, "statvfs", statvfs)
    monkeypatch.chdir(tmp_path)
    build.write(BOOT_OUT, tmp_path)
    return tmp_path


@pytest.fixture
def mac(drive, monkeypatch):
    """Whatever `install` makes on the drive gets a twin, and a move takes the twin along."""
    write, move = install._write, install.Folder.move

    def twin(path):
        return path.with_name(f"._{path.name}")

    def write_with_twins(path, data):
        new = [folder for folder in path.parents if not folder.exists()]
        write(path, data)
        for each in (path, *new):
            twin(each).write_bytes(TWIN)

    def move_with_twin(folder, name, to):
        move(folder, name, to)
        if twin(drive / name).exists():
            twin(drive / name).replace(twin(drive / to))

    monkeypatch.setattr(install, "_write", write_with_twins)
    monkeypatch.setattr(install.Folder, "move", move_with_twin)
    monkeypatch.setattr(build, "drive_files", release)


def reset(drive):
    """Run the drive's boot.py. Returns whether it restarted the badge."""
    board = SimpleNamespace(remount=mock.Mock(), reset=mock.Mock())
    with mock.patch.dict(sys.modules, storage=board, microcontroller=board), mock.patch("os.sync"):
        try:
            runpy.run_path(str(drive / "boot.py"), run_name="__main__")
        finally:
            assert board.remount.call_args == mock.call("/", True)
    return board.reset.called


def copy_in_finder(files, drive):
    build.write(with_twins(unzipped(install.zipped(files))), drive)


def test_install_leaves_no_twin(drive, mac):
    assert main(["install", str(drive)]) == 0
    assert contents(drive).items() >= release().items()
    assert list(drive.rglob("._*")) == []


def test_install_mends_a_drive_that_twins_have_filled(drive, mac, capsys):
    build.write(with_twins(installed(release())), drive)
    assert free_room(drive) < slots.SIZE
    assert main(["install", str(drive)]) == 0
    assert "hidden files that macOS had left" in capsys.readouterr().out
    assert (drive / slots.FILE).exists()
    assert list(drive.rglob("._*")) == []


@pytest.mark.parametrize("upgrade", [False, True], ids=["a new badge", "over a release with saves"])
def test_the_zip_fits_with_its_twins_and_the_badge_unpacks_it(drive, upgrade):
    before = installed(release()) | OWNERS if upgrade else {}
    build.write(before, drive)
    copy_in_finder(release(), drive)
    assert fat.pack(contents(drive))  # which refuses more than the drive holds
    assert reset(drive)
    after = contents(drive)
    assert after.items() >= (before | installed(release())).items()
    assert unpacker.PACK not in after
    assert fat.pack(after | OWNERS)
    assert not install.plan(release(), drive).writes


def test_unpacking_removes_an_older_release_and_keeps_the_owners_settings(drive):
    build.write(with_twins(installed(OLD)) | {"games/chess/.DS_Store": b""} | OWNERS, drive)
    settings = '\ufeffNAME = "Ada"\r\nCIRCUITPY_PYSTACK_SIZE = 8192 # deep\r\n[wifi]\r\nA = 1\r\n'
    (drive / "settings.toml").write_bytes(settings.encode())
    copy_in_finder(NEW, drive)
    assert reset(drive)
    after = {name: data for name, data in contents(drive).items() if "._" not in name}
    assert tomllib.loads(after.pop("settings.toml").decode()) == tomllib.loads(settings[1:])
    assert after == BOOT_OUT | OWNERS | installed(NEW)
    assert not (drive / "games/chess").exists()


@pytest.mark.parametrize("fault", ["missing", "cut short", "changed", "no room"])
def test_a_pack_that_cannot_be_unpacked_changes_nothing_and_says_why(drive, fault, capsys):
    build.write(installed(OLD), drive)
    copy_in_finder(NEW, drive)
    pack = drive / unpacker.PACK
    whole = pack.read_bytes()
    if fault == "missing":
        pack.unlink()
    elif fault == "no room":
        (drive / "film.mp4").write_bytes(bytes(free_room(drive) - 20_000))
    else:
        pack.write_bytes(whole[:-1] if fault == "cut short" else whole[:50] + b"?" + whole[51:])
    before = contents(drive)
    assert not reset(drive)
    runpy.run_path(str(drive / "code.py"))
    assert ("Free " if fault == "no room" else "Copy pencilbadge.pack") in capsys.readouterr().out
    assert contents(drive) | {"code.py": b""} == before | {"code.py": b""}


def test_unpacking_that_is_cut_short_anywhere_is_finished_at_the_next_reset(drive):
    for step in itertools.count():
        for path in drive.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        build.write(installed(OLD), drive)
        copy_in_finder(NEW, drive)
        steps = itertools.count(-step)

        def cut(name, mode="r", steps=steps):
            file = io.open(name, mode)  # noqa: SIM115, UP020
            if "w" in mode and next(steps) == 0:
                file.close()
                raise OSError(errno.EIO, "the write failed")
            return file

        with mock.patch("builtins.open", cut):
            if reset(drive):
                break
        assert "Press reset to try again" in (drive / "code.py").read_text()
        assert reset(drive)
        assert contents(drive).items() >= installed(NEW).items()
        assert not (drive / "lib/a").exists()
    assert step > len(NEW)


def test_install_clears_away_a_zip_that_was_never_unpacked(drive, monkeypatch):
    copy_in_finder(OLD, drive)
    monkeypatch.setattr(build, "drive_files", lambda: NEW)
    assert main(["install", str(drive)]) == 0
    assert contents(drive).items() >= NEW.items()
    assert list(drive.rglob(f"*{unpacker.PACK}")) == []


def test_build_writes_the_zip(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "drive_files", lambda: NEW)
    assert main(["build", "--zip", str(tmp_path / "new/drive.zip")]) == 0
    assert (tmp_path / "new/drive.zip").read_bytes() == install.zipped(NEW)


@pytest.mark.slow
@on_each_firmware
def test_circuitpython_itself_unpacks_it(firmware):
    copied = with_twins(unzipped(install.zipped(release())))
    chip = Board(load(firmware), fat.pack(installed(OLD) | OWNERS | copied))
    with pytest.raises(Fault, match="reset itself"):
        chip.run(200_000)
    after = fat.unpack(chip.flash.image)
    assert after.items() >= (installed(release()) | OWNERS).items()
    assert after["settings.toml"] == installing.merge_settings(b"")
    assert not after.keys() & {unpacker.PACK, "games/chess/rules.mpy"}
