"""Taps, drags and typing on every kind of screen, on the simulator and without a browser."""

import random
import shutil
from pathlib import Path

import pytest

from flows import matches_a_fresh_drawing
from pencil.club.puzzles.puzzle import squares
from pencil.core import catalog
from pencil.runtime import routes
from pencilbadge.machine import BOARDS
from pencilbadge.portable.touch.sight import centre
from touching import TODAY, Toucher

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def toucher(world):
    return Toucher(world.add())


def moves(toucher, seat=1):
    """What a seat has played so far."""
    match, made = toucher.table.match, []
    replay = match.restarted()
    replay.listener = lambda: made.append(replay.last)
    for line in match.lines():
        replay.say(line)
    return [move for who, move, _ in filter(None, made) if who == seat and move]


def playing(toucher, game, rows=None):
    toucher.start(game, rows)
    while toucher.screen != "play":
        toucher.take_turn()
    return toucher.sheet


def go_to(toucher, route, *arguments):
    toucher.sight.app.open(route, *arguments)
    toucher.tell()


# Menus and the bar.


@pytest.mark.parametrize("board", BOARDS)
def test_three_taps_start_hangman_and_one_more_guesses(world, board):
    toucher = Toucher(world.add(board))
    toucher.tap_on("Hangman")
    x, y = toucher.where("Skip", bar=True)
    if BOARDS[board].screen == (320, 240):  # the bar is shown at its own size
        toucher.tell(("down", x + 3, 234), ("up", x + 3, 234))
    else:
        toucher.tap((x, y))
    toucher.tap_on("Start")
    toucher.tap(centre((*toucher.sheet.keyboard._corner(25), 16, 12)))
    assert moves(toucher, 2) == ["Z"]


def test_play_now_goes_from_a_lesson_to_its_match(toucher):
    toucher.tap_on("Line Drawing")
    toucher.tap((80, 50))
    assert toucher.sees("2/3")
    toucher.drag((40, 50), (120, 55))
    assert toucher.sees("1/3") and ["play", "Play now"] in toucher.state["words"]
    toucher.tell(("press", "play"))
    assert toucher.screen == "play"


def test_a_tap_on_a_games_picture_opens_it(toucher):
    toucher.tap((120, 45))
    assert toucher.screen == "lesson"


def test_a_value_is_turned_both_ways_and_a_name_is_opened(toucher):
    toucher.set_up("battleships")
    toucher.tap_on("normal bot")
    assert toucher.sees("hard bot")
    toucher.tap_on("\x18", "\x18")
    assert toucher.sees("easy bot")
    toucher.tap_on("Sea")
    assert toucher.screen == "editor"
    toucher.tap_on("Rows")  # A would close this screen
    assert toucher.badge.probe.chosen_row == "Rows 10"
    toucher.tap_on("Invent a ship")
    toucher.write("RAFT\n")
    assert toucher.badge.probe.chosen_row == "Raft 1"


def test_a_long_menu_is_paged_by_a_swipe_or_its_scroll_bar(world, tmp_path):
    (tmp_path / "tracks").mkdir()
    for name in "abcdef":
        (tmp_path / f"tracks/{name}.txt").write_text("SS\n..\nFF\n")
    toucher = Toucher(world.add(drive=tmp_path))
    toucher.set_up("racing")
    toucher.tap_on("Track")
    menu = toucher.scene.menu
    toucher.drag((60, 100), (62, 40))
    assert toucher.sees("Random") and not toucher.sees("Draw a new track")
    toucher.tap((menu._x + menu._width - 1, 20))
    assert menu._first == 0 and toucher.scene.menu is menu


def test_a_question_is_answered_only_on_the_bar(toucher):
    playing(toucher, "linedrawing")
    toucher.tap_bar("Menu")
    toucher.tap_on("Give up")
    toucher.tap((80, 64))
    toucher.drag(toucher.where("Give up", bar=True), (30, 60))
    assert toucher.screen == "note"
    toucher.tap_bar("Give up")
    assert toucher.table.match.over


def test_the_result_leads_to_a_review_that_is_swiped_through(toucher, world):
    playing(toucher, "linedrawing")
    toucher.finish()
    world.advance(3000)
    toucher.tap_on("Review")
    toucher.drag((120, 60), (40, 60))
    toucher.drag((120, 60), (40, 60))
    assert toucher.screen == "review" and toucher.sees(" 2/")


def test_a_tap_is_not_passed_on_to_a_screen_that_was_not_there(toucher):
    toucher.tell(*toucher.stroke(toucher.where("Hangman")) * 3)
    assert toucher.screen == "lesson" and toucher.sees("1/3")


def test_the_page_never_lets_the_screen_go_dark(toucher, world):
    toucher.sight.app.power.used_at -= 3_600_000
    world.advance(6000)
    assert toucher.badge.display.brightness == 1


@pytest.mark.parametrize("event", [[], ["down", 1], ["down", "1", 2], ["type", 5], [[]], ["x"]])
def test_an_event_that_the_page_never_sends_is_refused(toucher, event):
    with pytest.raises(ValueError, match="no such touch"):
        toucher.finger.tell(event)


# Boards.


def test_a_shot_takes_two_taps_on_the_same_square(toucher):
    board = playing(toucher, "battleships")._boards[2]
    toucher.tap(board.centre(board.at))  # the cursor was here already
    toucher.tap(board.centre(0))
    toucher.drag(board.centre(0), board.centre(71))
    assert moves(toucher) == [] and toucher.state["aimed"] == list(toucher.sight.cursor)
    toucher.tap(board.centre(71))
    assert moves(toucher) == ["I8"] and not toucher.state["aimed"]
    toucher.tap((150, 100), 2)
    assert moves(toucher) == ["I8"] and board.at == 71
    toucher.tap(toucher.sheet._boards[1].centre(9))
    assert toucher.sees("Your own sea")


def test_every_pixel_of_a_board_belongs_to_its_own_square(toucher):
    board = playing(toucher, "jotto").board
    for square in range(board.grid.size):
        x, y = board.corner(square)
        toucher.tap((x, y) if square % 2 else (x + board.cell - 2, y + board.cell - 2))
        assert board.at == square
    assert moves(toucher) == []


def test_a_salvo_is_picked_changed_and_fired(toucher):
    sheet = playing(toucher, "salvo")
    free = [square for square in range(100) if square not in b"".join(sheet._fleet)]
    for square in (*free[:3], free[0], free[-1], free[-2]):
        toucher.tap(sheet._board.centre(square))
    assert sheet._aimed == [free[1], free[2], free[-2]] and moves(toucher) == []
    toucher.tap(sheet._board.centre(free[-2]))
    assert len(moves(toucher)) == 1
    sheet._margin.point(1, 3, 1)
    toucher.tap(centre(toucher.sight.cursor))
    assert sheet._entry == (1, 3, 1)
    toucher.tap(sheet._board.centre(list(sheet.game.sheet).index(0)))
    assert len(sheet._aimed) == 1


def test_a_line_is_drawn_by_a_drag_or_by_taps(toucher):
    sheet = playing(toucher, "linedrawing", {"Seat 2": "person"})
    at = sheet._points.centre
    toucher.drag(at(5), at(6))
    toucher.tap(at(10), 2)
    assert (moves(toucher), moves(toucher, 2)) == (["B2-B3"], ["B3-C3"])


def test_a_ring_is_arranged_and_a_punch_thrown(toucher):
    toucher.start("boxing")
    sheet = toucher.sheet
    at, before = sheet._ring.centre, bytes(sheet._values)
    toucher.tap(at(5), 2)
    toucher.tap(at(6))
    toucher.drag(at(9), at(10))
    assert [sheet._values[n] for n in (6, 5, 10, 9)] == [before[n] for n in (5, 6, 9, 10)]
    toucher.tap_bar("Done")
    toucher.tap_bar("OK")
    boxer = toucher.sheet.game.boxers[0]
    punch = boxer.punches()[0]
    toucher.tap(toucher.sheet._rings[0].centre(boxer.square(punch)), 2)
    assert moves(toucher) == [str(punch)]


@pytest.mark.parametrize("steering", ["free", "vector"])
def test_a_car_goes_where_it_is_tapped(toucher, steering):
    sheet = playing(toucher, "racing", {"Steering": steering})
    car = sheet.game.cars[0]
    for across, down in ((1, 1), (0, 2)):
        wanted = car.x + across, car.y + down
        point = centre((*sheet._viewport.corner(*wanted), 7, 7))
        toucher.tap(point)
        assert (car.x, car.y) != wanted
        toucher.tap(point)
        assert (car.x, car.y) == wanted


def test_a_dropped_in_game_needs_no_code_for_it(world, tmp_path):
    for name in ("noughts", "dots_and_boxes"):
        shutil.copytree(EXAMPLES / name, tmp_path / "games" / name)
    toucher = Toucher(world.add(drive=tmp_path))
    toucher.tap(playing(toucher, "noughts")._board.centre(5), 2)
    assert moves(toucher) == ["B3"]
    go_to(toucher, routes.HOME)
    toucher.choose(catalog.title("dots_and_boxes")[:4])
    toucher.press("start start")
    sheet = toucher.sheet
    upright = 3 * sheet.game.span + 2  # the cursor lies across, and has to be turned
    toucher.tap(sheet.page.centre(upright), 2)
    assert moves(toucher) == [sheet.game.spell(upright)]


# Ships and tracks.


def test_ships_are_put_dragged_and_turned(toucher):
    toucher.start("salvo")
    sheet, at = toucher.sheet, toucher.sheet.board.centre
    toucher.tap_bar("By hand")
    toucher.tap(at(1))
    toucher.drag(at(10), at(35), at(59))
    for square in (0, 2, 99):
        toucher.tap(at(square))
    assert list(map(list, sheet.ships)) == [[49, 59, 69, 79], [0, 10, 20], [2, 12], [99]]
    toucher.drag(at(79), at(77))
    assert list(sheet.ships[0]) == [47, 57, 67, 77]
    toucher.tap(at(57))
    assert list(sheet.ships[0]) == [46, 57, 68, 79]
    before = list(sheet.ships)
    toucher.drag(at(before[3][0]), at(57))
    assert sheet.ships == before and toucher.sees("That overlaps your battleship")
    toucher.tell(*toucher.stroke(at(57), at(55))[:-1], ("cancel",))
    assert sheet.ships == before
    matches_a_fresh_drawing(toucher)
    secret = sheet.write()
    toucher.tap_bar("OK")
    assert toucher.table.match.secrets[0] == toucher.table.match.game.read_secret(1, secret)


def test_no_dragging_makes_an_illegal_fleet_and_it_outlasts_the_power(toucher, world):
    toucher.start("battleships")
    sheet, chance = toucher.sheet, random.Random(1)
    first = list(sheet.ships)
    for _ in range(40):
        start = sheet.board.centre(chance.choice(b"".join(sheet.ships)))
        toucher.drag(
            start, *[(chance.randrange(-20, 120), chance.randrange(140))][: chance.randrange(2)]
        )
        sheet.game.read_secret(1, sheet.write())
    assert sheet.ships != first
    world.advance(4000)
    toucher.badge.reset()
    again = Toucher(toucher.badge)
    again.tap_on("Continue")
    assert again.sheet.ships == sheet.ships


def test_a_track_is_drawn_with_a_finger_and_named_by_typing(toucher):
    toucher.set_up("racing")
    toucher.tap_on("Track", "Draw a new track")
    road = toucher.scene._road
    down = [(40 + y % 3, y) for y in range(20, 45)]  # with a wobble
    across = [(x, 46) for x in range(40, 70)]
    slant = [(70 + n, 46 + n) for n in range(24)]
    toucher.drag(*down, *across, *slant, *[(94, y) for y in range(70, 92)])
    ways = [word.rstrip("0123456789") for word in road.spell().split()[2:]]
    assert road.xs[0] == 9 and ways[0] == ways[-1] == "s" and {"e", "se"} <= {*ways}
    assert len(ways) <= 6 and abs(road.xs[-1] - 22) <= 1
    length = len(road.headings)
    toucher.tap((94, 14))  # only a drag of the brush rubs out
    assert len(road.headings) == length
    toucher.tap_bar("Finish")
    toucher.write("LOOP\n")
    assert toucher.screen == "trackmenu" and toucher.badge.probe.chosen_row == "Loop"


# Typing.


def test_quick_typing_loses_no_guess(toucher):
    playing(toucher, "hangman")
    assert toucher.state["letters"] == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    wanted = [c for c in "AZQJXK" if c not in toucher.sheet.game.tried]
    toucher.write("".join(wanted))
    assert moves(toucher, 2) == wanted


def test_nor_does_it_while_another_badge_answers(world):
    guesser, setter = Toucher(world.add()), Toucher(world.add())
    world.ring()
    for each in (guesser, setter):
        each.choose("Link")
    assert world.advance(9000, lambda: guesser.sees("Linked!"))
    guesser.tap_on("Choose a game", "Hangman", "Start")
    assert world.advance(9000, lambda: setter.sees("offers"))
    setter.tap_on("Join")
    assert world.advance(9000, lambda: setter.sees("Think of a word"))
    setter.write("ZEBRA\n")
    assert world.advance(9000, lambda: guesser.sees("Try a letter"))
    guesser.write("EQB")
    world.advance(3000)
    assert moves(guesser, 2) == ["E", "Q", "B"]
    assert setter.state["secret"] and setter.state["waiting"] and not guesser.state["secret"]


def test_a_secret_is_typed_and_then_hidden_by_touch(toucher):
    toucher.start("jotto")
    toucher.write("\bBIRT\bD\n")
    assert toucher.sees("Hide the letters") and not toucher.state["letters"]
    before = list(toucher.sheet.squares)
    toucher.tap(toucher.sheet.board.centre(0))
    toucher.tap(toucher.sheet.board.centre(23))
    assert toucher.sheet.squares[::23] == before[::-23]
    toucher.tap_on("Ready")
    assert toucher.table.match.secrets[0][1] == "BIRD"


def test_a_name_is_typed(toucher):
    toucher.set_up("boxing")
    toucher.tap_on("Seat 1")
    toucher.write("ZOË-ŁUCJA 2\n")
    assert toucher.sees("Zoë-Łucja 2")


def test_practice_is_chosen_by_touch_and_spelled_with_its_accents(world, tmp_path):
    words = ["élève", "cœur", "straße", "ice cream", "garçon"]
    (tmp_path / "words").mkdir()
    (tmp_path / "words/week.txt").write_text("\n".join(words), encoding="utf-8")
    (tmp_path / "roster.txt").write_text("Ada\nBen\n")
    toucher = Toucher(world.add(drive=tmp_path))
    go_to(toucher, routes.PRACTICE, {"list": "week.txt"})
    toucher.tap_on("Start", "Ben")
    for _ in words:
        keys = [key.upper() if key != "ß" else key for key in toucher.scene.word]
        toucher.tap_bar("Cover")
        toucher.write([*keys, "\n"])
        assert toucher.sees("Right!") and toucher.sees("Ben")
        toucher.tap((80, 100))
    assert toucher.sees("5 of 5")


def test_a_tournament_is_set_up_by_touch(toucher):
    go_to(toucher, routes.TOURNAMENT)
    toucher.tap_on("all play all", "1. Player 1")
    toucher.write("ADA\n")
    assert toucher.sees("knockout") and toucher.sees("1. Ada")
    toucher.tap_on("Start")
    assert toucher.screen == "standings"


# Secrets.


def test_a_double_tap_does_not_pass_a_hand_over(toucher, world):
    toucher.start("battleships", {"Seat 2": "person"})
    if toucher.screen == "handover":
        toucher.press("select")
    toucher.tap(toucher.where("OK", bar=True), 2)
    assert toucher.screen == "handover"
    world.advance(500)
    toucher.tap_bar("me")
    assert toucher.screen == "hide" and toucher.sheet.seat == 2


@pytest.mark.parametrize(
    "game, rows, secret",
    [
        ("battleships", {}, True),
        ("hangman", {}, False),
        ("hangman", {"Word by": "person", "Guesser": "easy bot"}, True),
        ("boxing", {}, False),
        ("racing", {}, False),
    ],
)
def test_the_page_is_told_of_a_secret(toucher, game, rows, secret):
    toucher.start(game, rows)
    if toucher.screen == "hide":
        assert toucher.state["secret"]
        toucher.press("start a")
        toucher.badge.tap("a")
    toucher.badge._clock.advance(10**6, lambda: toucher.screen == "play" and toucher.sheet)
    assert toucher.screen == "play" and toucher.state["secret"] == secret


# Puzzles.


def test_the_puzzle_of_the_day_is_solved_by_touch(toucher):
    go_to(toucher, routes.PUZZLES)
    toucher.tap_bar("Skip")
    toucher.tap_on("Puzzle of the day")
    scene, attempt = toucher.scene, toucher.scene.attempt
    assert toucher.sees(f"Easy puzzle {TODAY}") and toucher.state["days"] == {}

    def at(square):
        return centre((*scene.view.corner(square), 14, 14))

    square, marks = squares(attempt.unknown)[0], []
    for _ in range(3):
        toucher.tap(at(square))
        marks.append((attempt.ships >> square & 1, attempt.water >> square & 1))
    assert marks == [(1, 0), (0, 1), (0, 0)]
    lines = scene.geometry.lines
    toucher.tap(centre(scene.view.count_box(2)))
    toucher.drag(at(squares(lines[4])[0]), at(squares(lines[4])[-1]))
    assert not attempt.unknown & (lines[2] | lines[4]) and attempt.ships == attempt.bare[0]
    for square in squares(attempt.puzzle.ships & ~attempt.ships):
        toucher.tap(at(square), 1 + (attempt.water >> square & 1))
    assert toucher.sees("Solved!") and toucher.state["days"] == {str(TODAY): True}


def test_a_puzzle_is_opened_by_its_tile_or_its_typed_number(toucher):
    go_to(toucher, routes.PUZZLES)
    toucher.tap_bar("Skip")
    toucher.tap_on("11")
    assert toucher.sees("Easy puzzle 11")
    toucher.tap_bar("Menu")
    toucher.tap_on("Save and quit", "Type a number", "7")
    toucher.write("05\b9\n")
    assert toucher.sees("Easy puzzle 709")


@pytest.mark.parametrize("start", [*catalog.names(), "", "PUZZLES", "CHALLENGES", "TOURNAMENT"])
def test_no_touch_breaks_a_screen(toucher, start):
    """`Toucher` fails on a crash, on damaged text, and on a touch that never ends."""
    if start.isupper():
        go_to(toucher, getattr(routes, start))
    elif start:
        toucher.start(start)
    chance, frames = random.Random(start), set()
    for _ in range(70):
        points = [(chance.randrange(160), chance.randrange(135)) for _ in range(3)]
        kind = chance.randrange(8)
        if kind < 5:
            toucher.tap(points[0], 1 + kind % 2)
        elif kind < 7:
            toucher.drag(*points)
        else:
            toucher.write(chance.choice("AEST1\b\n"))
            toucher.tell(("press", "a"))
        frames.add(toucher.badge.frame().tobytes())
    assert len(frames) > 10
