"""The worked example: its rules, and its hard bot against an exact solver."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import run

EXAMPLE = Path(__file__).parents[2] / "examples/dots_and_boxes"
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(EXAMPLE.parent)
    Rules = import_module("dots_and_boxes.rules").Rules
    bot = import_module("dots_and_boxes.bot")


def drawn(picture):
    """A match with the lines of a picture, whose rows have spaces between them."""
    rows = picture.split()
    game = Rules(2, {"size": str(len(rows) // 2)})
    for cell, sign in enumerate("".join(rows)):
        if sign in "-|":
            game.apply(game.spell(cell), [])
    return game


def choice(game, level="hard", seed=0):
    return run(bot.move(game, game.turn, None, level, Rng(seed)))


def best_moves(game):
    """By trying every order of the lines that are left. It knows nothing of chains."""
    span = game.span
    free = [game.read(move) for move in game.moves()]
    boxes = [
        sum(1 << bit for bit, line in enumerate(free) if abs(line - y * span - x) in (1, span))
        for y in range(1, span, 2)
        for x in range(1, span, 2)
    ]
    bits = [1 << bit for bit in range(len(free))]

    def gain(left, bit):
        closed = sum(sides & left == bit for sides in boxes)
        return closed + value(left - bit) if closed else -value(left - bit)

    @cache
    def value(left):
        return max((gain(left, bit) for bit in bits if left & bit), default=0)

    return {
        game.spell(line)
        for line, bit in zip(free, bits, strict=True)
        if gain(sum(bits), bit) == value(sum(bits))
    }


def test_a_box_earns_another_move_and_the_most_boxes_win():
    game = Rules(2, {"size": "2"})
    for move in ["A1-A2", "A2-A3", "B1-B2", "B2-B3", "A1-B1", "A3-B3"]:
        assert game.apply(move, []) == ""
    assert (game.apply("A2-B2", []), game.turn, game.boxes) == ("two boxes", 1, [2, 0])
    for move in ["B1-C1", "B2-C2"]:
        game.apply(move, [])
    assert (game.apply("C1-C2", []), game.turn) == ("a box", 1)
    for move in ["C2-C3", "B3-C3"]:
        game.apply(move, [])
    assert (game.winners, game.boxes, game.longest) == ((1,), [3, 1], (2, 1))
    assert (game.feat(1), game.feat(2)) == (("Boxes lost", 1), None)


def test_a_line_has_one_spelling():
    assert Rules(2, {}).check("b2-a2") == "A2-B2"


@pytest.mark.parametrize("text", ["A1-A2", "B1", "B1-B3", "B1-C2", "C3-C4"])
def test_what_is_not_a_free_line_is_refused(text):
    with pytest.raises(Refused):
        drawn("+-+.+ ..... +.+.+ ..... +.+.+").check(text)


@pytest.mark.parametrize(
    ("picture", "wanted"),
    [
        pytest.param(
            "+-+-+-+ |.|.... +-+-+-+ ......| +-+-+.+ ......| +-+-+-+",
            "A4-B4",
            id="leaves two of a chain, to win six",
        ),
        pytest.param(
            "+-+-+-+ |...... +-+-+-+ |...|.| +.+.+-+ |...|.| +-+-+-+",
            "A2-B2",
            id="takes the first of three, before it chooses",
        ),
        pytest.param(
            "+-+-+-+ |.|.... +-+-+-+ ......| +-+-+.+ ..|.|.| +.+-+.+",
            "A3-B3",
            id="takes two, since a short chain hands control back",
        ),
        pytest.param(
            "+-+-+.+ |...|.| +-+.+.+ |...|.| +-+-+.+ ......| +-+-+-+",
            "B2-B3",
            id="leaves four of a loop, to win five",
        ),
        pytest.param(
            "+-+-+.+ |...|.| +-+.+.+ |...|.| +-+-+.+ |.|.|.. +-+-+-+",
            "A2-B2 B2-C2",
            id="takes a loop, with only three to come",
        ),
        pytest.param(
            "+-+.+-+ ....|.| +-+-+-+ ......| +-+-+.+ ......| +-+-+-+",
            "A2-B2",
            id="opens two boxes between them",
        ),
    ],
)
def test_hard_double_crosses_only_when_it_pays(picture, wanted):
    game = drawn(picture)
    assert best_moves(game) == set(wanted.split())
    assert choice(game) in wanted.split()


@pytest.mark.parametrize("seed", range(8))
def test_hard_is_exact_once_no_line_is_safe(seed):
    game = Rules(2, {})
    while bot._safe(game, bytes(game.lacks)):
        game.apply(choice(game, "normal", seed), [])
    while game.turn:
        move = choice(game)
        assert move in best_moves(game)
        game.apply(move, [])


@pytest.mark.slow
def test_it_is_fit_for_the_badge():
    done = subprocess.run(
        [sys.executable, "-m", "pencilbadge", "verify", EXAMPLE], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
