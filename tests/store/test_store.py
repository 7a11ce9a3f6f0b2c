from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import saves
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.match import Match
from pencil.core.table import PERSON, REMOTE
from pencil.store import Store, matches, people, results, slots
from pencil.store.keys import ASIDE, CRASH, HISTORY
from pencil.store.matches import latest, read
from pencil.store.packing import pack
from pencilbadge.saves.flash import Flash
from pencilbadge.saves.wear import idle
from saves import advance, deal, restarted, same, won_by


@pytest.fixture
def flash():
    return Flash(3)


@pytest.fixture
def store(flash):
    return Store(flash)


def history(store):
    return [matches.unpack(*read(store, serial)) for serial in store.serials(HISTORY)]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.text('ab\t\n"é', max_size=2), st.text(max_size=20)), max_size=12))
def test_settings_behave_like_a_dict_that_survives(changes):
    flash = Flash()
    store = Store(flash)
    for key, value in changes:
        store.set(key, value)
    idle(store, flash, 1200)
    for found in (store, restarted(flash)):
        assert {key: found.get(key, "?") for key, _ in changes} == dict(changes)
        assert found.get("unset", "?") == "?"


def test_nothing_is_written_unless_something_changed():
    flash = saves.lived_in().cut()
    store = Store(flash)
    store.keep(store.resume("linedrawing"))
    store.set("volume", "2")
    idle(store, flash, 5000)
    store.keep(None)
    assert not flash.erases


@pytest.mark.parametrize("name", catalog.names())
def test_a_match_resumes_from_every_early_step(name, store, flash):
    table = deal(name, seed=saves.LARGEST_SEED)
    table.seconds = 77
    store.keep(table)
    for _ in range(5):
        idle(store, flash, 1200)
        assert table.saved == table.version
        assert same(restarted(flash).resume(name), table)
        advance(table, 1)


def test_a_match_resumes_between_a_move_and_its_reply(store, flash):
    table = advance(deal(), 2)
    table.match.secrets[1] = None
    table.match.play(1, "D3")
    store.keep(table)
    store.keep(None)
    resumed = restarted(flash).resume("battleships")
    assert same(resumed, table) and resumed.match.speaker == 2


def test_what_was_chosen_is_kept_apart_from_what_is_played(store, flash):
    table = deal("racing", track="random")
    store.keep(table)
    store.keep(None)
    assert restarted(flash).resume("racing").chosen == {"track": "random"}


def test_a_large_option_is_not_saved_twice():
    table = deal("racing", track="/".join(["S" * 32] + ["." * 32] * 126 + ["F" * 32]))
    assert sum(map(len, pack(table, {}))) < 32 * 128 + 600


def test_a_rush_of_moves_is_saved_about_once_a_second(store, flash):
    table = advance(deal(), 2)
    store.keep(table)
    while flash.now < 2000:
        advance(table, 1)
        idle(store, flash, 1)
    assert store.serial == 2


def test_an_undo_is_saved(store, flash):
    table = advance(deal("boxing"), 6)
    store.keep(table)
    store.flush()
    table.undo()
    idle(store, flash, 1200)
    assert restarted(flash).resume("boxing").match.moves == 2


def test_under_endless_presses_a_save_is_done_in_steps_before_it_has_to_be_forced(store):
    table = deal()
    store.keep(table)
    for now in range(0, 1500, 20):
        store.tick(now, pressed_at=now)
        assert now > 1100 or not store.queue
    assert table.saved == table.version


def test_saved_is_set_only_once_a_cut_could_not_lose_it(store, flash):
    table = deal()
    table.link = SimpleNamespace(forfeited=False, ended=False)
    table.link_state, table.save_now = b"salt", True
    store.keep(table)
    flash.on_step = lambda: table.saved == (-1, -1) or pytest.fail("too early")
    idle(store, flash, 200)  # a link's state does not wait for the animation
    assert table.saved == table.version
    assert matches.linked(restarted(flash)) == ["battleships"]


def test_each_game_keeps_its_own_match_through_any_amount_of_other_play(store, flash):
    tables = [advance(deal(name), 2) for name in catalog.names()]
    for table in tables:
        store.keep(table)
    for _ in range(3 * slots.SLOTS):
        table.edits += 1
        store.flush()
    found = restarted(flash)
    assert found.unfinished() == catalog.names()[::-1]
    assert all(same(found.resume(table.name), table) for table in tables)
    assert matches.linked(found) == []


def test_a_discarded_match_stays_gone(store, flash):
    store.keep(advance(deal(), 5))
    store.flush()
    store.discard("battleships")
    assert store.unfinished() == []
    idle(store, flash, 1200)
    assert restarted(flash).unfinished() == []
    with pytest.raises(Refused, match="no match"):
        store.resume("battleships")


def test_the_last_ten_matches_are_kept(store, flash):
    for seed in range(25):
        table = won_by(1, seed=seed)
        store.keep(table)
        store.flush()
        store.finish(table)
        idle(store, flash, 600)
    found = restarted(flash)
    assert [table.seed for table in history(found)] == list(range(24, 14, -1))
    assert found.unfinished() == []
    assert results.tally(found, "linedrawing") == {"easy": [25, 0, 0]}


def test_wins_and_losses_are_counted_by_level(store):
    store.finish(won_by(2, (PERSON, "hard")))
    store.finish(won_by(2, ("hard", PERSON)))
    store.finish(won_by(1, (PERSON, "hard")))
    store.finish(won_by(1, (PERSON, PERSON)))
    store.finish(won_by(1, ("easy", "normal")))
    tie = won_by(1, (PERSON, "normal"))
    tie.match.game.winners = (1, 2)
    store.finish(tie)
    assert results.tally(store, "linedrawing") == {"hard": [2, 1, 0], "normal": [0, 0, 1]}


@pytest.mark.parametrize(("verdict", "counted"), [("", {REMOTE: [1, 0, 0]}), ("Ada lied", {})])
def test_a_linked_match_counts_only_if_it_stands(store, verdict, counted):
    table = won_by(1)
    table.kinds[1], table.link = (
        REMOTE,
        SimpleNamespace(forfeited=False, ended=True, verdict=verdict),
    )
    store.finish(table)
    assert results.tally(store, "linedrawing") == counted
    assert matches.facts(read(store, store.serials(HISTORY)[0])[1])["verdict"] == verdict


def test_the_best_race_on_each_track_is_kept(store, flash):
    def race(moves, length=6):
        table = deal("racing", [PERSON], track="/".join("S" + "." * (length - 1) + "F"))
        for move in moves.split():
            table.act(1, move)
        return store.finish(table)

    assert race("S1 S2 S1 S1 S1") == ""
    assert race("S1 S2 S3") == "New best! It was 5."
    assert race("S1 S2 S2 S1") == race("S1 S2 S3") == race("N1") == ""
    race("S1 S2", length=3)
    store.flush()
    bests = people.record(restarted(flash), saves.NAMES[0], "racing").bests
    assert [best[2] for best in bests] == [2, 3]


def test_tracks_raced_once_do_not_push_out_a_favourite(store):
    for length in [2, 2, *range(3, 30)]:
        rows = "/".join("S" + "." * length + "F")
        store.finish(advance(deal("racing", [PERSON], track=f"t{length}={rows}"), level="hard"))
    kept = [best[1].split()[0] for best in people.record(store, saves.NAMES[0], "racing").bests]
    assert kept == [f"t{length}" for length in range(29, 30 - people.MOST_BESTS, -1)] + ["t2"]


def test_blobs_are_kept_replaced_and_dropped_until_there_is_no_room(store, flash):
    with pytest.raises(Refused, match="no room"):
        for count in range(99):
            store.put_blob("track", f"t{count}", bytes([count]) * 700)
    assert count > 15 and len(store.blobs("track")) == count
    store.drop_blob("track", "t0")
    store.put_blob("track", "t1", b"redrawn")
    store.put_blob("other", "t2", b"")
    found = restarted(flash)
    assert found.blobs("track") == [f"t{n}" for n in [*range(2, count), 1]]
    assert [found.blob("track", name) for name in ("t1", "t9")] == [b"redrawn", b"\x09" * 700]
    assert found.blob("other", "t2") == b""
    with pytest.raises(Refused, match="t0 is no longer"):
        found.blob("track", "t0")


@pytest.mark.parametrize(
    ("fault", "words"),
    [(OSError(28, ""), "full"), (OSError(30, ""), "read-only")],
)
def test_all_works_from_ram_while_it_cannot_save_and_is_saved_when_it_can(fault, words):
    flash = saves.lived_in()
    store, flash.fault = Store(flash), fault
    store.set("volume", "0")
    store.put_blob("track", "new", b"road")
    store.finish(won_by(1, seed=99))
    left, table = advance(deal("boxing"), 4), advance(deal(), 6)
    store.keep(left)
    store.keep(table)
    idle(store, flash, 3000)
    assert words in store.trouble and table.saved != table.version and not store.check()
    for _ in range(2):
        assert store.get("volume") == "0" and store.blobs("track") == ["garden", "new"]
        assert history(store)[0].seed == 99 and len(history(store)) == 10
        assert same(store.resume("boxing"), left) and same(store.resume("battleships"), table)
        flash.fault = None
        idle(store, flash, 2000)
        assert not store.trouble and table.saved == table.version and store.check()
        store = restarted(flash)
        flash = store.slots.disk


def test_what_waits_in_ram_is_bounded():
    flash = saves.lived_in()
    store, flash.fault = Store(flash), OSError(30, "")
    for seed in range(30):
        table = advance(deal(seed=seed), 30)
        store.keep(table)
        idle(store, flash, 900)
        store.finish(table)
    assert sum(sum(sizes) for *_, sizes in store.queue) < 6 * 1024
    assert history(store)[0].seed == 29 and len(history(store)) == 10


def test_short_finished_matches_leave_ram_before_an_older_unfinished_one():
    flash = saves.lived_in()
    store, flash.fault = Store(flash), OSError(30, "")
    left = advance(deal("boxing"), 4)
    store.keep(left)
    for seed in range(12):
        table = advance(deal(seed=seed), 6)
        store.keep(table)
        store.finish(table)
    assert [key for key, *_ in store.queue].count("battleships") == 4
    assert [table.seed for table in history(store)[:4]] == [11, 10, 9, 8]
    assert same(store.resume("boxing"), left)


def test_a_worn_slot_is_passed_over(store, flash):
    flash.worn = {flash.locate(slots.start(slot))[0] for slot in range(0, slots.SLOTS, 2)}
    table = deal()
    store.keep(table)
    for _ in range(20):
        advance(table, 1)
        idle(store, flash, 3000)
        assert same(restarted(flash).resume("battleships"), table)


@pytest.mark.parametrize("error", [Refused("no"), IndexError()])
def test_a_save_that_cannot_be_replayed_is_set_aside_and_not_overwritten(
    store, flash, error, monkeypatch
):
    def fail(match, line):
        raise error

    table = advance(deal(), 9)
    store.keep(table)
    store.keep(None)
    with monkeypatch.context() as patch, pytest.raises(Refused, match="set aside"):
        patch.setattr(Match, "say", fail)
        store.resume("battleships")
    store = restarted(flash)
    assert store.unfinished() == []
    for seed in range(2 * slots.SLOTS):
        store.finish(advance(deal(seed=seed), 3))
        store.flush()
    assert same(matches.unpack(*read(store, store.serials(ASIDE)[0])), table)


def test_a_newer_format_is_left_alone():
    flash = saves.from_the_future()
    content = flash.read(0, slots.SIZE)
    store = Store(flash)
    assert "newer" in store.trouble and store.unfinished() == []
    store.set("volume", "1")
    store.keep(advance(deal(), 4))
    store.crashed("oops")
    assert store.get("volume") == "1" and store.unfinished() == ["battleships"]
    assert "newer" in store.trouble and flash.read(0, slots.SIZE) == content


def test_a_deleted_file_does_not_come_back():
    flash = saves.lived_in()
    flash.size = 0
    store = Store(flash)
    assert store.check()
    assert restarted(flash).unfinished() == [] and restarted(flash).get("volume") == ""


def test_a_file_that_was_cut_short_keeps_what_is_whole():
    flash = saves.lived_in()
    flash.size = slots.SIZE - slots.GAP
    assert Store(flash).check() and flash.size == slots.SIZE
    assert restarted(flash).unfinished() == ["linedrawing"]


def test_a_crash_keeps_its_traceback_and_the_match(store, flash):
    table = advance(deal(), 7)
    store.keep(table)
    store.crashed("x" * 9000 + "MemoryError")
    assert latest(restarted(flash), CRASH)[0][:].endswith(b"MemoryError")
    assert same(restarted(flash).resume("battleships"), table)
