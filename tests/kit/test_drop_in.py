"""Games that are copied onto the drive."""

import shutil
from pathlib import Path

import pytest

from flows import golden
from pencil.core import catalog
from pencil.store import Store
from pencilbadge.bench import figures, scripts
from pencilbadge.playing.player import Player
from pencilbadge.release import build
from pencilbadge.saves.flash import Flash

NOUGHTS = Path(__file__).parents[2] / "examples/noughts"


def drop(drive, name="noughts", only=None):
    folder = drive / "games" / name
    folder.mkdir(parents=True)
    for path in NOUGHTS.glob("*.py"):
        if not only or path.name in only:
            (folder / path.name).write_text(path.read_text().replace("games.noughts", ""))
    return folder


def restarted(player, world):
    world.advance(3000)
    player.badge.reset()
    return Player(player.badge)


def test_the_released_example_plays_resumes_and_is_reviewed_and_counted(tmp_path, world):
    shutil.copytree(NOUGHTS, tmp_path / "games/noughts")
    player = Player(world.add(drive=tmp_path))
    player.start("noughts", {"Seat 2": "easy bot"})
    player.take_turn()
    player = restarted(player, world)
    player.choose("Continue")
    player.finish()
    assert player.sees("You win!")
    player.choose("Review")
    player.press("right b b start")
    player.choose("Scores")
    assert (player.text[0], player.text.count("1")) == ("Noughts", 1)


def test_rules_and_a_screen_are_enough(tmp_path, world):
    folder = drop(tmp_path, "three", ("rules.py", "screen.py"))
    about = "\r\nThree Up\r\nGet three\r\nin a row.\r\n\r\n" + "Take turns to mark a square. " * 7
    (folder / "about.txt").write_text(about, "utf-16")
    player = Player(world.add(drive=tmp_path))
    player.point("Three Up")
    assert player.sees("Get three in a")
    player.press("a")
    assert player.sees("1/2") and player.sees("Take turns")
    player.press("start")
    player.turn("Seat 2", "hard bot")
    player.press("start")
    player.finish()
    assert player.sees("Rematch") and player.table.match.moves > 6  # both sides block


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("rules.py", "class Rules(:\n", "SyntaxError"),
        ("rules.py", None, "ImportError"),
        ("screen.py", "import os\n\nos.explode()\n", "screen.py, line 3"),
        ("bot.py", "def move(*given):\n    return 1 / 0\n", "bot.py, line 2"),
        ("rules.py", "import sys\nsys.exit()\n", "rules.py, line 2 SystemExit"),
        ("screen.py", "class Mine(BaseException):\n    pass\nraise Mine\n", "line 3 Mine"),
        ("bot.py", "def move(*given):\n    raise GeneratorExit\n", "line 2 GeneratorExit"),
    ],
)
def test_a_broken_game_costs_one_message_and_no_save(tmp_path, world, file, text, cause):
    folder = drop(tmp_path)
    player = Player(world.add(drive=tmp_path))
    player.start("noughts")
    player.take_turn()
    whole = (folder / file).read_text()
    (folder / file).write_text(text) if text else (folder / file).unlink()
    (folder / "cover.py").write_text("ICON = 5\npreview = None\n")
    player = restarted(player, world)
    player.may_crash = True
    player.choose("Continue")
    if player.screen != "crash":
        player.press("start a")
    assert player.sees("Noughts is broken") and player.sees(cause)
    player.press("a")
    player.start("linedrawing")
    assert player.screen == "play"
    (folder / file).write_text(whole)
    player = restarted(player, world)
    player.set_up("noughts")
    player.choose("Continue")
    assert player.table.match.moves == 2


def test_an_exit_from_a_cover_or_while_a_save_is_replayed_is_survived(tmp_path, world):
    folder = drop(tmp_path)
    player = Player(world.add(drive=tmp_path))
    player.start("noughts")
    player.finish()
    player.choose("Rematch")
    player.take_turn()
    (folder / "cover.py").write_text("raise SystemExit\n")
    with (folder / "rules.py").open("a") as rules:
        rules.write("\nimport sys\nRules.check = lambda *given: sys.exit()\n")
    player = restarted(player, world)
    player.point("Noughts")
    player.press("start")
    player.choose("Past matches")
    player.press("a")
    assert player.sees("cannot be replayed")
    player = restarted(player, world)
    player.choose("Continue")
    assert player.sees("set aside")


@pytest.mark.parametrize("file", ["cover.py", "rules.py"])
def test_ctrl_c_still_stops_a_game_that_hangs(tmp_path, world, file):
    folder = drop(tmp_path)
    player = Player(world.add(drive=tmp_path))
    player.start("noughts")
    world.advance(2000)
    (folder / file).write_text("import time\ntime.sleep(60)\n")
    player.badge.reset()
    world.advance(500)
    player.badge.tap("a")
    world.advance(500)
    player.badge.interrupt()
    world.advance(100)
    assert isinstance(player.badge.crash, KeyboardInterrupt) and not player.badge.running


def test_a_game_that_is_taken_away_is_missed_once_and_keeps_its_match(tmp_path, world):
    folder = drop(tmp_path)
    player = Player(world.add(drive=tmp_path))
    player.start("noughts")
    player.take_turn()
    folder.rename(tmp_path / "away")
    player = restarted(player, world)
    assert player.sees("Noughts: gone from the drive")
    player = restarted(player, world)
    assert (player.screen, player.sees("Continue")) == ("home", False)
    (tmp_path / "away").rename(folder)
    assert restarted(player, world).sees("Continue")


def test_a_folder_that_cannot_be_imported_asks_for_another_name(tmp_path, world):
    drop(tmp_path, "noughts copy")
    player = Player(world.add(drive=tmp_path))
    player.choose("Noughts copy")
    assert player.sees("Rename its folder")


def test_a_linked_badge_that_lacks_the_game_says_so(tmp_path, world):
    drop(tmp_path, "noughts_and_crosses")
    host, guest = Player(world.add(drive=tmp_path)), Player(world.add())
    world.ring()
    for player in (host, guest):
        player.choose("Link")
    world.advance(1000)
    host.choose("Choose a game")
    host.choose("Noughts and crosses")
    host.press("start")
    world.advance(1000)
    guest.check()
    assert guest.sees("offers Noughts and crosses, but this badge does not have that game.")
    assert not guest.sees("Join")


@pytest.mark.parametrize("own", [2, 13])
def test_the_home_menu_stays_tidy(tmp_path, world, own):
    for number in range(own):
        drop(tmp_path, f"a_very_long_name_{number:02}", ("rules.py", "screen.py"))
    player = Player(world.add(drive=tmp_path))
    for _ in range(own + 8):
        player.press("down")
        assert len([each for each in player.badge.probe.writings if each.left == 16]) == 9
    player.press("up up")
    assert player.sees("Link")
    golden(player, f"home-{own + 7}-games")


def test_every_one_of_24_games_keeps_a_match(monkeypatch):
    monkeypatch.setattr(catalog, "dropped_in", [(f"game{n}", "") for n in range(17)])
    store = Store(flash := Flash())
    for kind in ("track", "club", "ghost", "people"):
        store.put_blob(kind, "kept", b"safe")
    for name in catalog.names()[:10]:
        store.put(name, [b"{}"])
        store.set(".history", f"{store.serial} {store.get('.history')}")
        store.discard(name)
        store.flush()
    for name in catalog.names() * 2:
        store.put(name, [b"{}"])
        assert store.flush(), store.trouble
    again = Store(flash)
    assert (len(again.unfinished()), again.blob("club", "kept")) == (24, b"safe")


@pytest.mark.slow
@pytest.mark.parametrize("compiled", [False, True])
def test_the_built_firmware_runs_it_as_source_or_compiled(compiled):
    files = {f"games/noughts/{path.name}": path.read_bytes() for path in NOUGHTS.glob("*.py")}
    with scripts.session(1, owner_files=files) as played:
        played.players[0].start("noughts")
        played.players[0].finish()
    drive = played.recording.steps[0].drives[0]
    for name in files if compiled else ():
        drive[name[:-2] + "mpy"] = build.compiled(name, drive.pop(name))
    row = figures.on_micropython(played.recording)
    assert "failure" not in row and row["vm_free_kb"] > 0
