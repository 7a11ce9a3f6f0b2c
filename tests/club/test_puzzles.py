"""Fleet puzzles: what a number gives, and the deductions and hints."""

import hashlib
import json
import random
import re
from functools import cache

import pytest

from pencil.club.puzzles import LAST, deduce, hints
from pencil.club.puzzles.make import make
from pencil.club.puzzles.progress import Attempt
from pencil.club.puzzles.puzzle import HARD, Knowledge, squares
from pencil.core.table import LEVELS, run
from pencilbadge.cli import main

# Friends swap numbers, and sheets are printed with them, so these never change.
PINNED = {
    "seed": 1,
    "level": "easy",
    "rows": [3, 0, 2, 0, 4, 1],
    "columns": [3, 1, 1, 1, 3, 1],
    "fleet": [3, 2, 2, 1, 1, 1],
    "given": ["??>???", "??????", "o?????", "??????", "??????", "v?????"],
    "solution": ["~<>~o~", "~~~~~~", "o~~~o~", "~~~~~~", "^~~<#>", "v~~~~~"],
}
DIGESTS = {"easy": "ad27a08b885e4f8a", "normal": "47b3fc377a7627aa", "hard": "43cd5dcee4d1bc75"}


@cache
def made(level, number):
    return run(make(level, number))


@pytest.fixture
def printed(capsys):
    def printed(level, number):
        assert main(["puzzle", "--seed", str(number), "--level", level, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return printed


def solutions(puzzle):
    """Every solution, by trying every place for every ship. It shares nothing with the deducer."""
    given, fleet, size = puzzle["given"], sorted(puzzle["fleet"], reverse=True), len(puzzle["rows"])
    rows, columns = list(puzzle["rows"]), list(puzzle["columns"])
    cells = [(r, c) for r in range(size) for c in range(size)]
    pieces = {(r, c) for r, c in cells if given[r][c] not in "?~"}

    def places(length):
        middle = "#" * (length - 2)
        for dr, dc, signs in [(0, 1, f"<{middle}>"), (1, 0, f"^{middle}v")][: 1 + (length > 1)]:
            for r, c in cells:
                ship = {(r + i * dr, c + i * dc): signs[i] for i in range(length)}
                ship = ship if length > 1 else {(r, c): "o"}
                near = {(y + dy, x + dx) for y, x in ship for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
                fits = all(max(y, x) < size and given[y][x] in ("?", ship[y, x]) for y, x in ship)
                if fits and near & pieces <= ship.keys():
                    yield ship, near, length * dc + dr, length * dr + dc

    def lay(fleet, options, laid):
        options = [
            (ship, near, across, down)
            for ship, near, across, down in options
            if len(ship) in fleet and all(rows[y] >= across and columns[x] >= down for y, x in ship)
        ]
        reach = {cell for ship, *_ in options for cell in ship}
        if not pieces <= reach | laid.keys() or any(
            sum(cell[way] == line for cell in reach) < count
            for way, counts in enumerate((rows, columns))
            for line, count in enumerate(counts)
            if count
        ):
            return
        if not fleet:
            yield ["".join(laid.get((r, c), "~") for c in range(size)) for r in range(size)]
        for i, (ship, near, _, _) in enumerate(options):
            if len(ship) == fleet[0]:
                for y, x in ship:
                    rows[y] -= 1
                    columns[x] -= 1
                later = [each for each in options[i + 1 :] if near.isdisjoint(each[0])]
                yield from lay(fleet[1:], later, laid | ship)
                for y, x in ship:
                    rows[y] += 1
                    columns[x] += 1

    return list(lay(fleet, [place for n in sorted(set(fleet))[::-1] for place in places(n)], {}))


def test_the_counter_finds_every_solution():
    two = {"rows": [1, 0, 1], "columns": [1, 0, 1], "fleet": [1, 1], "given": ["???"] * 3}
    assert solutions(two) == [["o~~", "~~~", "~~o"], ["~~o", "~~~", "o~~"]]
    assert len(solutions(two | {"given": ["~??", "???", "???"]})) == 1
    assert solutions(two | {"rows": [1, 1, 0], "columns": [1, 1, 0]}) == []


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "numbers", [[*range(20), LAST], pytest.param(range(20, 300), marks=pytest.mark.slow)]
)
def test_there_is_exactly_one_solution(printed, level, numbers):
    for number in numbers:
        puzzle = printed(level, number)
        assert solutions(puzzle) == [puzzle["solution"]], number
        assert len(puzzle["rows"]) == {"easy": 6, "normal": 8, "hard": 10}[level]
        assert 2 <= len(re.findall("[^?]", "".join(puzzle["given"]))) <= 6


def test_a_number_gives_the_same_puzzle_in_every_release(printed):
    assert printed("easy", 1) == PINNED
    for level, digest in DIGESTS.items():
        puzzles = [printed(level, number) for number in [*range(100), 20261225, LAST]]
        text = "".join("".join(puzzle["given"] + puzzle["solution"]) for puzzle in puzzles)
        assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
        assert len({tuple(puzzle["solution"]) for puzzle in puzzles}) == len(puzzles)


@pytest.mark.parametrize(("level", "stuck"), [(1, 16), (2, 20)])
def test_a_puzzle_needs_the_deductions_of_its_level(level, stuck):
    for number in range(60):
        sea = Knowledge(made(level, number))
        run(deduce.solve(sea, level - 1))
        assert len(squares(sea.unknown)) >= stuck
        run(deduce.solve(sea, level))
        assert (sea.ships, sea.unknown) == (made(level, number).ships, 0)


def test_hints_lead_from_any_right_marks_to_the_solution_and_never_beyond_the_level():
    rng, said = random.Random(1), set()
    for level in range(3):
        for number in range(60):
            puzzle = made(level, number)
            attempt = Attempt(puzzle)
            known = sum(1 << at for at in rng.sample(squares(attempt.unknown), number % 3 * 5))
            attempt.mark(
                attempt.ships | known & puzzle.ships, attempt.water | known & ~puzzle.ships
            )
            while not attempt.solved:
                unknown, hint = attempt.unknown, run(hints.hint(attempt))
                attempt.mark(hint.ships, hint.water)
                assert attempt.unknown < unknown
                assert not (hint.ships & ~puzzle.ships or hint.water & puzzle.ships)
                wording = re.sub("row|column", "{line}", re.sub(r"\d", "{length}", hint.words))
                said.add(rule := hints.WORDS.index(wording))
                assert level == HARD or rule < deduce.FIRST_RULES[level + 1]
    assert len(said) == len(hints.WORDS)


@pytest.mark.parametrize("ship", [True, False])
def test_a_hint_points_at_a_mistake_first(ship):
    attempt = Attempt(made(1, 1))
    wrong = (
        1 << squares(attempt.unknown & (~attempt.puzzle.ships if ship else attempt.puzzle.ships))[2]
    )
    attempt.mark(attempt.ships | wrong * ship, attempt.water | wrong * (not ship))
    hint = run(hints.hint(attempt))
    assert hint.words == (hints.WRONG_SHIP if ship else hints.WRONG_WATER)
    assert (hint.ships, hint.water) == attempt.bare


def test_the_text_keeps_the_solution_back_until_it_is_asked_for(capsys):
    main(["puzzle", "--seed", "1", "--level", "EASY"])
    plain = capsys.readouterr().out
    main(["puzzle", "--seed", "1", "--level", "easy", "--solution"])
    rows = [
        f"{' '.join(row)}  {n}\n" for row, n in zip(PINNED["solution"], PINNED["rows"], strict=True)
    ]
    columns = " ".join(map(str, PINNED["columns"]))
    assert capsys.readouterr().out == f"{plain}\n{''.join(rows)}{columns}\n"
    assert rows[0] not in plain


@pytest.mark.parametrize("bad", [["--seed", "-1"], ["--seed", str(LAST + 1)], ["--level", "evil"]])
def test_a_puzzle_that_the_badge_could_not_open_is_bad_usage(bad, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["puzzle", *bad])
    assert bad[1] in capsys.readouterr().err
