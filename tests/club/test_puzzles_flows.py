"""Fleet puzzles, by their buttons."""

import random
from datetime import date, timedelta

import pytest

from flows import golden, matches_a_fresh_drawing
from pencil.club.puzzles import LAST, hints
from pencil.club.puzzles.make import make
from pencil.club.puzzles.progress import MOST_PAGES, PAGE, SolvedPuzzles, is_day
from pencil.club.puzzles.puzzle import squares
from pencil.core.table import run
from pencil.runtime import routes
from pencilbadge.bench.session import SAVED_MS
from pencilbadge.playing.player import Player


@pytest.fixture
def solver(player):
    """Somebody at the puzzles' menu, who has read how to play."""
    player.choose("Fleet puzzles")
    assert player.screen == "lesson"
    player.press("a a a")
    return player


def go(player, square):
    scene = player.scene
    row, column = divmod(square - scene.geometry.down - 1, scene.geometry.down)
    while scene.at // scene.geometry.down != row:
        player.press("down")
    while scene.at % scene.geometry.down != column:
        player.press("right")


def finish(player):
    attempt = player.scene.attempt
    for square in squares(attempt.puzzle.ships & ~attempt.ships):
        go(player, square)
        player.press("a")


def restarted(world, player):
    world.advance(SAVED_MS)
    player.badge.power_off()
    player.badge.power_on()
    player = Player(player.badge)
    player.choose("Fleet puzzles")
    return player


def visit(player, *where):
    player.badge.probe.app.open(routes.PUZZLES, *where)
    player.badge.settle()
    player.check()


def test_a_puzzle_solved_alone_earns_a_star_that_outlasts_the_power(world, solver):
    solver.choose("New puzzle")
    finish(solver)
    assert solver.sees("Solved!") and solver.sees("★")
    solver.press("a")
    assert solver.sees("Easy puzzle 2")
    solver = restarted(world, solver)
    assert solver.sees("1 solved 1 ★") and solver.sees("Continue easy 2")
    golden(solver, "puzzles-menu")


def test_a_hint_costs_the_star_even_after_undoing_starting_again_and_a_power_cut(world, solver):
    solver.press("a start a a b start")
    solver.choose("Start again")
    solver.press("a")
    solver = restarted(world, solver)
    solver.choose("Continue")
    finish(solver)
    assert solver.sees("Solved!") and not solver.sees("★")
    solver.press("b")
    assert solver.sees("1 solved 0 ★") and not solver.sees("Continue")


def test_the_marks_outlast_the_power(world, solver):
    solver.turn("Level", "hard, 10x10")
    solver.choose("New puzzle")
    solver.press("a right select down left left select right up")
    before = solver.badge.frame().tobytes()
    solver = restarted(world, solver)
    solver.choose("Continue hard 1")
    assert solver.badge.frame().tobytes() == before


def test_undo_takes_back_a_mark_a_whole_line_and_starting_again(solver):
    solver.choose("New puzzle")
    attempt, seen = solver.scene.attempt, []
    for keys in "a", "select", "select", "down left select", "start down down a a":
        seen.append((attempt.ships, attempt.water))
        solver.press(keys)
        assert (attempt.ships, attempt.water) != seen[-1]
        assert matches_a_fresh_drawing(solver)
    assert not attempt.begun
    while seen:
        solver.press("b")
        assert (attempt.ships, attempt.water) == seen.pop()
        assert matches_a_fresh_drawing(solver)
    solver.press("b")
    assert solver.sees("Nothing to undo")


def test_a_given_square_stays_as_it_is(solver):
    solver.choose("New puzzle")
    go(solver, squares(solver.scene.attempt.puzzle.shown)[0])
    solver.press("a select")
    assert solver.sees("That square is given") and not solver.scene.attempt.begun


def test_hints_mend_a_mistake_and_then_solve_a_hard_puzzle(solver):
    visit(solver, "hard", 12)
    attempt, pictured = solver.scene.attempt, False
    go(solver, squares(attempt.unknown & ~attempt.puzzle.ships)[0])
    solver.press("a start a")
    assert solver.sees("Oops!")
    while not attempt.solved:
        if solver.sees("spare") and not pictured:
            golden(solver, "puzzles-hint")
            pictured = True
        solver.press("a")
        assert matches_a_fresh_drawing(solver)
        solver.press("" if attempt.solved else "start a")
    assert pictured


def test_every_hint_fits_its_column(solver):
    solver.choose("New puzzle")
    width = solver.badge.modules["pencil.club.puzzles.solving"].HINT_WIDTH
    for words in (*hints.WORDS, hints.WRONG_SHIP, hints.WRONG_WATER):
        text = words.format(line="column", length=4)
        lines = solver.scene.screen.wrap(text, width)
        assert len(lines) <= 10 and " ".join(lines) == text


def test_a_typed_number_gives_the_desktops_puzzle(solver):
    solver.turn("Level", "normal, 8x8")
    solver.choose("Type a number")
    solver.press("start")
    assert solver.sees("Type a number first")
    solver.press("right a a b " + "right a " * 3 + "down a a a a a")
    assert solver.sees("No more than 8 digits")
    solver.press("start")
    puzzle, expected = solver.scene.attempt.puzzle, run(make(1, 23450000))
    assert solver.sees("Normal puzzle 23450000")
    assert (puzzle.ships, puzzle.shown) == (expected.ships, expected.shown)


def test_another_puzzle_asks_before_it_costs_marks(solver):
    visit(solver, "normal", 7)
    visit(solver, "easy", 8)
    assert solver.sees("Easy puzzle 8")
    solver.press("left select")
    visit(solver, "hard", 8)
    assert solver.sees("Your marks in easy puzzle 8 will be rubbed out.")
    solver.press("b")
    visit(solver, "easy", 8)
    assert solver.scene.attempt.begun
    visit(solver, "hard", 8)
    solver.press("a")
    assert solver.sees("Hard puzzle 8")


def test_the_wait_shows_life_and_can_be_given_up_at_no_cost(world, solver):
    solver.press("a left select")
    visit(solver, "hard", 988)
    solver.badge.tap("a")
    frames = set()
    world.advance(5000, lambda: frames.add(solver.badge.frame().tobytes()) or len(frames) > 4)
    assert solver.screen == "making"
    solver.press("b")
    solver.choose("Continue easy 1")
    assert solver.scene.attempt.begun


@pytest.mark.parametrize("where", [("evil", 1), ("easy", -1), ("easy", LAST + 1)])
def test_a_link_to_no_puzzle_says_so(player, where):
    visit(player, *where)
    assert player.sees("No such puzzle")


class Shelf(dict):
    def blobs(self, kind):
        return list(self)

    def blob(self, kind, name):
        return self[name]

    def put_blob(self, kind, name, data):
        self[name] = data


def test_the_logbook_keeps_stars_skips_the_solved_and_forgets_strays_first():
    shelf = Shelf()
    book = SolvedPuzzles(shelf, 0)
    for number, star in (1, True), (1, False), (2, False), (0, True), (LAST, False), (4, False):
        book.enter(number, star)
    book = SolvedPuzzles(shelf, 0)
    assert (book.totals(), book.page(1)[:4]) == ([5, 2], [2, 1, 0, 1])
    assert [book.following(number) for number in (0, 3, LAST - 1)] == [3, 5, 3]
    assert SolvedPuzzles(shelf, 1).totals() == [0, 0]
    for page in range(2, 2 * MOST_PAGES):
        book.enter(page * PAGE, False)
    assert book.page(1)[:4] == [2, 1, 0, 1]
    assert len(shelf["puzzles easy"]) == 1024


def test_mashing_the_buttons_breaks_nothing(solver):
    rng, seen = random.Random(4), set()
    for _ in range(500):
        solver.press(
            rng.choice(
                ["a", "a", "a", "b", "select", "start", "up", "down", "down", "left", "right"]
            )
        )
        seen.add(solver.screen)
        if solver.screen in ("home", "settings") or not rng.randrange(25):
            visit(solver, rng.choice(["", "", "normal"]), 3)
    assert {"solving", "puzzlemenu", "numberpad", "note"} <= seen


def test_the_puzzle_of_the_day_takes_a_date_and_remembers_the_month(solver):
    solver.turn("Level", "hard, 10x10")
    solver.choose("Puzzle of the day")
    solver.scene.typed = "20310229"
    solver.press("start")
    assert solver.sees("That is not a date")
    solver.press("b down right a start")
    assert solver.sees("Easy puzzle 20310227")
    finish(solver)
    solver.press("a")
    assert solver.text[0] == "Easy puzzle 1"  # and not tomorrow's
    solver.press("start")
    solver.choose("Save and quit")
    solver.choose("Puzzle of the day")
    assert "203102" in solver.text


def test_a_day_is_what_the_calendar_calls_one():
    for year in (2000, 2027, 2028, 2100):
        days = [date(year, 1, 1) + timedelta(n) for n in range(366)]
        real = [int(f"{day:%Y%m%d}") for day in days if day.year == year]
        assert list(filter(is_day, range(year * 10000, year * 10000 + 10000))) == real
