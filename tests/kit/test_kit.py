"""`new` and `verify`, and the badge's own search."""

import subprocess
import sys

import pytest

from pencil.core import search
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.cli import main
from pencilbadge.kit.templates.four_in_a_row.rules import Rules


@pytest.fixture
def game(tmp_path):
    assert main(["new", str(tmp_path / "four_up")]) == 0
    return tmp_path / "four_up"


def command(game, *arguments):
    """In a process of its own, since a game stays known to the one that adopts it."""
    done = subprocess.run(
        [sys.executable, "-m", "pencilbadge", *arguments],
        cwd=game.parent,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout


@pytest.mark.slow
def test_a_new_game_is_fit_for_the_badge(game):
    status, said = command(game, "verify", "four_up")
    assert (status, said.splitlines()[-1]) == (0, "Four up is fit for the badge.")


@pytest.mark.parametrize("arguments", ["replay new.txt --with four_up", "verify four_up"])
def test_a_game_that_exits_fails_the_command_by_its_line(game, arguments):
    (game.parent / "new.txt").write_text("game: Four up\n1 3\n")
    (game / "rules.py").write_text("raise SystemExit\n")
    run = [sys.executable, "-m", "pencilbadge", *arguments.split()]
    done = subprocess.run(run, cwd=game.parent, capture_output=True, text=True)
    assert done.returncode == 1 and "rules.py, line 1: " in done.stderr


def test_the_commands_take_a_game_of_ones_own(game):
    (game.parent / "new.txt").write_text("game: Four up\n1 3\n")
    assert command(game, "autoplay", "new.txt", "--with", "four_up", "--out", "played")[0] == 0
    assert command(game, "replay", "played/new.txt", "--with", "four_up")[0] == 0
    keys = "up up a start start a"
    assert "Drop" in command(game, "run", "--with", "four_up", "--keys", keys)[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "advice"),
    [
        ("rules.py", "_LINE = 4", "_LINE = [*'ab', 4][2]", "rules.py does not compile"),
        (
            "rules.py",
            "_LINE = 4",
            "import typing",
            "line 9: a game on the badge cannot import typing",
        ),
        (
            "screen.py",
            "self.board.at + 1",
            "self.table.needs_saving",
            "`needs_saving` is not among the names",
        ),
        ("rules.py", "def moves(", "def legal(", "write `moves()`"),
        (
            "rules.py",
            "        return str(column)\n",
            "        self.asked = text\n        return str(column)\n",
            "`check` changed",
        ),
        ("rules.py", "length = 1\n", "length = one\n", "rules.py, line 47: NameError"),
    ],
)
def test_verify_says_what_to_mend(game, file, old, new, advice):
    (game / file).write_text((game / file).read_text().replace(old, new))
    status, said = command(game, "verify", "four_up")
    assert (status, advice in said) == (1, True), said


@pytest.mark.parametrize(
    ("name", "cause"),
    [("My Game", "a-z"), ("salvo", "already"), ("four_up", "nothing was written")],
)
def test_new_refuses_a_name_that_will_not_do(game, capsys, name, cause):
    assert main(["new", str(game.parent / name)]) == 1
    assert cause in capsys.readouterr().err


def after(moves):
    game = Rules(2, {})
    for move in moves:
        game.apply(move, [])
    return game


@pytest.mark.parametrize(
    ("moves", "level", "wanted"),
    [("121212", "normal", "1"), ("12121", "normal", "1"), ("3646", "hard", "2")],
    ids=["wins", "blocks", "makes two threats"],
)
def test_the_search_finds_the_move_and_leaves_the_match_alone(monkeypatch, moves, level, wanted):
    monkeypatch.setitem(search._EFFORT, "hard", (9, 300))
    for seed in range(5):
        game = after(moves)
        assert run(search.move(game, game.turn, None, level, Rng(seed))) in wanted
        assert vars(game) == vars(after(moves))
