"""Motor Racing by its buttons."""

import itertools

import pytest

from circuits import CIRCUITS
from flows import golden, matches_a_fresh_drawing
from pencil.core.table import Table
from pencilbadge.games.racing.check import as_rows
from pencilbadge.games.racing.solver import fewest_moves
from pencilbadge.games.racing.trials import slalom
from pencilbadge.playing.player import Player

BEND = "down " * 6 + "right " * 9 + "select right right right select " + "down " * 6
BEND_ROAD = "road 4 s6 e9 se3 s6"


def open_editor(player):
    player.set_up("racing")
    player.choose("Track")
    player.choose("Draw a new")


def name_it(player, name):
    player.press("a")
    player.type(name, player.scene.speller)
    player.press("start")


def owner_of(world, tracks):
    player = Player(world.add())
    folder = player.badge.drive.folder / "tracks"
    folder.mkdir(exist_ok=True)
    for name, text in tracks.items():
        (folder / name).write_text(text)
    return player


def test_a_solo_race_by_the_hints_makes_par(player):
    player.start("racing", {"Players": "1"})
    fewest = fewest_moves(as_rows(player.table.match.game.track), False)
    assert player.sees(f"par {fewest}")
    for _ in range(4):
        player.take_turn()
    player.press("start a")
    assert player.sees("to stop")
    golden(player, "racing-hint")
    player.finish()
    assert player.sees(f"Meadow in {fewest} moves. A perfect race!")


def test_six_cars_are_drawn_the_same_piece_by_piece(player):
    player.start("racing", {"Players": "6", "Track": "hairpins"})
    for _ in range(4):
        player.take_turn()
        player.press("left up right down")
        assert matches_a_fresh_drawing(player)
    golden(player, "racing-six-cars")


def test_a_crash_asks_first_and_the_other_car_races_on(player):
    player.start("racing")
    player.press("up up")
    assert player.sees("crash")
    player.press("a")
    assert player.sees("Really crash?")
    player.press("b")
    assert player.table.match.moves == 0
    player.press("a a")
    assert player.table.match.game.cars[0].fate == "crash"
    assert player.sees("Robot wins!")


@pytest.mark.parametrize("steering", ["free", "tight"])
def test_the_pad_reaches_every_legal_move(player, steering):
    player.start("racing", {"Players": "1", "Steering": steering})
    aim = player.scene.sheet._aim
    car = aim.car
    for speed in (*range(1, 18), 40):
        for heading in range(8):
            car.moves, car.speed, car.heading = 5, speed, heading
            reached = [(heading, speed)]
            for move in reached:
                for button in range(4, 8):
                    aim.choose(*move)
                    aim.press(button)
                    if aim.move not in reached:
                        reached.append(aim.move)
            assert set(reached) == set(car.choices())


def test_the_pad_reaches_all_nine_squares_but_never_stands_still(player):
    player.start("racing", {"Players": "1", "Steering": "vector"})
    aim = player.scene.sheet._aim
    for aim.car.across, aim.car.down in itertools.product(range(-3, 4), repeat=2):
        reached = aim.car.choices()[:1]
        for move, button in ((move, button) for move in reached for button in range(4, 8)):
            aim.choose(*move)
            aim.press(button)
            reached += {aim.move} - set(reached)
        assert set(reached) == set(aim.car.choices())


def test_a_vector_race_shows_nine_squares_and_speeds_as_arrows(player):
    player.start("racing", {"Steering": "vector", "Players": "3"})
    assert player.sees("1\u25bc")
    for _ in range(5):
        player.take_turn()
        player.press("left up right")
        assert matches_a_fresh_drawing(player)
    golden(player, "racing-vector")
    player.finish()
    assert player.sees("Meadow in")


@pytest.mark.parametrize("steering", ["free", "vector"])
def test_only_a_vector_race_loads_its_code(player, steering):
    player.start("racing", {"Steering": steering})
    player.take_turn()
    assert any("vector" in name for name in player.badge.modules) == (steering == "vector")


@pytest.mark.parametrize("steering", ["free", "vector"])
def test_the_preview_is_what_then_happens(player, steering):
    player.start("racing", {"Players": "1", "Steering": steering})
    car = player.table.match.game.cars[0]
    for keys in ("right", "left", "down", "right down", "up"):
        player.press(keys)
        aim = player.scene.sheet._aim
        move, end, answer = car.write(*aim.move), aim.end, aim.answer
        player.press("a a" if answer else "a")
        assert (player.table.match.last, (car.x, car.y)) == ((1, move, answer), end)
        if answer:
            break
    assert car.moves > 2


def test_looking_around_makes_no_move(player):
    player.start("racing")
    before = player.badge.frame().tobytes()
    player.press("select down down down down")
    assert player.scene.sheet._viewport.top == 16
    player.press("a")
    assert player.table.match.moves == 0
    assert player.badge.frame().tobytes() == before


def test_people_with_long_names_take_turns(player):
    for seat in (1, 2):
        player.badge.probe.app.store.set(f"name {seat}", "WM"[seat - 1] * 8)
    player.start("racing", {"Seat 2": "person", "Track": "random", "Steering": "tight"})
    player.take_turn()
    assert player.sees("MMMMMMMM: move 1")
    player.finish()
    assert player.sees("wins!")


def test_a_drawn_track_is_kept_and_raced(player):
    open_editor(player)
    player.press(BEND + "down up right b")
    assert matches_a_fresh_drawing(player)
    golden(player, "racing-editor")
    name_it(player, "LOOP")
    assert player.screen == "trackmenu"
    player.press("a start")
    assert player.table.match.game.options["track"] == "loop = " + BEND_ROAD
    player.finish()
    assert player.sees("Loop in")


def test_the_editor_says_why_not(player):
    open_editor(player)
    player.press("down a")
    assert player.sees("Draw further down")
    player.press("down " * 6 + "right right up")
    assert player.sees("Too close")
    player.press("a")
    assert player.sees("End going down")
    player.press("down " + "left " * 2)
    assert player.sees("Too close")
    player.press("down")
    name_it(player, "SNAKE")
    assert player.sees("That name is taken")


def test_a_drawn_track_can_be_redrawn_and_thrown_away(player):
    open_editor(player)
    player.press(BEND)
    name_it(player, "A")
    store = player.badge.probe.app.store
    player.press("select a down down a start")
    assert store.blob("track", "a").decode() == BEND_ROAD[:-1] + "8"
    player.press("a")
    player.choose("Track")
    player.point("A")
    player.press("select down a a")
    assert store.blobs("track") == []
    player.press("b start")
    assert player.table.match.game.name == "meadow"


@pytest.mark.parametrize("name", CIRCUITS)
def test_a_usual_racetrack_file_is_raced(world, name):
    player = owner_of(world, {"loop.txt": "\n".join(CIRCUITS[name])})
    player.start("racing", {"Players": "4", "Track": "loop"})
    assert player.scene.sheet._aim.answer == ""
    golden(player, f"racing-{name.lower()}-track")
    player.finish()
    assert player.sees("Loop in")


def test_a_doubtful_file_says_so_before_it_is_chosen(world):
    player = owner_of(world, {"stairs.txt": "SSS\n ...\n  FFF"})
    player.set_up("racing")
    player.choose("Track")
    player.point("Stairs")
    assert player.sees("see line 2")
    player.press("a")
    assert player.sees("Line 2: blanks are ignored")
    player.press("a start")
    assert player.table.match.game.name == "stairs"


def test_a_doubtful_file_that_is_turned_to_says_so_once(world):
    player = owner_of(world, {"stairs.txt": "SSS\n ...\n  FFF"})
    player.start("racing", {"Track": "stairs"})
    assert player.sees("line 2: blanks are ignored")
    player.press("a start")
    assert player.table.match.game.name == "stairs"


def test_the_owners_files_are_offered_and_a_bad_one_says_why(world):
    player = owner_of(
        world, {"Slalom.txt": slalom().replace("/", "\n"), "bad.txt": "SS\n.x\nFF", "._a.txt": "?"}
    )
    player.set_up("racing", {"Players": "6", "Steering": "tight"})
    player.choose("Track")
    assert [player.scene.menu.title(row) for row in (1, 2, 3)] == ["Bad", "Slalom", "Meadow"]
    player.choose("Bad")
    assert player.sees("line 2: column 2 is not")
    player.press("a")
    player.choose("Slalom")
    player.press("start")
    for _ in range(3):
        player.take_turn()
    game = player.table.match.game
    assert "/".join(as_rows(game.track)).lower() == slalom()
    # The match needs the file no longer.
    twin = Table("racing", ["hard"] * 6, [""] * 6, game.options, 1)
    assert twin.match.game.track.bits == game.track.bits
