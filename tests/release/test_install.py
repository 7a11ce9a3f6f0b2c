import ctypes
import errno
import hashlib
import itertools
import shutil
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from pencil.store import slots
from pencilbadge import InputError
from pencilbadge.cli import main
from pencilbadge.commands.install import find
from pencilbadge.portable import installing
from pencilbadge.release import build, install

OLD = {
    "boot.py": b"old boot",
    "code.py": b"old code",
    "games/chess/rules.mpy": b"dropped since",
    "lib/adafruit_display_text/label.mpy": b"label",
    "lib/pencil/core/match.mpy": b"old match",
}
NEW = {
    "boot.py": b"new boot",
    "code.py": b"new code",
    "games/salvo/rules.mpy": b"added since",
    "lib/adafruit_display_text/label.mpy": b"label",
    "lib/pencil/core/match.mpy": b"new match",
}
OWNERS = {
    "pencilbadge.sav": bytes(range(256)),
    "words/spelling.txt": b"necessary",
    "tracks/garden.txt": b"#S#",
    "games/pong.py": b"mine",
    "lib/neopixel.mpy": b"a library",
    "main.py": b"an older program",
}


def boot_out(board="pybadge", version="9.2.9"):
    first = f"Adafruit CircuitPython {version} on 2025-09-07; Adafruit Pybadge with samd51j19"
    return {"boot_out.txt": f"{first}\r\nBoard ID:{board}\r\nUID:0123\r\n".encode()}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def drive(tmp_path):
    build.write(boot_out() | OWNERS, tmp_path)
    return tmp_path


@pytest.fixture
def put(drive, monkeypatch):
    def run(release):
        monkeypatch.setattr(build, "drive_files", lambda: release)
        return main(["install", str(drive)])

    return run


@pytest.mark.parametrize("board", ["pybadge", "edgebadge", "pygamer"])
@pytest.mark.parametrize("version", ["9.0.0", "10.1.0-beta.1"])
def test_each_board_and_version_is_accepted(drive, put, board, version):
    build.write(boot_out(board, version), drive)
    assert put(NEW) == 0
    assert contents(drive).items() >= (NEW | OWNERS).items()


def test_the_real_firmware_leaves_nothing_of_the_first_release(drive, put, tmp_path_factory):
    names = (Path(__file__).parents[1] / "fixtures/release-1.txt").read_text().split()
    first = {name: f"{name} of the first release".encode() for name in names}
    listing = "".join(f"{hashlib.sha256(d).hexdigest()[:16]} {n}\n" for n, d in first.items())
    build.write(first | {"lib/pencil/manifest.txt": listing.encode()}, drive)
    files, fresh = build.drive_files(), tmp_path_factory.mktemp("fresh")
    install.apply(install.plan(files, fresh))
    assert put(files) == 0
    assert contents(drive) == contents(fresh) | OWNERS | boot_out()
    assert contents(drive).items() >= files.items()
    assert all(any(path.iterdir()) for path in drive.rglob("*") if path.is_dir())


@pytest.mark.parametrize("other", ["._rules.mpy", ".DS_Store", "notes.txt"])
def test_a_package_of_ours_may_become_a_module(drive, put, other):
    put(OLD)
    build.write({f"games/chess/{other}": b"not ours"}, drive)
    assert put(NEW | {"games/chess.mpy": b"all in one"}) == 0
    assert not (drive / "games/chess").exists()
    kept = [name for name in contents(drive) if name.startswith(installing.BACKUP)]
    assert kept == ["before-pencilbadge/games/chess/notes.txt"] * (other == "notes.txt")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (boot_out(version="8.2.10"), "runs CircuitPython 8.2.10"),
        (boot_out(version="11.0.0"), "runs CircuitPython 11.0.0"),
        (boot_out(board="pybadge_airlift"), "the board is pybadge_airlift"),
        ({"boot_out.txt": b"Adafruit CircuitPython 9.2.9 on"}, "names no board"),
        ({"boot_out.txt": b"\xff\x00"}, "names no CircuitPython version"),
        ({"INFO_UF2.TXT": b"UF2 Bootloader"}, "bootloader"),
        ({"holiday.jpg": b""}, "not a CircuitPython drive"),
        (boot_out() | {"settings.toml": "A = 1".encode("utf-16")}, "save it as UTF-8"),
    ],
)
def test_a_wrong_drive_is_refused_untouched(drive, put, capsys, files, reason):
    (drive / "boot_out.txt").unlink()
    build.write(files | {"code.py": b"mine"}, drive)
    before = contents(drive)
    assert put(NEW) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line
    assert contents(drive) == before


def test_a_drive_without_a_save_file_gets_an_empty_one(drive, put):
    (drive / slots.FILE).unlink()
    assert put(NEW) == 0
    assert (drive / slots.FILE).read_bytes() == bytes(slots.SIZE)
    assert slots.FILE not in (drive / installing.MANIFEST).read_text()


def test_a_missing_drive_is_not_made(tmp_path, capsys):
    assert main(["install", str(tmp_path / "gone")]) == 1
    assert "no such drive" in capsys.readouterr().err
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES], ids=["posix", "windows"])
def test_a_read_only_drive_is_refused_whatever_its_permissions_say(drive, put, capsys, code):
    (drive / "code.py").write_bytes(b"mine")
    before = contents(drive)
    with mock.patch.object(Path, "write_bytes", side_effect=OSError(code, "")):
        assert put(NEW) == 1
    assert "read-only" in capsys.readouterr().err
    assert contents(drive) == before


@pytest.mark.parametrize(("sectors", "status"), [(2, 0), (8, 1)])
def test_windows_is_asked_for_the_size_of_a_cluster(put, monkeypatch, sectors, status):
    def ask(root, to_sectors, to_size, *_):
        to_sectors[0], to_size[0] = sectors, 512
        return 1

    windll = SimpleNamespace(kernel32=SimpleNamespace(GetDiskFreeSpaceW=ask))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(install, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=200 * 1024))
    assert put(NEW | {f"lib/small{n}.mpy": b"x" for n in range(100)}) == status


def test_room_counts_what_an_older_release_gives_back(drive, put, capsys, monkeypatch):
    put(OLD | {"words.bin": bytes(100_000)})
    before = contents(drive)
    free = installing.SPARE_BYTES + 40_000
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    assert put(NEW | {"words.bin": bytes(170_000)}) == 1
    assert "too little room" in capsys.readouterr().err
    assert contents(drive) == before
    assert put(NEW | {"renamed.bin": bytes(110_000)}) == 0


def test_an_upgrade_removes_only_our_own_stale_files(drive, put, tmp_path_factory):
    fresh = tmp_path_factory.mktemp("fresh")
    install.apply(install.plan(NEW, fresh))
    put(OLD)
    put(NEW)
    assert contents(drive) == contents(fresh) | OWNERS | boot_out()
    assert not (drive / "games/chess").exists()


def test_a_file_of_ours_that_the_owner_changed_is_theirs(drive, put):
    put(OLD)
    build.write({"code.py": b"tinkered", "games/chess/rules.mpy": b"improved"}, drive)
    put(NEW)
    assert (drive / "before-pencilbadge/code.py").read_bytes() == b"tinkered"
    assert (drive / "games/chess/rules.mpy").read_bytes() == b"improved"


@pytest.mark.parametrize(
    "name",
    [
        "code.py",
        "boot.py",
        "code.txt",
        "lib/adafruit_display_text/label.py",
        "lib/adafruit_display_text/label.mpy",
        "adafruit_display_text/label.py",
        "pencil.py",
        "games/salvo",
    ],
)
def test_what_is_in_our_way_is_kept(drive, put, capsys, name):
    build.write({name: b"the owner's"}, drive)
    assert put(NEW) == 0
    after = contents(drive)
    assert after[f"before-pencilbadge/{name}"] == b"the owner's"
    assert after.get(name) == NEW.get(name)
    assert f"is now before-pencilbadge/{name.split('/')[0]}" in capsys.readouterr().out


def test_an_earlier_copy_is_never_overwritten(drive, put):
    for program in (b"first", b"second"):
        (drive / "code.py").write_bytes(program)
        put(NEW)
    assert (drive / "before-pencilbadge/code.py").read_bytes() == b"first"
    assert (drive / "before-pencilbadge-2/code.py").read_bytes() == b"second"


def test_a_second_install_does_nothing(drive, put):
    (drive / "code.py").write_bytes(b"mine")
    put(NEW)
    todo = install.plan(NEW, drive)
    assert (todo.writes, todo.stale, todo.displaced) == ({}, [], [])


def cut_short(put, release, step):
    """Unplug the drive in the middle of the step'th write. False if there were fewer."""
    write, steps = install._write, itertools.count()

    def unplugged(path, data):
        if next(steps) == step:
            write(path, data[: len(data) // 2])
            raise OSError(errno.EIO, "Input/output error")
        write(path, data)

    with mock.patch.object(install, "_write", unplugged):
        return put(release) == 1


@pytest.mark.parametrize("older", [False, True], ids=["over the owner's program", "an upgrade"])
def test_an_install_cut_short_at_any_write_is_finished_by_the_next(drive, put, capsys, older):
    def start():
        shutil.rmtree(drive)
        build.write(boot_out() | {"settings.toml": b'NAME = "Ada"\n'}, drive)
        if older:
            put(OLD)
        else:
            (drive / "code.py").write_bytes(b"mine")
        capsys.readouterr()

    start()
    put(NEW)
    whole = contents(drive)
    assert whole.items() >= NEW.items() and len(whole[slots.FILE]) == slots.SIZE
    assert tomllib.loads(whole["settings.toml"].decode())["NAME"] == "Ada"
    for step in itertools.count():
        start()
        if not cut_short(put, NEW, step):
            break
        said, now = capsys.readouterr(), contents(drive)
        assert said.err.endswith("cut short (Input/output error); run it again\n")
        assert older or "Your code.py is now before-pencilbadge/code.py" in said.out
        # Whatever would import the modules waits until they are all of one release.
        if not installing.WAITING.startswith(now["code.py"]):
            assert now | {"code.py": NEW["code.py"]} == whole
        assert put(NEW) == 0
        assert contents(drive) == whole
        reminded = "Look in before-pencilbadge/" in capsys.readouterr().out
        assert reminded == (not older and now["code.py"] == installing.WAITING)
    assert step > 6


def test_another_release_may_finish_an_install(drive, put):
    put(OLD)
    assert cut_short(put, NEW, 5)
    assert (drive / "games/salvo/rules.mpy").exists()
    assert put(OLD) == 0
    assert contents(drive).keys() == {
        *OLD,
        *OWNERS,
        *boot_out(),
        installing.MANIFEST,
        "settings.toml",
    }


def test_a_program_written_after_an_install_was_cut_short_is_the_owners(drive, put):
    assert cut_short(put, NEW, 3)
    (drive / "code.py").write_bytes(b"mine")
    put(NEW)
    assert (drive / "before-pencilbadge/code.py").read_bytes() == b"mine"


def test_a_manifest_cannot_reach_outside_its_drive(tmp_path):
    listing = f"{installing.digest(b'precious')} ../outside.txt\n\xff nonsense\n"
    build.write({"outside.txt": b"precious"}, tmp_path)
    build.write({installing.MANIFEST: listing.encode("latin-1")}, tmp_path / "drive")
    assert install.plan(NEW, tmp_path / "drive").stale == []


@pytest.mark.parametrize(
    ("owners", "merged"),
    [
        ("", "KEY = 4096\n"),
        ('A = "é"', 'A = "é"\nKEY = 4096\n'),
        ("\ufeffKEY = 2048\n", "KEY = 4096\n"),
        ("\ufeffKEY = 8192\n", "KEY = 8192\n"),
        ("\ufeff[wifi]\n", "KEY = 4096\n[wifi]\n"),
        ("A = 1\r\n", "A = 1\r\nKEY = 4096\r\n"),
        ("# KEY = 9000\n", "# KEY = 9000\nKEY = 4096\n"),
        ("KEY=2048 # deep\nA = 1\n", "KEY=4096 # deep\nA = 1\n"),
        ('KEY = "8192"\r\n', "KEY = 4096\r\n"),
        ("KEY = 8192\n", "KEY = 8192\n"),
        ("KEY = 0x2000", "KEY = 0x2000"),
        ("A = 1\n[wifi]\nKEY = 8192\n", "A = 1\nKEY = 4096\n[wifi]\nKEY = 8192\n"),
    ],
)
def test_settings_are_merged(owners, merged):
    owners, merged = (
        text.replace("KEY", installing.STACK_KEY).encode() for text in (owners, merged)
    )
    assert installing.merge_settings(owners) == merged
    assert installing.merge_settings(merged) == merged


def test_the_badge_is_found_among_other_drives(tmp_path):
    patterns = [f"{tmp_path}/*"]
    build.write({"holiday.jpg": b""}, tmp_path / "CAMERA")
    with pytest.raises(InputError, match="no badge found"):
        find(patterns)
    build.write(boot_out("raspberry_pi_pico"), tmp_path / "CIRCUITPY")
    with pytest.raises(InputError, match="the board is raspberry_pi_pico"):
        find(patterns)
    build.write(boot_out(), tmp_path / "MY BADGE")
    assert find(patterns) == tmp_path / "MY BADGE"
    build.write(boot_out("pygamer"), tmp_path / "OTHER")
    with pytest.raises(InputError, match=r"several badges.*MY BADGE.*OTHER"):
        find(patterns)
