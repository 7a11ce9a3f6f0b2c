"""A class's names: the roster file, the picker and the keyboard, and long names in play."""

import pytest

from flows import golden, matches_a_fresh_drawing
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LONGEST_NAME
from pencil.store import players, roster
from pencilbadge.bench.scripts import meet, session, turns
from pencilbadge.playing.player import Player

THREE = ["Zoë Adams", "Sam O'Neil", "Christopher R"]
CLASS = [f"Pupil {number}" for number in range(1, 22)] + THREE


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.txt").write_bytes(text.encode(encoding))
    return roster.read(str(tmp_path / "roster.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Adams\nSam O'Neil\nChristopher Robinson",
        "# Year 4\r\n\r\n1. Zoë  Adams \r\n2) Sam O\u2019Neil\r\n• Christopher James Robinson\r\n",
        "1,Zoë Adams,\n2,Sam O'Neil,\n3,Christopher Robinson,\n,,",
        'Name,Born\n"Adams, Zoë",May\n"O\'Neil, Sam",June\n"Robinson, Christopher",May',
        "Pupils\nSurname;First name;Form\nAdams;Zoë;4B\nO'Neil;Sam;4B\nRobinson;Christopher;4B",
        'Name,Home\nZoë Adams,"1 High St\n\nBath"\nSam O\'Neil,""\n"Christopher\nRobinson",Ely',
        "Surname\nZoë Adams\nSam O'Neil\nChristopher Robinson",
        "Nom\tPrénom\nAdams\tZoë\nO'Neil\tSam\nRobinson\tChristopher",
    ],
)
def test_a_roster_is_read_as_teachers_save_it(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == THREE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada\nAdams, Zoe", "line 2: its columns need headings"),
        ("Name\nAdams, Zoe", "line 2: its columns need headings"),
        ("Mohammed Abdullah\nMohammed Alikhan", "line 2: there are two pupils called Mohammed A"),
        ("Ada\n李明", "line 2: 李明 has a letter or sign"),
        ('Ada\n"Sam\nZoe', "line 2: a quotation mark is never closed"),
        ("Hard bot", "line 1: the badge keeps the name"),
        ("Name\n\n", "no names"),
        ("\n".join(f"Pupil {n}" for n in range(65)), "more than 64"),
        ("\n" * 9000, "larger than 8 KB"),
    ],
)
def test_a_roster_that_would_lose_a_pupil_is_refused(tmp_path, text, cause):
    with pytest.raises(Refused, match=cause):
        read(tmp_path, text)


def ask_who(world, tmp_path, text=None):
    if text:
        (tmp_path / "Roster.CSV").write_text(text, "utf-8")
    player = Player(world.add(drive=tmp_path))
    player.choose("Challenges")
    player.choose("Name")
    return player


def test_a_pupil_picks_a_name_from_the_roster_and_cannot_take_the_last_ones(world, tmp_path):
    player = ask_who(world, tmp_path, "\n".join(CLASS))
    for way in ("right", "left"):
        seen = set()
        for _ in range(4):
            player.press(way)
            seen |= set(player.text)
        assert set(CLASS) < seen
    assert matches_a_fresh_drawing(player)
    player.choose("Zoë")
    assert player.sees("Name Zoë Adams")
    player.choose("Name")
    golden(player, "names-roster")
    assert player.sees("Play as Zoë Adams.") and "Change my name" not in player.scene.menu.names


def test_a_bad_roster_is_explained_and_a_name_can_still_be_typed(world, tmp_path):
    player = ask_who(world, tmp_path, "Ada\nAda")
    assert player.sees("Line 2: there are two")
    player.press("a")
    assert player.screen == "nameentry"


def test_a_typed_name_has_accents_spaces_and_digits(world, tmp_path):
    player = ask_who(world, tmp_path)
    player.type("ZOE", player.scene.speller)
    player.press("select " * 4)
    player.type("-ANN  2", player.scene.speller)
    golden(player, "names-keyboard")
    player.press("start")
    assert player.sees("Name Zoë-Ann 2")


@pytest.mark.parametrize("game", catalog.names())
def test_the_widest_names_fit_every_screen_of_a_match(player, game):
    """The player fails at any text that is cut off or written over."""
    store, rules = player.badge.probe.app.store, catalog.rules(game)
    names = ["W" * LONGEST_NAME, "É" + "m" * (LONGEST_NAME - 3) + " W"]
    for person, name in enumerate(names, 1):
        store.set(f"name {person}", name)
    player.start(game, dict.fromkeys(rules.ROLES or ("Seat 2",), "person"))
    for _ in range(40):
        if player.table.match.moves > 1 and player.screen == "play" and player.scene.sheet.active:
            break
        player.take_turn()
    player.press("start")
    player.choose("Give up")
    player.press("a")
    player.finish()
    player.choose("Review")
    player.press("right a b start")
    player.choose("Home")
    player.press("start")
    player.choose("Past matches")
    player.press("b")
    player.choose("Scores")
    player.press("select")
    assert players.everyone(store) == names


@pytest.mark.parametrize("names", [("Zoë", "Zoë"), ("Charlotte B", "Charlotte")])
def test_a_linked_match_counts_under_each_persons_whole_name(names):
    with session(3, 2) as played:
        host, guest = played.players
        for each, name in zip(played.players, names, strict=True):
            each.badge.probe.app.store.set("name 1", name)
        meet(played, "linedrawing")
        host.press("start")
        guest.choose("Join")
        list(turns(played))
        assert guest.table.names[0] in ("Zoe", "Charlo B")
        for each, name in zip(played.players, names, strict=True):
            assert players.everyone(each.badge.probe.app.store) == [name]


def test_a_name_that_is_too_wide_keeps_its_surnames_initial(player):
    names = ["Sam Lee", "Mohammed Khan", "Christopher R"]
    fitted = [player.scene.screen.font.fit_name(name, 52) for name in names]
    assert fitted == ["Sam Lee", "Mohammed K", "Christoph..R"]
