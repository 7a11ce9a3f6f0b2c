"""`pencilbadge site`, and the runtime that it fetches."""

import gzip
import re
import shutil
import subprocess

import platformdirs
import pytest

import hosting
from pencilbadge import InputError
from pencilbadge.cli import main
from pencilbadge.micropython import runtime
from pencilbadge.release import build
from pencilbadge.web import publishing


@pytest.fixture
def site(monkeypatch):
    files = hosting.site_files()
    monkeypatch.setattr(publishing, "site_files", lambda relay: files)
    return files


def test_it_is_small_and_names_no_other_site(site):
    assert sum(len(gzip.compress(data)) for data in site.values()) < 2_000_000
    for name, data in site.items():
        fetched = "micropython" in name or "/libraries/" in name
        if name.endswith((".html", ".css", ".js", ".json")) and not fetched:
            assert not re.search(rb"https?://|%[A-Z]+%|(src|href)=\"/", data), name


def test_the_runtime_and_the_libraries_come_with_their_licences(site):
    linked, libraries = re.findall(r'href="([^"]*licence[^"]*)"', site["index.html"].decode())
    assert b"Damien P. George" in site[linked] and b"Permission is hereby granted" in site[linked]
    assert site[libraries].count(b"Permission is hereby granted") == 3


def test_the_owners_files_in_the_folder_are_kept(site, tmp_path, capsys):
    others = {"CNAME": b"mine", "release-notes/1.txt": b"mine"}
    build.write(others | {"release-0123456789ab/main.js": b"an older release"}, tmp_path)
    for _ in range(2):
        assert main(["site", "--out", str(tmp_path)]) == 0
    found = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}
    assert found == site.keys() | others.keys()

    (tmp_path / "index.html").write_text("my own page")
    assert main(["site", "--out", str(tmp_path)]) == 1
    assert "index.html: this is not Pencilbadge's" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my own page"
    assert main(["site", "--out", str(tmp_path / "CNAME")]) == 1


def test_only_the_pinned_runtime_is_taken_and_it_is_fetched_once(tmp_path, monkeypatch):
    wanted = runtime.files()
    cache = platformdirs.user_cache_path("pencilbadge", False)
    package = (cache / f"micropython-{runtime.VERSION}.tgz").read_bytes()
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *names: tmp_path)
    served = [None, package + b"\0", package, package]

    def npm(command, **options):
        if data := served.pop(0):
            with open(f"{command[command.index('--pack-destination') + 1]}/p.tgz", "wb") as file:
                file.write(data)
        return subprocess.CompletedProcess(command, not data, "", "npm error\nnetwork is down\n")

    monkeypatch.setattr(subprocess, "run", npm)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(InputError, match="npm is needed"):
        runtime.files()
    monkeypatch.setattr(shutil, "which", lambda name: name)
    for reason in ("npm error network is down", "pinned hash"):
        with pytest.raises(InputError, match=reason):
            runtime.files()
    assert runtime.files() == runtime.files() == wanted
    assert len(served) == 1
    next(tmp_path.iterdir()).write_bytes(package[:1000])
    assert (runtime.files(), served) == (wanted, [])
