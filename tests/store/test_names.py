"""Names: what a player has follows a name, and can be merged and forgotten."""

import itertools
import json

import pytest

from flows import golden, matches_a_fresh_drawing
from games.racing import replays
from pencil.club import challenges, practice_menu, tournament
from pencil.club.tournament_schedule import Schedule
from pencil.core.game import Refused
from pencil.core.table import PERSON, REMOTE, Table
from pencil.store import Store, migrations, people, players, renaming, results, slots, spelling
from pencil.store.keys import HISTORY, RENAMED, RENAMING
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

TRACK = "SS/../../../../../FF"
QUICK, SLOW = ["S1", "S2", "S3"], ["S1", "S2", "S1", "S2"]


def race(store, name, moves):
    table = Table.deal("racing", [PERSON], [name], {"track": TRACK}, len(moves))
    for move in moves:
        table.act(1, move)
    store.finish(table)


def ghost_moves(store, names, kinds=(PERSON,)):
    table = Table.deal("racing", list(kinds), names, {"track": TRACK}, 1)
    replays.recall(store, table)
    trails = table.kept["0"]["ghosts"].values() if table.kept else []
    return [len(trail) // 4 - 1 for trail in trails]


def beat_easy(store, name):
    table = Table.deal("linedrawing", [PERSON, "easy"], [name, "Robot"], {}, store.serial)
    table.resign(2)
    store.finish(table)


def leave_unfinished(store, game, kinds, names):
    store.keep(Table.deal(game, kinds, names, {}, 1))
    store.keep(None)


def practise(store, name, file, right):
    """A run, and what earlier releases stored: a score on the club's shelf, and a run in hand."""
    spelling.save(store, spelling.Run("0000abcd", name))
    label = "practice " + name
    kept = [store.blob("club", label)] if label in store.blobs("club") else []
    store.put_blob("club", label, b"\n".join([f"{file[:-4]}\t{right}\t{right}\t9".encode(), *kept]))
    store.set("practice", json.dumps([name, {"list": file}, 7, 0, 9, 4, right, []]))


def earn_everything(store, name):
    race(store, name, QUICK)
    beat_easy(store, name)
    challenges._award(store, name, "hangman", 2, 3)
    practise(store, name, "pets.txt", 5)
    store.set(".bests jotto", json.dumps([["fewest turns", 4, name, 1]]))
    leave_unfinished(store, "boxing", ["easy", PERSON], ["Robot", name.replace("1", "2")])
    store.flush()
    return store


def belongings(store, name):
    """Each kind of thing, as the part of the firmware that owns it reads it."""
    saved = [store.newest(game) for game in store.unfinished()] + store.serials(HISTORY)
    return {
        "wins": people.record(store, name, "linedrawing").tally[3],
        "bests": [best[2:] for best in people.record(store, name, "racing").bests],
        "old bests": [best[1] for best in results.bests(store, "jotto") if best[2] == name],
        "ghost": ghost_moves(store, [name]),
        "stars": challenges.stars(store, name),
        "practice": practice_menu.scores(store, name),
        "run": json.loads(store.get("practice") or "[]")[:1] == [name],
        "matches": [players.sole_player(store, serial) for serial in saved].count(name),
    }


NOTHING = belongings(Store(Flash()), "Ada")


@pytest.fixture
def store():
    return Store(Flash())


@pytest.fixture
def badge_with(world, tmp_path):
    def make(flash):
        (tmp_path / slots.FILE).write_bytes(flash.read(0, slots.SIZE))
        return Player(world.add(drive=tmp_path))

    return make


def store_of(player):
    return player.badge.probe.app.store


def type_name(player, name):
    player.press("b " * len(player.scene.speller.word))
    player.type(name.upper(), player.scene.speller)
    player.press("start")


@pytest.mark.parametrize("old", ["Player 1", "Adda"])
def test_everything_follows_a_name_and_other_players_keep_theirs(store, old):
    before = belongings(earn_everything(store, old), old)
    assert all(before.values())
    race(store, "Bo", SLOW)
    store.put_blob("club", "puzzles easy", bytes(8))
    others = belongings(store, "Bo")
    renaming.rename(store, old, "Ada", 1)
    store = Store(store.slots.disk.cut())
    assert [belongings(store, name) for name in ("Ada", old, "Bo")] == [before, NOTHING, others]
    assert players.everyone(store) == ["Ada", "Bo"]
    assert (store.get("name 1"), store.resume("boxing").names) == ("Ada", ["Robot", "Ada"])


def test_a_saved_match_follows_a_second_change_too(store):
    earn_everything(store, "Player 1")
    renaming.rename(store, "Player 1", "Adda", 1)
    renaming.rename(store, "Player 2", "Bo", 2)
    renaming.rename(store, "Adda", "Ada", 1)
    assert store.resume("boxing").names == ["Robot", "Ada"]
    assert len(json.loads(store.get(RENAMED))) == 2
    leave_unfinished(store, "jotto", [PERSON, "easy"], ["Player 1", "Robot"])
    assert store.resume("jotto").names == ["Player 1", "Robot"]  # somebody else, later


def test_the_second_player_is_renamed_in_a_shared_match_and_a_tournament(store):
    names = ["Player 1", "Player 2", "Cy"]
    store.set(tournament.NAME, Schedule(names, False, "jotto", 1).write())
    leave_unfinished(store, "jotto", [PERSON, PERSON], names[:2])
    renaming.rename(store, "Player 2", "Bo", 2)
    assert tournament.load(store).names == ["Player 1", "Bo", "Cy"]
    assert store.resume("jotto").names == ["Player 1", "Bo"]
    renaming.rename(store, "Player 1", "Bo", 1)  # but nobody can play against themselves
    assert tournament.load(store).names == ["Player 1", "Bo", "Cy"]
    assert store.resume("jotto").names == ["Player 1", "Bo"]


@pytest.mark.parametrize(("old", "new"), [("Player 1", "Ada"), ("Ada", "Player 1")])
def test_merging_adds_up_the_counts_and_keeps_the_better_of_the_rest(store, old, new):
    earn_everything(store, "Player 1")
    race(store, "Ada", SLOW)
    beat_easy(store, "Ada")
    beat_easy(store, "Ada")
    challenges._award(store, "Ada", "hangman", 1, 2)
    challenges._award(store, "Ada", "hangman", 2, 1)
    challenges._award(store, "Ada", "jotto", 1, 1)
    practise(store, "Ada", "pets.txt", 3)
    practise(store, "Ada", "sea.txt", 9)
    low, high = sorted(people.record(store, name, "linedrawing").rating for name in (old, new))
    renaming.rename(store, old, new, 1)
    assert belongings(store, new) == {
        "wins": 3,
        "bests": [[3, 2]],
        "old bests": [4],
        "ghost": [3],
        "stars": {"hangman": "23", "jotto": "1"},
        "practice": [["sea", "9", "9", "9"], ["pets", "3", "5", "9"]],
        "run": True,
        "matches": 6,
    }
    record = people.record(store, new, "linedrawing")
    assert low < record.rating < high and record.rated == 3
    assert players.everyone(store) == [new]


def test_forget_removes_all_that_is_one_players_alone(store):
    earn_everything(store, "Ada").set("name 2", "Ada")
    race(store, "Bo", SLOW)
    leave_unfinished(store, "jotto", [PERSON, PERSON], ["Ada", "Bo"])
    others = belongings(store, "Bo")
    renaming.forget(store, "Ada")
    store = Store(store.slots.disk.cut())
    assert (belongings(store, "Ada"), belongings(store, "Bo")) == (NOTHING, others)
    assert (players.everyone(store), store.unfinished()) == (["Bo"], ["jotto"])
    assert players.seated(store, 2) == ["Player 1", "Player 2"]


def fill(store, shelf):
    for size in itertools.count(slots.ROOM, -1):
        try:
            return store.put_blob(shelf, "filler Zed", bytes(size))
        except Refused:
            continue


@pytest.mark.parametrize("shelf", players.SHELVES)
def test_a_full_shelf_refuses_a_longer_name_and_changes_nothing(store, shelf):
    before = belongings(earn_everything(store, "Al"), "Al")
    store.set("name 1", "Al")
    fill(store, shelf)
    with pytest.raises(Refused, match="no room"):
        renaming.rename(store, "Al", "Alex", 1)
    assert (belongings(store, "Al"), store.get("name 1")) == (before, "Al")
    renaming.rename(store, "Al", "Ed", 1)
    assert belongings(store, "Ed") == before


def cuts_while_renaming():
    """What flash holds at every fifth state that it passes through, and what Player 1 had."""
    flash, cuts = Flash(), []
    store = earn_everything(Store(flash), "Player 1")
    before = belongings(store, "Player 1")
    flash.on_step = lambda: cuts.append(flash.cut())
    renaming.rename(store, "Player 1", "Ada", 1)
    return cuts[::5], before


def test_after_a_power_cut_at_any_stage_one_name_has_everything():
    cuts, before = cuts_while_renaming()
    seen = set()
    for flash in cuts:
        store = Store(flash)
        interrupted = bool(store.get(RENAMING))
        if interrupted:
            renaming.finish(store)
        (name,) = players.seated(store, 1)
        assert (belongings(store, name), players.everyone(store)) == (before, [name])
        seen.add((name, interrupted))
    assert seen == {("Player 1", False), ("Ada", True), ("Ada", False)}


def test_the_badge_finishes_an_interrupted_change_when_it_starts(badge_with):
    cuts, before = cuts_while_renaming()
    player = badge_with(next(flash for flash in cuts if Store(flash).get(RENAMING)))
    assert belongings(store_of(player), "Ada") == before


def test_a_name_is_changed_while_nothing_can_be_saved(store):
    before = belongings(earn_everything(store, "Player 1"), "Player 1")
    store.slots.disk.fault = OSError(30, "read-only")
    renaming.rename(store, "Player 1", "Adda", 1)
    renaming.rename(store, "Adda", "Ada", 1)
    assert belongings(store, "Ada") == before
    store.slots.disk.fault = None
    assert store.flush()
    assert belongings(Store(store.slots.disk.cut()), "Ada") == before


def test_somebody_alone_in_the_second_seat_has_player_ones_ghost(store):
    kinds, names = ["easy", PERSON], ["Robot", "Player 2"]
    table = Table.deal("racing", kinds, names, {"track": TRACK}, 1)
    for move in ["N1", *QUICK]:
        table.act(table.due(), move)
    store.finish(table)
    assert players.everyone(store) == ["Player 1"]
    assert ghost_moves(store, names, kinds) == ghost_moves(store, ["Player 1"]) == [3]


def test_a_ghost_stored_under_the_second_seats_number_still_races(store):
    race(store, "Bo", QUICK)
    renaming.rename(store, "Bo", "Player 2", 2)
    assert ghost_moves(store, ["Robot", "Player 2"], ["easy", PERSON]) == [3]


def test_a_name_that_a_link_numbered_in_an_earlier_save_keeps_its_own_scores():
    table = Table("jotto", [REMOTE, PERSON], ["Jonathan", "Jonath 2"], {}, 1)
    migrations.own_names(table)
    assert people.name_at(table, 2) == "Jonathan"


def test_a_name_that_ends_in_a_digit_is_somebody_else():
    table = Table("jotto", [PERSON, PERSON], ["Sam 2", "Sam"], {}, 1)
    assert (people.name_at(table, 1), table.number(1)) == ("Sam 2", 1)


def test_a_first_name_a_typo_another_person_and_no_name_by_the_buttons(badge_with, store):
    before = belongings(earn_everything(store, "Player 1"), "Player 1")
    player = badge_with(store.slots.disk)
    store = store_of(player)
    player.choose("Challenges")
    player.choose("Name")
    type_name(player, "Adda")
    assert player.sees("Hangman 3 ★") and player.sees("Name Adda")
    player.choose("Name")
    player.choose("Change my name")
    type_name(player, "Ada")
    assert player.sees("Hangman 3 ★") and players.everyone(store) == ["Ada"]
    player.choose("Name")
    player.choose("Somebody new")
    type_name(player, "Bo")
    assert player.sees("0 ★") and player.sees("Name Bo")
    player.choose("Name")
    player.choose("No name")
    assert player.sees("0 ★") and player.sees("Name Player 1")
    player.choose("Name")
    player.choose("Ada")
    assert player.sees("Hangman 3 ★") and belongings(store, "Ada") == before


def test_what_player_one_earned_is_claimed_from_behind_a_name(badge_with, store):
    earn_everything(store, "Player 1").set("name 1", "Ada")
    challenges._award(store, "Ada", "jotto", 1, 2)
    race(store, "Bo", SLOW)
    store.flush()
    player = badge_with(store.slots.disk)
    player.choose("Practise")
    player.choose("Name")
    player.point("Player 1")
    assert matches_a_fresh_drawing(player)
    golden(player, "names-picker")
    player.press("a")
    golden(player, "names-merge")
    player.press("b")
    assert players.everyone(store_of(player)) == ["Ada", "Bo", "Player 1"]
    player.press("a a")
    assert player.sees("Name Ada") and belongings(store_of(player), "Ada")["run"]
    assert challenges.stars(store_of(player), "Ada") == {"hangman": "03", "jotto": "2"}


def test_typing_a_name_that_has_progress_asks_before_merging(badge_with, store):
    for name in ("Ada", "Player 2"):
        beat_easy(store, "Bo")
        renaming.rename(store, "Bo", name, 3)
    player = badge_with(store.slots.disk)
    player.set_up("jotto", {"Seat 2": "person"})
    player.choose("Seat 2")
    for answer, left in (("b", ["Ada", "Player 2"]), ("a", ["Ada"])):
        player.choose("Type my name")
        type_name(player, "Ada")
        player.press(answer)
        assert players.everyone(store_of(player)) == left
    assert player.sees("Seat 2: Ada")
    player.choose("Seat 1")
    player.choose("Ada")
    assert player.sees("That name is taken")


def test_somebody_with_only_stars_is_listed_under_scores_and_forgotten(badge_with, store):
    challenges._award(store, "Ada", "jotto", 1, 2)
    player = badge_with(store.slots.disk)
    player.press("start")
    player.choose("Scores")
    player.press("start")
    golden(player, "names-forget")
    player.press("b")
    assert challenges.stars(store_of(player), "Ada")
    player.press("start a")
    assert player.sees("The whole badge") and not challenges.stars(store_of(player), "Ada")
    player.press("b b")
    assert player.screen == "home"


def test_a_set_up_is_as_it_was_after_backing_out_of_a_name(player):
    player.set_up("jotto", {"Seat 2": "person"})
    before = player.badge.frame().tobytes()
    player.press("a")
    assert player.screen == "nameentry"
    player.press("b")
    assert player.badge.frame().tobytes() == before


def test_merged_practice_scores_are_all_kept_and_shown(badge_with, store):
    for number in range(10):
        practise(store, ("Ada", "Bo")[number % 2], f"week {number}.txt", number)
    renaming.rename(store, "Bo", "Ada", 1)
    player = badge_with(store.slots.disk)
    player.choose("Practise")
    player.choose("Scores")
    first = player.text
    player.press("right")
    assert len({text for text in first + player.text if text.startswith("week")}) == 10


def test_the_lobby_loads_the_renaming_code_only_to_rename(badge_with, store):
    player = badge_with(earn_everything(store, "Ada").slots.disk)
    player.choose("Link")
    player.choose("Name")
    player.choose("Ada")
    assert player.sees("Name Ada") and "pencil.store.renaming" not in player.badge.modules
    player.choose("Name")
    player.choose("Change my name")
    type_name(player, "Eve")
    assert player.sees("Name Eve") and players.everyone(store_of(player)) == ["Eve"]
