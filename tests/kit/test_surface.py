"""The names that a game may use: in the docs, in the built firmware, and in the built-in games."""

import itertools
import re
from pathlib import Path

import pytest

from games import GAMES
from pencilbadge import micropython, trials
from pencilbadge.bench import figures, scripts
from pencilbadge.kit import folders, surface, verifying
from pencilbadge.release import build

ROOT = Path(__file__).parents[2]
BUILT_IN = [name for name, _ in GAMES]
GUIDE = (ROOT / "docs/add-a-game.md").read_text("utf-8")
COACH_GUIDE = (ROOT / "docs/playing/coach.md").read_text("utf-8").partition("## A game's coach")[2]
SPANS = re.findall(r"`([^`\n]+)`", GUIDE + COACH_GUIDE)


def copy_of(game):
    """The folder of a built-in game, as an author would copy it under the name `mine`."""
    folder = f"games/{game}/"
    return {
        name.replace(folder, "games/mine/"): path.read_bytes().replace(
            f"games.{game}".encode(), b"games.mine"
        )
        for name, path in build.sources().items()
        if name.startswith(folder)
    }


def faults_of(files, monkeypatch):
    monkeypatch.setattr(folders, "contents", lambda: files)
    first_two = itertools.islice(verifying.checks("mine", None, []), 2)
    return [fault for _, check in first_two for fault in check()]


def test_the_docs_show_every_name_that_is_offered():
    offered = " ".join([*surface.IMPORTS.values(), *surface.MEMBERS.values(), surface.HOOKS])
    shown = " ".join(SPANS)
    assert set(re.findall(r"\w+", offered)) - set(re.findall(r"\w+", shown)) == set()
    assert [module for module in surface.IMPORTS if module not in shown] == []


def test_every_name_that_the_docs_show_is_offered():
    # Arguments are given by position, so only what stands before a bracket matters.
    shown = {re.match(r"[\w.]*", span)[0] for span in SPANS if "/" not in span}
    shown = {name for name in shown if not name.endswith((".py", ".txt"))}
    on_the_desktop = {"CASES", "LARGEST", "TRIALS", "RULES", "GAMES", "sheets"}
    arguments_and_types = {"level", "done", "known", "Screen"}
    parts = {part for name in shown for part in name.split(".")}
    assert parts & set(build.linked().spellings) <= on_the_desktop | arguments_and_types
    importable = {f"{m}.{name}" for m, names in surface.IMPORTS.items() for name in names.split()}
    for_annotations = {"pencil.ui.screen"}
    dotted = {name for name in shown if name.startswith("pencil.")}
    assert dotted - importable - set(surface.IMPORTS) == for_annotations


def test_every_offered_name_can_be_imported_from_the_built_firmware():
    lines = [
        f"from {module} import {', '.join(names.split())}"
        for module, names in surface.IMPORTS.items()
        if module.startswith("pencil.")
    ]
    code = "\n".join([*lines, "print(BEST, BLANK, DISABLED, RED)"])
    assert micropython.run(code, build.drive_files(mark=b"M")) == "1 _ 1 2\n"


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_copy_of_a_built_in_game_uses_only_those_names(game, monkeypatch):
    faulty = {
        re.sub(r"(?<=editor/).*|, line.*", "", f) for f in faults_of(copy_of(game), monkeypatch)
    }
    stated = re.findall(r"`(.+?)`", re.search(r"tracks and ghosts\s\((.*?)\)", GUIDE)[1])
    assert faulty == (set(stated) if game == "racing" else set())


@pytest.mark.parametrize("game", BUILT_IN)
def test_verify_can_play_a_copy_that_has_no_trials_of_its_own(game):
    usual = trials.Usual(game)

    def at_random(rules, seat, secret, rng):
        return usual.random_move(rules, rng)

    assert trials.play_out(game, [at_random] * 2, {}, 1).match.over


def test_a_local_variable_does_not_excuse_a_hidden_member(monkeypatch):
    source = b"def draw(sheet, needs_saving):\n    return sheet.table.needs_saving\n"
    assert faults_of({"games/mine/screen.py": source}, monkeypatch) == [
        "screen.py, line 2: `needs_saving` is not among the names for games"
    ]


def play_on_the_built_firmware(files, rows):
    """A whole match, with hints and a review. MicroPython must show the simulator's screens."""
    with scripts.session(1, owner_files=files) as played:
        (player,) = played.players
        player.start("mine", rows)
        player.finish()
        player.choose("Review")
        player.press("right a right a b")
    row = figures.on_micropython(played.recording)
    assert "failure" not in row, row["failure"]


@pytest.mark.parametrize(
    "rows",
    [{}, {"Word by": "person", "Guesser": "hard bot", "List": "pets"}],
    ids=["guessing", "hiding a listed word"],
)
def test_a_copy_of_hangman_plays_as_source_on_the_built_firmware(rows):
    play_on_the_built_firmware(copy_of("hangman") | {"words/pets.txt": b"rabbit\nhamster\n"}, rows)


@pytest.mark.slow
@pytest.mark.parametrize("game", sorted(set(BUILT_IN) - {"hangman", "racing"}))
def test_so_does_a_copy_of_each_other_game(game):
    play_on_the_built_firmware(copy_of(game), {})
