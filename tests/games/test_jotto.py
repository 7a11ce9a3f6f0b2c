"""Jotto: the rules, the bots, and play by buttons."""

import itertools
import statistics

import pytest

from flows import golden, matches_a_fresh_drawing
from games.jotto import bot
from games.jotto.bot import guess_now
from games.jotto.rules import Rules
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, Table, run
from pencil.words.dictionary import knows
from pencilbadge.files import records
from pencilbadge.games.jotto import trials
from pencilbadge.trials import duel

GRID = "ABCD/EFGH/IJKL/MNOP/QRST/UVWZ"
WIDE = "ABCDE/FGHIJ/KLMNO/PQRST/UVWXY/Z----"
SQUARES = [row + column for row in "ABCDEF" for column in "1234"]


def replay(moves=(), words=("BIRD", "FISH"), grid=GRID, headers=""):
    lines = [f"{seat} grid {grid} {word}" for seat, word in enumerate(words, 1)]
    lines += [f"{i % 2 + 1} {move}" for i, move in enumerate(moves)]
    return records.parse(f"game: jotto\n{headers}\n" + "\n".join(lines))


def answers(record):
    return [entry.answer for entry in record.log[2:]]


def test_calls_and_guesses():
    record = replay(["B3", "a2", "B2", "guess bard", "guess FISH"])
    assert answers(record) == ["G", "jotto", "jotto", "wrong", "right"]
    assert record.match.game.winners == (1,)
    assert record.match.game.feat(1) == ("fewest turns", 3)


def test_the_wide_grid_has_blanks_and_every_letter():
    record = replay(["F2", "E4", "F5"], ("OXYGEN", "ZIGZAG"), WIDE, "grid: 6x5\nlength: 6")
    assert answers(record) == ["blank", "jotto", "blank"]


def test_a_hundred_turns_each_is_a_tie():
    words = ["".join(letters) for letters in itertools.product("ABCDE", repeat=4)]
    moves = [f"guess {word}" for word in words[:100] for _ in range(2)]
    assert not replay(moves[:-1]).match.over
    assert replay(moves).match.game.winners == (1, 2)
    assert replay([*moves[:-1], "guess BIRD"]).match.game.winners == (2,)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"moves": ["A1", "A1", "a1"]}, "line 7: A1 was already called"),
        ({"moves": ["guess CAKE", "guess CAKE", "guess cake"]}, "line 7: CAKE was already guessed"),
        ({"moves": ["guess CAT"]}, "a guess is 4 letters"),
        ({"moves": ["guess"]}, "a guess is 4 letters"),
        ({"moves": ["G1"]}, "not a square from A1 to F4"),
        ({"words": ["LYNX"]}, "this grid has no Y"),
        ({"words": ["BIRDS"]}, "must be 4 letters"),
        ({"words": [""]}, "and then the word"),
        ({"grid": GRID.replace("Z", "A")}, "one A too many"),
        ({"grid": GRID.replace("Z", "X")}, "has no X"),
        ({"grid": WIDE}, "6 rows of 4"),
        ({"headers": "words: mine"}, "any or listed"),
    ],
)
def test_refusals(given, reason):
    with pytest.raises(records.BadRecord, match=reason):
        replay(**given)


def test_only_against_the_computer_must_the_word_be_listed():
    def fault(kinds):
        return Table.deal("jotto", kinds, ["", ""], {}, 1).match.game.entry_fault("ZORB")

    assert not fault(["person", "person"])
    assert "does not know" in fault(["person", "easy"])
    assert replay(words=("ZORB", "ZZZZ"), headers="words: listed").match.opened


def test_the_words_left_follow_from_the_notes():
    calls = [s for s in SQUARES if s not in ("A1", "B1", "E4")]  # all but A, E and T
    moves = [move for call in calls for move in (call, call)] + ["guess MEAT", "A1"]
    game = replay(moves, ("BIRD", "TEAM")).match.game
    assert game.possible(2) == "AEMT"
    left = run(bot.prospects(game, 2, 20))
    assert {"TEAM", "MATE", "MEET"} <= set(left.words)
    assert "MEAT" not in left.words
    assert all(set(word) <= set("AEMT") for word in left.words)


def test_hard_hurries_when_the_rival_is_near():
    # Any call rules out a third of these, which pays if there is time to use it.
    odds = [(1, "AE" + one + other) for one, other in itertools.combinations("DLNRST", 2)]
    assert not run(guess_now(odds, "ADELNRST", 2, 0, time=20))
    assert run(guess_now(odds, "ADELNRST", 2, 0, time=2))


def test_hard_never_calls_when_a_call_can_tell_it_nothing():
    assert run(guess_now([(1, "MEAT"), (1, "TEAM")], "AEMT", 3, 0, time=20))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_says_only_listed_words_even_when_none_fits(level):
    match = replay(words=("BIRD", "ZQZQ")).match
    guesses = []
    while not match.over:
        match.game.turn = 1
        match.play(1, run(bot.move(match.game, 1, match.secrets[0], level, Rng(match.moves))))
        match.settle()
        guesses += match.last[1].split()[1:]
    assert len(guesses) > 100
    assert all(knows(word) for word in guesses)


def test_hard_is_quick_and_beats_easy():
    sample = next(trial.sample for trial in trials.TRIALS if trial.name == "hard, everyday words")
    assert statistics.fmean(map(sample, range(100))) <= 24
    assert statistics.fmean(map(duel("jotto", "hard", "easy"), range(30))) >= 0.8


def test_the_computer_hides_only_words_of_the_grid():
    game = Rules(2, {})
    for seed in range(90):
        _, word = game.read_secret(1, run(bot.hide(game, 1, LEVELS[seed % 3], Rng(seed))))
        assert knows(word)


def test_a_secret_is_typed_checked_and_arranged_by_hand(player):
    player.start("jotto")
    sheet = player.scene.sheet
    player.type("X", sheet.speller)
    assert player.sees("no X")
    player.type("BIRZ\x1c", sheet.speller)
    assert player.sees("does not know")
    if player.screen == "note":
        player.press("a")
    player.press("b")
    player.type("D\x1c", sheet.speller)
    before = list(sheet.squares)
    player.press("select")
    assert sheet.squares != before
    wanted = list(sheet.squares)
    wanted[3], wanted[7] = wanted[7], wanted[3]
    player.press("left a down a")
    assert matches_a_fresh_drawing(player)
    player.press("right a")
    assert player.table.match.secrets[0] == ("".join(wanted), "BIRD")


def test_a_match_against_the_computer(player):
    player.start("jotto", {"Seat 2": "easy bot"})
    for _ in range(13):
        player.take_turn()
    game, sheet = player.table.match.game, player.scene.sheet
    assert matches_a_fresh_drawing(player)
    assert sheet.secrets[1] is None
    player.press("a")
    assert player.sees("already called")
    player.press("start a")
    assert player.sees(f"{run(bot.prospects(game, 2)).count} words fit")
    player.press("select")
    player.type(game.possible(2)[0] * 4 + "\x1c", sheet.speller)
    assert game.guessed[1] == game.possible(2)[0] * 4 + " "
    assert matches_a_fresh_drawing(player)
    player.press("select select")
    (_, own), (_, other) = player.table.match.secrets
    assert player.sees(own)
    while not player.table.match.over:
        player.take_turn()
    assert player.sees("found")
    player.press("select")
    assert player.sees("Robot: " + other)


def test_two_people_share_the_largest_sheet_and_see_no_secret(player):
    for number in (1, 2):
        player.badge.probe.app.store.set(f"name {number}", "Wmwmwmwm")
    player.start("jotto", {"Seat 2": "person", "Grid": "6x5", "Length": "6"})
    for word in ("WMWMWM", "OXYGEN"):
        player.press("select")
        player.type(word + "\x1c", player.scene.sheet.speller)
        player.press("a")
    sheet = player.scene.sheet
    assert sheet.secrets == [None, None]
    for turn in range(12):
        assert sheet.seat == 1 + turn % 2
        player.press("down a")
    assert matches_a_fresh_drawing(player)
    golden(player, "jotto-notes")
    player.press("select select select")
    assert not player.sees("WMWMWM")
    player.press("select select")
    player.type("OXYGEN\x1c", sheet.speller)
    assert player.table.match.game.winners == (1,)
    player.press("select")
    assert player.sees("WMWMWM")
    golden(player, "jotto-end")
    player.finish()


def test_the_card_after_giving_up_has_both_words(player):
    player.start("jotto", {"Length": "6"})
    player.take_turn()
    words = [secret[1] for secret in player.table.match.secrets]
    player.press("start")
    player.choose("Give up")
    player.press("a")
    assert player.sees(f"You gave up. The words: {words[0]} and {words[1]}.")
