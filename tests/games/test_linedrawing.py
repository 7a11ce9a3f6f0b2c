"""Line Drawing: its rules and bots, held against a plain solver that shares no code with them."""

import functools
import itertools

import pytest

from games.linedrawing import bot
from games.linedrawing.bot import Plan, Search
from games.linedrawing.rules import Rules
from pencil.coach import BEST, EVEN, MISTAKE
from pencil.core.game import Refused
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import run
from pencilbadge.commands.analyse import analyse
from pencilbadge.files import records
from pencilbadge.games.linedrawing.trials import random_move
from pencilbadge.trials import play_out
from tiers import sampled

VARIANTS = [
    {"crossing": crossing, "ends": ends} for crossing in ("no", "yes") for ends in ("one", "both")
]


class Solver:
    """A position is the line itself: a tuple of (row, column), with the newest point last."""

    def __init__(self, size="4", crossing="no", ends="one"):
        self.size, self.crossing, self.both = int(size), crossing == "yes", ends == "both"
        self.points = list(itertools.product(range(self.size), repeat=2))
        self.near = {
            p: [q for q in self.points if max(abs(p[0] - q[0]), abs(p[1] - q[1])) == 1]
            for p in self.points
        }
        self.mover_wins = functools.cache(self._mover_wins)

    def openings(self):
        return [(p, q) for p in self.points for q in self.near[p]]

    def longer(self, line):
        drawn = {*itertools.pairwise(line), *itertools.pairwise(line[::-1])}
        return [
            (*way, (r, c))
            for way in ([line, line[::-1]] if self.both else [line])
            for r, c in self.near[way[-1]]
            if (r, c) not in line
            and (self.crossing or ((way[-1][0], c), (r, way[-1][1])) not in drawn)
        ]

    def _mover_wins(self, line):
        # Strokes that leave few replies first, which only saves time.
        tries = sorted(self.longer(line), key=lambda longer: len(self.longer(longer)))
        return any(not self.mover_wins(longer) for longer in tries)

    def name(self, line):
        """The move that drew the end of `line`."""
        return "-".join(f"{'ABCDEF'[row]}{column + 1}" for row, column in line[-2:])


def played(moves, **options):
    match = Match(Rules, 2, options)
    for move in moves.split():
        match.play(match.game.turn, move)
    return match


def random_positions(options, seeds):
    """The rules and the solver's line, side by side, after every move of random matches."""
    solver = Solver(**options)
    for seed in range(seeds):
        game, rng, lines = Rules(2, options), Rng(seed), solver.openings()
        while game.turn:
            line = rng.choice(lines)
            game.apply(game.check(solver.name(line)), [])
            lines = solver.longer(line)
            yield game, solver, line


@pytest.mark.parametrize(
    ("options", "won"), sampled([({}, 76), ({"crossing": "yes"}, 84), ({"ends": "both"}, 84)])
)
def test_known_values_of_the_84_openings(options, won):
    solver, game = Solver(**options), Rules(2, options)
    search = Search(game)
    run(search.prepare())
    assert len(solver.openings()) == 84
    searched = {
        line: run(search.wins(search.after(game.read(solver.name(line))), 16, 1 << 29))
        for line in solver.openings()
    }
    assert sum(searched.values()) == won
    # By symmetry, every opening is like one that starts on A1, A2 or B2.
    weights = {(0, 0): 4, (0, 1): 8, (1, 1): 4}
    solved = {line: not solver.mover_wins(line) for line in searched if line[0] in weights}
    assert sum(weights[line[0]] for line in solved if solved[line]) == won
    assert solved.items() <= searched.items()


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_every_opening_loses_on_3x3(variant):
    solver = Solver("3", **variant)
    assert all(solver.mover_wins(line) for line in solver.openings())


@pytest.mark.parametrize("size", "3456")
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_rules_allow_what_the_solver_does(size, variant):
    for game, solver, line in random_positions({"size": size, **variant}, 6):
        legal = [(start, point) for start in game.starts() for point in game.reachable(start)]
        assert sorted(map(game.name, legal)) == sorted(map(solver.name, solver.longer(line)))
        assert game.winners == (() if legal else (1 + len(line) % 2,))


def hard_plan(game, rng):
    return run(bot.plan(game, "hard", run(bot.candidates(game, rng))))


def assert_perfect(game, solver, line, rng):
    plan = hard_plan(game, rng)
    after = {solver.name(longer): longer for longer in solver.longer(line)}[game.name(plan.stroke)]
    assert plan.reason != Plan.SAFE
    assert (plan.reason != Plan.LOSES) == solver.mover_wins(line) == (not solver.mover_wins(after))
    assert (plan.reason == Plan.LAST) == (not solver.longer(after))


def test_hard_is_perfect_in_every_early_position():
    solver = Solver()
    lines = [line for line in solver.openings() if line[0] in ((0, 0), (0, 1), (1, 1))]
    for line in lines:
        moves = " ".join(solver.name(line[:count]) for count in range(2, len(line) + 1))
        if solver.longer(line):
            assert_perfect(played(moves).game, solver, line, Rng(len(lines)))
        lines += solver.longer(line) if len(line) < 5 else []
    assert len(lines) > 1000


@pytest.mark.parametrize(
    ("options", "seeds"),
    [({}, 150), ({"crossing": "yes"}, 20), *(({"size": "3", **v}, 20) for v in VARIANTS)],
    ids=str,
)
def test_hard_is_perfect_after_random_play(options, seeds):
    for game, solver, line in random_positions(options, seeds):
        if game.turn:
            assert_perfect(game, solver, line, Rng(len(line)))


@pytest.mark.parametrize("size", "46")
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_hard_never_loses_an_even_sheet_that_it_starts(size, variant):
    def rival(game, seat, secret, rng):
        return random_move(game, rng)

    for seed in range(6):
        players = ["hard", "normal" if seed % 2 else rival]
        table = play_out("linedrawing", players, {"size": size, **variant}, seed)
        assert table.match.game.winners == (1,)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_pairs_of_a_hint_answer_every_reply(variant):
    rng, game = Rng(1), Rules(2, {"size": "6", **variant})
    plan = hard_plan(game, rng)
    partner = dict(plan.pairs) | {second: first for first, second in plan.pairs}
    assert len(partner) == 34
    game.apply(game.name(plan.stroke), [])
    while game.turn:
        game.apply(random_move(game, rng), [])
        end = game.ends[0]
        game.apply(game.check(game.name((end, partner[end]))), [])
    assert game.winners == (1,)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_takes_a_win_in_one(level):
    game = played("A2-B1").game
    assert {run(bot.move(game, 2, None, level, Rng(seed))) for seed in range(9)} == {"B1-A1"}


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "A1", "two points with a dash"),
        ("", "A1-A2-A3", "two points with a dash"),
        ("", "A1-A5", "A5 is not a square from A1 to D4"),
        ("", "A1-A1", "A1 is not next to A1"),
        ("", "A4-B1", "B1 is not next to A4"),
        ("A1-B2", "A1-A2", "must go on from B2"),
        ("A1-B2", "B2-A1", "A1 has been used already"),
        ("A1-B2 B2-A2", "A2-B1", "would cross A1-B2"),
        ("A2-B1 B1-A1", "A1-B2", "already over"),
    ],
)
def test_an_illegal_line_is_refused_with_its_reason(moves, move, reason):
    match = played(moves)
    with pytest.raises(Refused, match=reason):
        match.play(match.game.turn, move)


def test_with_both_ends_the_middle_of_the_line_is_still_refused():
    match = played("A1-B2 A1-A2", ends="both")
    with pytest.raises(Refused, match="from A2 or B2"):
        match.play(1, "A1-B1")


def test_a_record_may_be_loosely_spelt():
    record = records.parse("game: linedrawing\n1 a2 - b1\n2 B1-a1\n")
    assert [(entry.move, entry.answer) for entry in record.log] == [("A2-B1", ""), ("B1-A1", "")]
    assert record.match.game.winners == (2,)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_coach_is_exact_on_4x4(variant):
    solver, seen = Solver(**variant), set()
    for seed in range(40 if variant["ends"] == "one" else 4):
        rng, match, line, truth = Rng(seed), Match(Rules, 2, variant), (), []
        while not match.over:
            lines = solver.longer(line) if line else solver.openings()
            line = rng.choice(lines)
            match.play(match.game.turn, solver.name(line))
            # The plain solver is slow on the first few strokes with both ends.
            if variant["ends"] == "one" or len(line) > 4:
                wins = {solver.name(each) for each in lines if not solver.mover_wins(each)}
                right = solver.name(line) in wins
                mark = EVEN if len(lines) == 1 or not wins else BEST if right else MISTAKE
                truth.append((match.moves, mark, wins))
        verdicts = analyse("linedrawing", match)[1]
        assert all(verdict.sure for verdict in verdicts.values())
        for number, mark, wins in truth:
            assert verdicts[number].mark == mark
            assert mark != MISTAKE or verdicts[number].better in wins
            seen.add(mark)
    assert seen == {BEST, EVEN, MISTAKE}


def test_on_a_larger_sheet_the_coach_is_right_or_says_that_it_cannot_tell():
    solver, unsure, checked = Solver("5"), 0, 0
    for seed in range(10):
        rng, match, lines = Rng(seed), Match(Rules, 2, {"size": "5"}), [()]
        while not match.over:
            lines.append(rng.choice(solver.longer(lines[-1]) if lines[-1] else solver.openings()))
            match.play(match.game.turn, solver.name(lines[-1]))
        for number, verdict in analyse("linedrawing", match)[1].items():
            unsure += not verdict.sure
            if number > 4 and verdict.mark in (BEST, MISTAKE):
                assert solver.mover_wins(lines[number]) == (verdict.mark == MISTAKE)
                checked += 1
    assert unsure and checked
