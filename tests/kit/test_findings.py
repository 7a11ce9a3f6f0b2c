"""`verify` tells an author where to look, and the other commands take their game too."""

import json
import re
import subprocess
import sys

import pytest

from pencilbadge.kit import templates
from pencilbadge.release import build

SECRET, OPEN = "bulls_and_cows", "four_in_a_row"
CHALLENGE = b"; one\ntitle: First\ngoal: Win.\nseats: person; easy\nseed: 1\n"


def command(folder, *words):
    line = [sys.executable, "-P", "-m", "pencilbadge", *words]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, timeout=600)


def write_game(folder, template, file="rules.py", old="", new=""):
    files = templates.files(template)
    assert old.encode() in files.get(file, b"")
    files[file] = files.get(file, b"").replace(old.encode(), new.encode(), 1)
    build.write(files, folder / "mine")


def test_the_game_with_a_secret_is_short_and_fit_for_the_badge(tmp_path):
    assert command(tmp_path, "new", "mine", "--secret").returncode == 0
    code = [line for path in tmp_path.glob("mine/*.py") for line in path.read_text().splitlines()]
    assert len(list(filter(None, code))) < 120
    done = command(tmp_path, "verify", "mine")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("template", "file", "old", "new", "finding"),
    [
        (SECRET, "bot.py", "    yield\n", "", r"bot.py, line 13: `hide` must be a generator"),
        (SECRET, "screen.py", "class Hide(", "class Hid(", r"screen.py, line \d+: .*class `Hide`"),
        (SECRET, "rules.py", "self.finish(1, 2)", "self.finish(2, 1, 0)", r"rules.py, line \d+: "),
        (OPEN, "challenges.txt", "", CHALLENGE.decode(), r"challenges.txt, line 2: .*two pars"),
        (OPEN, "screen.py", "self.board.press(button)", "1 / 0", r"screen.py, line \d+: .*Zero"),
        (
            OPEN,
            "screen.py",
            "self.board.press(button)",
            "self.host.redraw()",
            r"screen.py, line \d+: step \d+, \w+ on play draws",
        ),
        (
            OPEN,
            "rules.py",
            "        return [str(column + 1)",
            "        [n for n in range(9000)]\n        return [str(column + 1)",
            r"rules.py, line \d+: the badge's search .*write a bot.py",
        ),
    ],
)
@pytest.mark.slow
def test_a_finding_names_its_place(tmp_path, template, file, old, new, finding):
    write_game(tmp_path, template, file, old, new)
    done = command(tmp_path, "verify", "mine")
    assert done.returncode == 1 and re.search(finding, done.stderr), done.stdout


@pytest.mark.slow
def test_our_own_set_up_screen_is_not_held_against_a_game_for_more_players(tmp_path):
    more = """    PLAYERS = (2, 3)

    def is_out(self, seat):
        return not self.turn

    def resign(self, seat):
        self.finish(2 if seat == 1 else 1)

    def moves("""
    write_game(tmp_path, OPEN, "rules.py", "    def moves(", more)
    done = command(tmp_path, "verify", "mine")
    assert "on one badge, at its largest" in done.stdout and "pixels" not in done.stdout


@pytest.mark.parametrize("words", ["arena mine --matches 2 --only hard", "bench mine --only t,"])
def test_spawned_workers_know_the_authors_game(tmp_path, words):
    write_game(tmp_path, SECRET)
    done = command(tmp_path, *words.split(), "--with", "mine", "--jobs", "1", "--json")
    assert "Traceback" not in done.stderr and "mine" in json.dumps(json.loads(done.stdout))


def test_a_faulty_challenge_does_not_crash_the_badge(tmp_path):
    write_game(tmp_path, OPEN, "challenges.txt", "", CHALLENGE.decode())
    done = command(tmp_path, "run", "--with", "mine", "--keys", "up up up up up a up up a")
    assert done.stdout.startswith("[note]") and "two pars" in " ".join(done.stdout.split())
