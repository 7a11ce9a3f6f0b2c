"""Practising a list: the rounds, the room in the save, and the screens."""

import itertools
import json
import re

import pytest

from flows import golden
from pencil.club.practice import FROM_CLUE, Round, run_of
from pencil.club.practice_dealing import deal
from pencil.club.practice_screens import aligned
from pencil.club.practice_upgrade import upgrade
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.runtime import routes
from pencil.store import Store, renaming, spelling
from pencil.store.keys import HISTORY
from pencilbadge.bench.tour import spell
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

LIST = (
    "receive - to get, as in: I receive a letter\nFebruary\ncœur - il bat\noù\nice cream\nreceive"
)
MADE_UP = list(map("".join, itertools.product("bdfg", "aeiou", "lmnrs", ("ation", "ible", "ous"))))


@pytest.fixture
def store():
    return Store(Flash())


def in_hand(store, pupil, file, way=0):
    dealt = deal(store, pupil, file, way)
    return Round(dealt, run_of(store, pupil, dealt["list_id"]))


def play(store, pupil="Ada", wrong=(), file="pets.txt", most=999):
    """One round, or `most` words of it. Each of `wrong` is missed once. Returns the words asked."""
    round_, asked = in_hand(store, pupil, file), []
    while (word := round_.next_word()) and len(asked) < most:
        round_.answer(word, word + "e" if word in wrong and word not in asked else word)
        asked.append(word)
    if not word:
        round_.close()
    spelling.save(store, round_.run)
    return asked


def test_a_long_list_is_gone_through_once_a_round_at_a_time(save, store):
    save("\n".join(MADE_UP[:101] + MADE_UP[:9]))
    rounds = [play(store) for _ in range(11)]
    assert list(map(len, rounds)) == [10] * 10 + [1]
    assert sorted(itertools.chain(*rounds)) == sorted(MADE_UP[:101])
    (run,) = spelling.runs(store)
    assert (run.count, run.passes, run.last, run.best, run.done) == (101, 1, 101, 101, 0)
    assert play(store) != rounds[0]


def test_a_missed_word_comes_again_soon_and_opens_the_next_two_rounds(save, store):
    save("\n".join(MADE_UP[:60]))
    missed = in_hand(store, "Ada", "pets.txt").next_word()
    first = play(store, wrong=[missed])
    assert [at for at, word in enumerate(first) if word == missed] == [0, 3]
    store.flush()
    store = Store(store.slots.disk.cut())  # another day
    later = [play(store) for _ in range(3)]
    assert [(len(asked), asked[0] == missed) for asked in later] == [(11, 1), (11, 1), (10, 0)]
    (run,) = spelling.runs(store)
    (miss,) = run.misses
    assert (miss.word, miss.wrote, miss.times, miss.owed) == (missed, [missed + "e"], 1, 0)
    assert (run.done, run.right) == (40, 39)


def test_a_word_missed_in_an_earlier_round_comes_back_with_its_clue(save, store):
    save("\n".join(f"{word} - clue {at} of 30" for at, word in enumerate(MADE_UP[:30])))
    missed = in_hand(store, "Ada", "pets.txt").next_word()
    play(store, wrong=[missed])
    assert (
        in_hand(store, "Ada", "pets.txt", FROM_CLUE).clue(missed)
        == f"clue {MADE_UP.index(missed)} of 30"
    )


def test_a_short_list_asks_its_missed_words_first_and_only_once(save, store):
    save("\n".join(MADE_UP[:15]))
    assert len(play(store, wrong=MADE_UP[3:5])) == 17
    again = play(store)
    assert (sorted(again[:2]), sorted(again)) == (sorted(MADE_UP[3:5]), sorted(MADE_UP[:15]))


def test_a_word_that_is_missed_three_times_is_left_for_the_next_round(save, store):
    save("separate")
    round_ = in_hand(store, "Ada", "pets.txt")
    for written in ("seperate", "seprate", "separete"):
        assert not round_.answer(round_.next_word(), written)
    assert (round_.next_word(), round_.run.misses[0].wrote) == ("", ["seperate", "separete"])


def test_a_list_is_known_by_its_words(save, store):
    save("cat\ndog\nrat")
    play(store)
    play(store, most=1)
    save("1. RAT - a pest\r\n2. Dog\r\n3. cat\r\n".encode("utf-16"), "other.csv")
    same = in_hand(store, "Ada", "other.csv").run
    assert (same.best, same.done) == (3, 1)
    save("cat\ndog\nbat")  # of the same size, under the same name
    changed = in_hand(store, "Ada", "pets.txt").run
    assert (changed.passes, changed.best, changed.done) == (0, 0, 0)


def missing(store, pupil, list_id, words):
    run = spelling.Run(list_id, pupil)
    run.file, run.count = "Spellings week 12.txt", len(words)
    for word in words:
        run.note(word, word + "e")
    spelling.save(store, run)
    store.flush()


CLASS = [f"Pupil name {number}" for number in range(24)]


def test_a_class_on_one_badge_can_miss_every_word_of_a_week_and_older_weeks_make_way(store):
    for week, pupil in itertools.product(range(2), CLASS):
        missing(store, pupil, f"{week:08x}", MADE_UP[:15])
    kept = {(run.pupil, int(run.list_id)): len(run.misses) for run in spelling.runs(store)}
    assert [kept[pupil, 1] for pupil in CLASS] == [15] * 24
    assert (CLASS[0], 0) not in kept


def test_a_full_shelf_is_shared_evenly_and_what_is_dropped_is_counted(store):
    for pupil in CLASS:
        missing(store, pupil, "0000000a", MADE_UP[:60])
    runs = list(spelling.runs(store))
    assert [len(run.misses) + run.forgotten for run in runs] == [60] * 24
    assert min(len(run.misses) for run in runs) >= 16


def test_a_shelf_with_no_room_for_another_pupil_says_so_and_loses_none(store):
    with pytest.raises(Refused, match="no room for another pupil"):
        for number in range(200):
            missing(store, f"Pupil name {number}", "0000000a", [])
    assert len(list(spelling.runs(store))) == number > 130


def test_two_names_runs_are_merged(save, store):
    save("cat\ndog\nrat")
    play(store, "Ada", ["cat"])
    play(store, "Bo", ["cat", "dog"])
    renaming.rename(store, "Bo", "Ada", 1)
    (run,) = spelling.runs(store)
    assert (run.pupil, run.best) == ("Ada", 2)
    assert {miss.word: miss.times for miss in run.misses} == {"cat": 2, "dog": 1}


@pytest.mark.parametrize(("count", "done"), [(5, 3), (5, 5), (100, 97), (100, 100)])
def test_an_earlier_releases_run_goes_on_with_the_words_that_it_had_left(save, store, count, done):
    text, order = "\n".join(MADE_UP[:count]), list(range(count))
    save(text)
    Rng(7).shuffle(order)
    old = ["Ada", {"list": "pets.txt"}, 7, len(text), count, done, done - 1, order[:1]]
    store.set("practice", json.dumps(old))
    assert (upgrade(store), store.get("practice")) == ("pets.txt", "")
    asked = []
    while not next(spelling.runs(store)).passes:
        asked += play(store)
    assert set(asked) == {MADE_UP[place] for place in order[done:] + order[: done < count]}
    assert next(spelling.runs(store)).misses[0].word == MADE_UP[order[0]]
    assert next(spelling.runs(store)).last == count - 1


@pytest.mark.parametrize(
    ("written", "word", "shown"),
    [
        ("seperate", "separate", "seperate separate"),
        ("necesary", "necessary", "neces_ary necessary"),
        ("recieve", "receive", "recieve receive"),
        ("untill", "until", "untill until_"),
        ("ecole", "école", "ecole école"),
    ],
)
def test_spellings_are_set_out_letter_under_letter(written, word, shown):
    assert " ".join(map("".join, zip(*aligned(written, word), strict=True))) == shown


@pytest.fixture
def pupil(save, tmp_path, world):
    """At the practice menu of a badge that has a roster and a list."""
    save(LIST, "week 1.txt")
    (tmp_path / "roster.txt").write_text("Ada\nZoë", "utf-8")
    player = Player(world.add(drive=tmp_path))
    visit(player)
    return player


def visit(player):
    player.choose("Practise")


def answer(player, mistakes=None):
    """From looking at a word to its check. Returns the word."""
    word = player.scene.word
    if player.screen == "look":
        assert player.sees(word)
        player.press("a")
    assert not player.sees(word)
    spell(player, (mistakes or {}).pop(word, word))
    return word


def test_look_cover_write_check(pupil, world):
    pupil.press("a a a")  # Start, the list, Ada
    mistakes = {"receive": "recieve", "où": "ou"}
    while pupil.screen != "result":
        if pupil.scene.word == "receive" in mistakes:
            golden(pupil, "practice-look")
        wrong = pupil.scene.word in mistakes
        word = answer(pupil, mistakes)
        assert pupil.sees("You wrote" if wrong else "Right!")
        if wrong and word == "receive":
            golden(pupil, "practice-check")
        pupil.press("a")
    assert pupil.sees("Lift-off!") and pupil.sees("3 of 5")
    golden(pupil, "practice-result")
    world.advance(3000)
    pupil.badge.reset()
    pupil = Player(pupil.badge)
    store = pupil.badge.probe.app.store
    (run,) = spelling.runs(store)
    assert {miss.word: miss.wrote for miss in run.misses} == {"receive": ["recieve"], "où": ["ou"]}
    assert (store.unfinished(), store.serials(HISTORY)) == ([], [])
    visit(pupil)
    pupil.choose("Scores")
    assert pupil.text[:7] == ["Ada", "1/1", "Last", "Best", "week 1", "3/5", "3"]


def test_from_the_clue_the_word_is_never_seen_unless_it_has_no_clue(pupil):
    pupil.choose("How")
    pupil.press("start a a")
    screens = {}
    while pupil.screen != "result":
        screens[pupil.scene.word] = pupil.screen
        if pupil.scene.word == "receive":
            pupil.type("RECE", pupil.scene.keyboard)
            assert pupil.sees("I ___ a letter")
            golden(pupil, "practice-write")
            pupil.press("b b b b")
        answer(pupil)
        pupil.press("a")
    assert [word for word in sorted(screens) if screens[word] == "write"] == ["cœur", "receive"]


def test_each_pupil_has_their_own_run_in_hand(pupil, save):
    pupil.press("a a a")
    answer(pupil)
    pupil.press("b")
    save("cat\ndog", "week 2.txt")
    pupil.choose("List")
    pupil.choose("week 2")
    pupil.press("start")
    pupil.choose("Zoë")
    assert pupil.text[:2] == ["Zoë", "1 of 2"]
    pupil.press("b a")
    pupil.choose("Ada")
    pupil.choose("Go on with week 1")
    assert pupil.text[:2] == ["Ada", "2 of 5"]


def test_no_rocket_flies_while_a_word_is_still_wrong(pupil, save):
    save("WWWW MMMM-WWWW'MMMM", "week 1.txt")
    pupil.press("a a a a")  # the list has a note
    for written in ("a", "mmmmmmmmmmwwwwwwwwww", "iwwww mmmm"):
        answer(pupil, {pupil.scene.word: written})
        pupil.press("a")
    assert pupil.sees("Keep practising!") and not pupil.scene.busy


@pytest.mark.parametrize(("letters", "heading"), [("CATH", "Lift-off!"), ("BDFGIJ", "Keep")])
def test_the_warm_up_is_hangman_and_rewards_winning(pupil, save, letters, heading):
    save("chât", "week 1.txt")
    pupil.point("How")
    pupil.press("left start a a")
    assert pupil.sees("_ _ _ _")
    pupil.type(letters, pupil.scene.keyboard)
    assert pupil.sees("chât")
    pupil.press("a")
    assert pupil.sees(heading)
    assert not list(spelling.runs(pupil.badge.probe.app.store))
    pupil.press("a")
    assert pupil.screen == "look"


def test_a_friends_code_opens_the_same_words_under_another_name(pupil, tmp_path, world):
    pupil.choose("List")
    pupil.press("a")
    pupil.choose("Code")
    code = re.search(r"[A-Z]{4}-[A-Z-]+", " ".join(pupil.text))[0].replace("-", "")
    (tmp_path / "friend/words").mkdir(parents=True)
    (tmp_path / "friend/words/mine.txt").write_text(LIST + "\n", "utf-16")
    friend = Player(world.add(drive=tmp_path / "friend"))
    friend.press("start")
    friend.choose("Type a match code")
    friend.type(code, friend.scene.speller)
    friend.press("start")
    assert friend.sees("List mine")


def test_a_list_with_no_word_is_explained(pupil, save):
    save("\n" * 200_000, "week 1.txt")
    pupil.press("a a")
    assert pupil.sees("0 words can be used")
    pupil.press("a a a")
    assert pupil.sees("no word that the badge can use")


def test_a_table_that_a_link_chose_is_asked_about_before_its_first_round(pupil, save):
    save("Gaeilge,Béarla\nmadra,dog\nbord,table", "irish.csv")
    pupil.badge.probe.app.open(routes.PRACTICE, {"list": "irish.csv"})
    pupil.badge.settle()
    assert pupil.sees("Practise these words") and not pupil.sees("madra")
    pupil.press("a a")
    pupil.choose("Column 1")
    pupil.choose("Yes")
    assert (pupil.screen, sorted(pupil.scene.round.words)) == ("look", ["bord", "madra"])
