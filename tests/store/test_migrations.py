"""What earlier releases stored opens whole. The release with the club wrote the fixture."""

import json
import lzma
from pathlib import Path

import pytest

from pencil.club import tournament
from pencil.club.practice import Round, run_of
from pencil.club.practice_dealing import deal
from pencil.club.practice_upgrade import upgrade
from pencil.core import codes
from pencil.link import setup
from pencil.link.ring import Ring
from pencil.store import Store, matches
from pencil.store.keys import HISTORY
from pencilbadge.files import records
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

CONTENT = lzma.decompress((Path(__file__).parents[1] / "fixtures/saves/club.sav.xz").read_bytes())


@pytest.fixture(params=["as it was", "saved again"])
def store(request, tmp_path, monkeypatch):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/Week_1.txt").write_text("cat\nbird\nlynx\n")
    monkeypatch.chdir(tmp_path)
    store = Store(Flash(content=CONTENT))
    if request.param == "saved again":
        for game in store.unfinished():
            table = store.resume(game)
            table.needs_saving = True
            store.keep(table)
        assert store.check()
        store = Store(store.slots.disk.cut())
    return store


def test_a_challenge_keeps_its_number_its_given_moves_and_its_par(store):
    table = store.resume("boxing")
    assert (table.club["kind"], table.club["number"]) == ("challenge", 5)
    assert table.given_moves == table.match.moves > 0
    assert 0 < table.club["par"] <= table.club["near"]


def test_a_match_still_belongs_to_its_tournament(store):
    assert store.resume("linedrawing").club == tournament.next_match(tournament.load(store))


def test_a_practice_run_that_came_by_a_code_goes_on(store):
    pupil, _, _, _, count, done, right, _ = json.loads(store.get("practice"))
    in_play = store.resume("hangman").match.secrets[0].lower()
    dealt = deal(store, pupil, upgrade(store))
    round_ = Round(dealt, run_of(store, pupil, dealt["list_id"]))
    assert (round_.run.count, round_.run.done, round_.run.right) == (count, done, right)
    assert in_play in round_.untried()


def test_its_match_of_hangman_can_be_finished_and_leads_to_practice(store, tmp_path, world):
    (tmp_path / "pencilbadge.sav").write_bytes(CONTENT)
    player = Player(world.add(drive=tmp_path))
    player.set_up("hangman")
    player.choose("Continue")
    player.finish()
    player.choose("Practise")
    assert player.sees("List week 1") and not player.badge.probe.app.store.get("practice")


def test_a_match_that_forbade_phrases_is_replayed(store):
    table = matches.unpack(*matches.read(store, store.serials(HISTORY)[0]))
    assert (table.match.game.pattern, table.match.game.winners) == ("RA___T", (1,))


def test_a_linked_match_keeps_its_tag_seats_and_commitments(store):
    session = setup.resume(Ring(b"new"), store.resume("jotto"))
    assert (session.ring.tag, session.seats, session.salt) == (b"TAG", [1], bytes(16))
    assert session.commitments == b"5" * 64 + b"\n"


def test_a_set_up_that_named_its_list_finds_the_file(store):
    assert store.get("setup jotto") == "02|6x4|4|any|Week_1.txt"


def test_a_record_that_forbade_phrases_is_read():
    record = records.parse("game: hangman\nphrases: no\n1: word RABBIT\n2: A\n")
    assert record.match.game.pattern == "RA___T"


def test_a_code_for_a_list_is_read_as_before(store):
    game, _, chosen, seed = codes.read("HBBB-GWBG-TMFLSHG")
    assert codes.find_list(game, chosen) and (chosen["list"], seed) == ("Week_1.txt", 5)
