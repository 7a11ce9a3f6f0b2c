"""Builds a game into a copy of the project, as docs/add-a-game.md tells."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pencilbadge.kit.contract import PROMISES

ROOT = Path(__file__).parents[2]
WHOLE_MATCHES = """
import sys
sys.path.append("tests")
from pencilbadge.machine import World
from linked_players import LinkedPlayers
from pencilbadge.playing.player import Player

with World(1) as world:
    player = Player(world.add())
    player.start("noughts", {"Seat 2": "easy bot"})
    player.finish()
    print(*player.text)
    player.choose("Review")
    player.press("right a")
    print(*player.text)
with World(1) as world:
    party = LinkedPlayers(world)
    party.start("noughts")
    party.play()
    print(*party.players[1].text)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    for name in ("sim", "lib", "games", "tests"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("boot.py", "code.py", "pyproject.toml"):
        shutil.copy(ROOT / name, project)
    shutil.copytree(ROOT / "examples/noughts", project / "games/noughts")
    (line,) = re.findall(
        r"a line such as\s`(.*?)`", (ROOT / "docs/add-a-game.md").read_text("utf-8")
    )
    listing = project / "games/__init__.py"
    listing.write_text(listing.read_text().replace("\n)\n", f"\n    {line}\n)\n"))

    def call(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=project,
            env=os.environ | {"PYTHONPATH": str(project / "sim")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    call.project = project
    return call


def test_it_keeps_the_contract(python):
    said = python("-m", "pytest", "tests/games/test_contract.py", "-k", "noughts")
    assert f"{len(PROMISES)} passed" in said


def test_it_is_built_for_the_badge(python):
    python("-m", "pencilbadge", "build", "--out", "drive")
    built = {path.stem for path in (python.project / "drive/games/noughts").iterdir()}
    assert built == {"rules", "bot", "screen", "cover", "lesson"}


def test_it_is_played_alone_and_over_the_cable(python):
    alone, review, linked = python("-c", WHOLE_MATCHES).splitlines()
    assert "You win!" in alone
    assert "2/" in review and "why" not in review.lower()
    assert "Rematch" in linked
    assert "No result" not in linked


def test_its_levels_differ(python):
    said = python("-m", "pencilbadge", "arena", "noughts", "--jobs", "1", "--json")
    assert [row["target"] for row in json.loads(said)["noughts"][:2]] == ["met", "met"]
