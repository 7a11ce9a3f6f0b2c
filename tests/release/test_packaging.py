"""Installed from a wheel and from a git URL, far from the checkout, every command works."""

import json
import os
import select
import shutil
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from classes import RECEIVE, run_of, saves_with
from pencilbadge.cli import COMMANDS
from pencilbadge.release import build

ROOT = Path(__file__).parents[2]
PROJECT = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
BOOT_OUT = b"Adafruit CircuitPython 10.0.3 on 2025-10-17\nBoard ID:pygamer\n"


def call(*command, **options):
    done = subprocess.run([*map(str, command)], timeout=900, **PIPES, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit_a_copy(folder):
    """The working tree as git would take it, so that a file that git ignores is missed."""
    for name in ("sim", "lib", "games"):
        shutil.copytree(ROOT / name, folder / name)
    for name in (*PROJECT, "boot.py", "code.py"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in ("init", "add .", "commit --no-gpg-sign --no-verify -m copy"):
        call(*git, *step.split())
    return folder


def play_as_two_peers(program, folder):
    (left, near), (right, far) = ends = os.openpty(), os.openpty()
    peer = [program, "peer", "--level", "easy", "--wait", "120", "--out"]
    host = subprocess.Popen([*peer, folder / "h.txt", os.ttyname(near), "--host", "linedrawing"])
    guest = subprocess.Popen([*peer, folder / "g.txt", os.ttyname(far)])
    try:
        while None in (host.poll(), guest.poll()):
            for source in select.select([left, right], [], [], 0.1)[0]:
                os.write(left + right - source, os.read(source, 4096))
    finally:
        for process in (host, guest):
            process.kill()
            process.wait()
        for end in sum(ends, ()):
            os.close(end)
    assert (host.returncode, guest.returncode) == (0, 0)


def use_without_extras(pip, program, folder):
    heavy = {"unicorn", "pyelftools", "reportlab", "aiohttp"}
    assert not heavy & set(call(pip, "list").lower().split())
    build.write({"badge/boot_out.txt": BOOT_OUT, "chip.uf2": b""}, folder)
    assert "Wrote" in call(program, "install", "badge", cwd=folder)
    assert "[home]" in call(program, "run", cwd=folder)
    for line, extra in (("sheets salvo --out s.pdf", "pdf"), ("run --firmware chip.uf2", "chip")):
        done = subprocess.run([program, *line.split()], cwd=folder, **PIPES)
        assert done.returncode == 1 and f"pencilbadge[{extra}]" in done.stderr


def use_every_command(program, folder):
    used = set()

    def command(line, *more):
        used.add(line.split()[0])
        return call(program, *line.split(), *more, cwd=folder)

    files = {"badge/boot_out.txt": BOOT_OUT, "new.txt": b"game: jotto", "words/pets.txt": b"rabbit"}
    build.write(files, folder)
    assert "[hide]" in command("run --drive saves --gif run.gif --keys", "a start start")
    assert "unfinished" in command("export saves --out exported")
    command("build --out built")
    command("install badge")
    for name, data in build.drive_files(program.parents[2] / "project").items():
        assert (folder / "built" / name).read_bytes() == data
        assert (folder / "badge" / name).read_bytes() == data
    command("site --out site")
    assert any((folder / "site").glob("release-*/site/icon.png"))
    command("autoplay new.txt --level hard,easy --out played")
    assert json.loads(command("replay played/new.txt --json"))["over"]
    assert json.loads(command("analyse played/new.txt --json"))
    assert json.loads(command("puzzle --seed 1 --level easy --json"))["solution"]
    command("new my_game")
    assert "is fit for the badge" in command("verify my_game")
    assert "1 word: rabbit" in command("check words/pets.txt")
    build.write({"ada.sav": saves_with(run_of("Ada", RECEIVE))}, folder)
    assert "1 finished" in command("report ada.sav --out report")
    command("sheets salvo --players 3 --out salvo.pdf")
    assert (folder / "salvo.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads(command("arena boxing --matches 2 --jobs 1 --json"))["boxing"]
    # Whether the budgets hold is another test's business, so here the figures need only come.
    bench = "bench linedrawing --quick --only default --jobs 1 --json"
    measured = subprocess.run([program, *bench.split()], cwd=folder, **PIPES)
    assert "linedrawing" in measured.stdout, measured.stderr
    play_as_two_peers(program, folder)
    assert json.loads(command("replay g.txt --json"))["over"]
    assert used | {"bench", "peer"} == set(COMMANDS)

    simulate = [program, "--no-browser", "--port", "0", "--drive", "saves"]
    with subprocess.Popen(simulate, cwd=folder, **PIPES) as process:
        try:
            address = process.stdout.readline().split()[-1]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            for name, sign in (("", b"<title>"), ("badges.js", b"import"), ("badge-1.png", b"PNG")):
                with fetch(address + name) as reply:
                    assert sign in reply.read()
        finally:
            process.terminate()


def test_the_wheel_holds_the_whole_firmware_inside_the_package():
    placed = {file.distribution_path for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert placed >= {f"pencilbadge/firmware/{name}" for name in build.sources()}
    assert {name.split("/")[0] for name in placed} == {"pencilbadge"}


@pytest.mark.slow
def test_the_wheel_and_the_git_url(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    project = commit_a_copy(tmp_path / "project")
    venv.create(tmp_path / "venv", with_pip=True)
    pip, program = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/pencilbadge"
    call(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
    (wheel,) = tmp_path.glob("*.whl")
    for number, source in enumerate([wheel, f"git+{project.as_uri()}"]):
        call(pip, "install", "--no-compile", source)
        listed = call(pip, "show", "--files", "pencilbadge").partition("Files:")[2].split()
        assert {name.split("/")[0].split("-")[0] for name in listed} == {"..", "pencilbadge"}
        use_without_extras(pip, program, tmp_path / f"light{number}")
        call(pip, "install", "--no-compile", "reportlab")
        use_every_command(program, tmp_path / f"elsewhere{number}")
        call(pip, "uninstall", "--yes", "pencilbadge", "reportlab")


@pytest.mark.parametrize("way", [["pytest"], ["python", "-m", "pytest"]], ids=" ".join)
def test_both_ways_of_calling_pytest(way):
    """The firmware's code.py must never stand in for the `code` that pytest and pdb import."""
    program = Path(sys.executable).with_name(way[0])
    assert "passed" in call(program, *way[1:], "tests/core/test_files.py", cwd=ROOT)


def test_a_library_that_imports_code_gets_the_standard_one():
    line = "import pencilbadge, code; print(code.InteractiveConsole.__name__)"
    assert call(sys.executable, "-c", line, cwd=ROOT) == "InteractiveConsole\n"
