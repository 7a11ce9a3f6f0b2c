"""What commands write and print: never half a file, and never a control character."""

import errno
import os
from pathlib import Path

import pytest

from pencilbadge.cli import main
from pencilbadge.files.writing import write_whole

RECORD = "game: linedrawing\n\n1 A1-A2\n"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("sheets boxing --out out/old.pdf", "old.pdf"),
        ("autoplay match.txt --level easy --out out", "match.txt"),
        ("run --screenshot out/old.png", "old.png"),
        ("run --gif out/old.gif", "old.gif"),
    ],
)
def test_a_full_disk_leaves_the_old_file(line, name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("match.txt").write_text(RECORD)
    write_whole(old := Path("out", name), b"old")
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        if path.parent.name != "out":
            return write_bytes(path, data)
        write_bytes(path, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert main(line.split()) == 1
    assert capsys.readouterr().err == f"{old}: No space left on device\n"
    assert (os.listdir("out"), old.read_bytes()) == ([name], b"old")


def test_a_link_and_a_files_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_pipe_is_written_into():
    reading, writing = os.pipe()
    with open(reading, "rb", 0) as source, open(writing, "wb"):
        write_whole(Path(f"/dev/fd/{writing}"), b"sheet")
        assert source.read(5) == b"sheet"


@pytest.mark.parametrize(
    ("line", "name", "text", "shown"),
    [
        ("replay", "match.txt", "game: \x9b2J\u202eboxing", "?2j?boxing"),
        ("analyse", "match.txt", "game: boxing\nrounds: \x9b\x7f1", "rounds"),
        ("replay", "a\x1b[2J\r.txt", "nonsense\nmore", "a?[2J?.txt"),
        ("check", "a\x1b[2J\x07.txt", "cat\ndog", "a?[2J?.txt"),
        ("check", "caf\udce9.txt", "cat\ndog", "caf?.txt"),
        ("export --out out", "\x1b[2J.sav", "nonsense", "?[2J.sav"),
        ("autoplay --level easy --out out", "\x1b[2J.txt", RECORD, "?[2J.txt"),
    ],
)
def test_users_text_cannot_steer_the_terminal(
    line, name, text, shown, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(text, "utf-8")
    main([*line.split(), name])
    printed = "".join(capsys.readouterr())
    assert shown in printed
    assert printed.replace("\n", "").isprintable()
