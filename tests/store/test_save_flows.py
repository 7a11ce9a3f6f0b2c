"""Saving as a player meets it: by the buttons, on the real firmware."""

import pytest

import saves
from flows import golden, matches_a_fresh_drawing
from pencil.core import catalog
from pencil.core.table import PERSON
from pencil.store import Store, slots
from pencil.store.packing import pack
from pencilbadge.cli import main
from pencilbadge.playing.player import Player
from pencilbadge.release import build, install
from pencilbadge.saves.flash import Flash
from saves import advance, deal


@pytest.fixture
def badge_with(world, tmp_path):
    """Somebody at a badge whose drive holds the save file of some flash."""

    def make(flash):
        (tmp_path / slots.FILE).write_bytes(flash.read(0, slots.SIZE))
        return Player(world.add(drive=tmp_path))

    return make


def switched_off_and_on(world, player, after_ms=2000):
    world.advance(after_ms)
    player.badge.reset()
    return Player(player.badge)


def play(player, turns, seats=None):
    player.start("battleships", seats)
    for _ in range(turns):
        player.take_turn()
    return bytes(player.table.match.transcript)


def more(player, row):
    player.press("start")
    player.choose(row)


def test_power_on_offers_continue_first_and_the_match_is_where_it_was(world, player):
    transcript = play(player, 4)
    player = switched_off_and_on(world, player)
    assert player.sees("Continue")
    player.press("a")
    assert player.screen == "play" and player.table.match.moves > 4
    assert player.table.match.transcript == transcript
    player.take_turn()


@pytest.mark.parametrize("redraw_ms", [0, 150])
def test_a_move_is_saved_within_two_seconds_while_the_cursor_keeps_moving(world, player, redraw_ms):
    badge = player.badge
    play(player, 2)
    world.advance(2000)
    moves = player.table.match.moves
    player.press("start a")
    badge.tap("a")
    assert world.advance(100, lambda: player.table.match.moves > moves)
    badge.hold("right")
    world.advance(400)
    # After a redraw that outlasts the button's repeat, every pass of the loop has a press.
    badge.on_sleep.append(lambda: redraw_ms and badge.wait(1000 * redraw_ms))
    world.advance(1500)
    content = (badge.drive.folder / slots.FILE).read_bytes()
    assert Store(Flash(content=content)).resume("battleships").match.moves > moves


def test_pass_and_play_resumes_behind_the_hand_over(world, player):
    play(player, 9, {"Seat 2": "person"})
    assert player.table.match.moves
    player = switched_off_and_on(world, player)
    screens = []
    player.badge.tap("a")
    world.advance(2000, until=lambda: screens.append(player.screen))
    assert screens[-1] == "handover"
    assert player.badge.probe.app.scenes[0].sheet is None and not player.sees("sea")


def test_saving_never_rewrites_the_fat_or_the_directory(world, badge_with):
    player = badge_with(Flash(content=bytes(slots.SIZE)))
    play(player, 5)
    world.advance(2000)
    assert player.table.saved == player.table.version
    assert player.badge.drive.table_writes == 0


def test_settings_are_kept(world, player):
    more(player, "Settings")
    player.point("Brightness")
    player.press("left")
    brightness = player.badge.display.brightness
    assert switched_off_and_on(world, player).badge.display.brightness == brightness < 1


def test_a_full_drive_is_left_as_it_is_until_there_is_room(world, tmp_path):
    (tmp_path / "film.mp4").write_bytes(bytes(1900 * 1024))
    player = Player(world.add(drive=tmp_path))
    player.badge.probe.app.store.set("volume", "1")
    world.advance(2000)
    assert player.sees("The drive is full") and not (tmp_path / slots.FILE).exists()
    (tmp_path / "film.mp4").unlink()
    assert switched_off_and_on(world, player).badge.probe.app.store.get("volume") == "1"


def test_a_drive_that_cannot_be_written_does_not_stop_play(world, tmp_path):
    (tmp_path / slots.FILE).mkdir()
    player = Player(world.add(drive=tmp_path))
    player.start("battleships")
    world.advance(2000)
    assert player.sees("read-only or damaged")
    player.press("a")
    for _ in range(3):
        player.take_turn()
    player.press("start")
    player.choose("Quit")
    player.choose("Continue")
    assert player.table.match.moves == 4


def test_saves_of_a_newer_format_are_left_alone_with_a_message(world, badge_with, tmp_path):
    flash = saves.from_the_future()
    player = badge_with(flash)
    world.advance(100)
    assert player.sees("newer Pencilbadge")
    player.press("a")
    assert not player.sees("Continue")
    assert play(player, 3)
    world.advance(3000)
    assert (tmp_path / slots.FILE).read_bytes() == flash.read(0, slots.SIZE)


def test_a_save_that_cannot_be_replayed_is_set_aside_once(world, badge_with):
    flash = Flash()
    store, parts = Store(flash), pack(advance(deal(), 4), {})
    store.put("battleships", [*parts[:2], parts[2][:] + b"Z99\n", *parts[3:]])
    store.flush()
    player = badge_with(flash)
    for _ in range(2):
        player.press("a")
        assert player.sees("has been set aside")
        player = switched_off_and_on(world, player, 0)
        assert player.screen == "home" and not player.sees("Continue")
        more(player, "Past matches")
        assert player.text.count("Set aside") == 1


def test_a_match_set_aside_can_be_tried_again(badge_with):
    flash = Flash()
    store, table = Store(flash), advance(deal(), 8)
    store.keep(table)
    store.flush()
    player = badge_with(flash)
    referee = player.badge.modules["pencil.core.catalog"]
    rules, referee.rules = referee.rules, lambda name: 1 // 0
    player.press("a")
    assert player.sees("has been set aside")
    referee.rules = rules
    player.press("a")
    more(player, "Past matches")
    player.press("a")
    assert player.table.match.transcript == table.match.transcript


def test_a_crash_keeps_the_match_and_a_traceback_for_export(world, player, tmp_path):
    transcript = play(player, 3)
    player.scene.sheet.press = lambda button: 1 // 0
    player.may_crash = True
    player.press("left")
    assert player.sees("ZeroDivisionError")
    player = switched_off_and_on(world, player, 0)
    player.press("a")
    assert player.table.match.transcript == transcript
    assert main(["export", str(player.badge.drive.folder), "--out", str(tmp_path)]) == 0
    assert "in press" in (tmp_path / "crash.log").read_text()


def test_installing_over_an_older_release_keeps_the_saves(tmp_path):
    content = saves.lived_in().read(0, slots.SIZE)
    install.apply(install.plan({"code.py": b"old", "lib/pencil/old.mpy": b"old"}, tmp_path))
    build.write({slots.FILE: content}, tmp_path)
    install.apply(install.plan({"code.py": b"new"}, tmp_path))
    assert (tmp_path / slots.FILE).read_bytes() == content


def finished(*tables):
    flash = Flash()
    store = Store(flash)
    for table in tables:
        store.finish(table)
        store.flush()
    return flash


@pytest.mark.parametrize("name", catalog.names())
def test_a_past_match_is_stepped_through_both_ways(badge_with, name):
    table = advance(deal(name, (PERSON, "normal")), level="normal")
    moves = table.match.moves
    player = badge_with(finished(table))
    more(player, "Past matches")
    player.press("a")
    assert player.sees(f"0/{moves}")
    player.press("left right right")
    assert None not in [player.scene.stage.sheet.secrets[s - 1] for s in table.match.game.keepers]
    assert player.sees(f"2/{moves}") and matches_a_fresh_drawing(player)
    second = player.text[:2]
    player.press("right left")
    assert player.text[:2] == second
    player.press("right " * 12 + "select " + "down " * (moves // 10 + 1) + "left right right")
    assert player.sees(f"{moves}/{moves}")
    assert player.scene.shown.match.transcript == table.match.transcript
    player.press("start")
    assert player.screen == "history" and f"games.{name}.rules" not in player.badge.modules


def test_a_match_given_up_is_reviewed_from_the_result_and_counted(world, player):
    play(player, 4)
    player.press("start")
    player.choose("Give up")
    player.press("a a")
    player.choose("Review")
    player.press("down left")
    golden(player, "saves-review")
    player.press("right")
    assert player.sees("You gave up")
    player = switched_off_and_on(world, player)
    assert not player.sees("Continue")
    more(player, "Past matches")
    assert player.sees("Lost") and player.sees("6 moves")
    player.press("b")
    player.choose("Scores")
    assert player.text.count("1") == 1


def test_history_and_scores_fit_the_longest_names(badge_with):
    races = []
    for length in range(4, 9):
        rows = "/".join("s" + "." * length + "f")
        races.append(deal("racing", [PERSON], track=f"{'w' * 12}={rows}", steering="tight"))
    others = [deal("salvo", [PERSON] * 8), deal("linedrawing", [PERSON] * 2)]
    tables = [advance(table, level="hard") for table in races + others]
    tables += [saves.won_by(1 + n % 2, (PERSON, ("easy", "hard")[n > 2])) for n in range(5)]
    player = badge_with(finished(*tables))
    more(player, "Past matches")
    golden(player, "saves-history")
    player.press("down " * 10 + "b")
    player.choose("Scores")
    player.press("right right right")
    while not player.sees("5 bests"):
        player.press("select")
        assert not player.sees("The whole badge")
    player.press("up")
    assert player.sees("Motor Racing") and player.sees("Wwww")
    player.press("left")
    golden(player, "saves-scores")


def test_empty_history_and_scores_say_so(player):
    more(player, "Past matches")
    player.press("a down")
    assert player.sees("None yet")
    player.press("b")
    player.choose("Scores")
    player.press("down a left")
    assert player.sees("Beat a bot")
