"""Hangman: the rules, the bots, and play by buttons."""

import re
import statistics
from collections import Counter

import pytest

from flows import golden, matches_a_fresh_drawing
from games.hangman import bot, screen
from games.hangman.rules import Rules
from pencil.core.game import Refused
from pencil.core.match import Match
from pencilbadge.files import records
from pencilbadge.games.hangman import trials
from pencilbadge.release.dictionary import reading


def replay(word, letters="", headers=""):
    moves = "".join(f"2 {letter}\n" for letter in letters)
    return records.parse(f"game: hangman\n{headers}\n1 word {word}\n{moves}")


def answers(record):
    return [entry.answer for entry in record.log]


def test_the_example_of_the_rules():
    record = replay("occupation", "cZ")
    assert answers(record) == ["O_______ON", "OCC_____ON", "wrong"]
    assert record.to_move() == [2]


def test_the_end_letters_show_wherever_they_occur():
    assert answers(replay("BANANA")) == ["BA_A_A"]
    assert answers(replay("BANANA", "A", "ends: hidden")) == ["______", "_A_A_A"]


def test_spaces_hyphens_and_apostrophes_show_from_the_start():
    assert answers(replay("ice cream", "CE")) == ["I__ ____M", "IC_ C___M", "ICE C_E_M"]
    assert answers(replay("couldn\u2019t", "", "ends: hidden")) == ["______'_"]
    assert answers(replay("mother-in-law")) == ["M_____-__-__W"]
    assert replay("girls'", "IRL").match.game.winners == (2,)


def test_an_accented_letter_is_guessed_by_its_plain_one_and_shown_as_typed():
    assert answers(replay("a\u00f1o", "N")) == ["A_O", "A\u00d1O"]
    assert answers(replay("e\u0301le\u0300ve", "LV")) == [
        "\u00c9_\u00c8_E",
        "\u00c9L\u00c8_E",
        "\u00c9L\u00c8VE",
    ]


def test_a_clue_is_told_to_the_table_and_kept_in_a_record():
    record = replay("island = land in the sea", "S")
    assert (answers(record), record.match.game.clue) == (["I____D", "IS___D"], "land in the sea")
    assert records.parse(records.write(record)).match.secrets == record.match.secrets


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("word", ["ICE CREAM", "A TO Z", "COULDN'T", "SCH\u00d6N", "X-RAY"])
def test_the_bots_play_out_a_phrase(level, word):
    for ends in ("shown", "hidden"):
        assert trials.guessed(word, level, ends).winners


def test_a_phrase_is_typed_on_the_badge(player):
    player.start("hangman", {"Word by": "person"})
    player.press("select")
    player.type("O'CLOCK TEA-CUP", player.scene.sheet.speller)
    golden(player, "hangman-phrase")
    player.type("\x1c", player.scene.sheet.speller)
    assert player.table.match.game.pattern == "O'__O__ ___-__P"


def test_a_full_word_wins_for_the_guesser_even_on_the_last_line():
    assert replay("CAT", "BDEFGHIJKLMNA").match.game.winners == (2,)


@pytest.mark.parametrize("errors", [6, 13])
def test_the_last_line_wins_for_the_setter(errors):
    wrong = "BDEFGHIJKLMNO"[:errors]
    assert not replay("CAT", wrong[:-1], f"errors: {errors}").match.over
    assert replay("CAT", wrong, f"errors: {errors}").match.game.winners == (1,)


@pytest.mark.parametrize(
    ("word", "letters", "headers", "reason"),
    [
        ("OX", "", "", "3 to 16 letters"),
        ("AB" * 8 + "C", "", "", "3 to 16 letters"),
        ("R2D2X", "", "", "other than letters"),
        ("-CAT", "", "", "other than letters"),
        ("TOO", "", "", "give that word away"),
        ("CAT", "C", "", "C is already shown"),
        ("CAT", "ZZ", "", "Z was already tried"),
        ("CAT", ["AT"], "", "one letter"),
        ("CAT", "", "errors: 5", "from 6 to 13"),
        ("CAT", "", "list: ../pets", "list must be a name"),
    ],
)
def test_refusals(word, letters, headers, reason):
    with pytest.raises(records.BadRecord, match=reason):
        replay(word, letters, headers)


@pytest.mark.parametrize(
    "said", ["", "C_", "CAT", "___", "CA_T", "c_t", "1_1", "C" + "_" * 15 + "T"]
)
def test_an_impossible_opening_from_another_badge_is_refused(said):
    with pytest.raises(Refused):
        Match(Rules, 2, {}).say(said)


@pytest.mark.parametrize("reply", ["C__T", "AA_T", "CABT", "CA_", "right"])
def test_an_impossible_reply_from_another_badge_is_refused(reply):
    match = Match(Rules, 2, {})
    match.say("C__T")
    match.say("A")
    with pytest.raises(Refused):
        match.say(reply)


def test_a_liar_cannot_leave_the_guesser_without_a_letter():
    match = Match(Rules, 2, {"ends": "hidden"})
    match.say("_" * 16)
    for i, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXY"):
        match.say(letter)
        match.say("ABCDEFGHIJKLM"[: i + 1].ljust(16, "_") if i < 13 else "wrong")
    match.say("Z")
    with pytest.raises(Refused):
        match.say("ABCDEFGHIJKLMZ__")


def mean(name, count):
    sample = next(trial.sample for trial in trials.TRIALS if trial.name == name)
    return statistics.fmean(value for seed in range(count) if (value := sample(seed)) is not None)


def test_the_levels_make_fewer_errors_in_turn():
    easy, normal, hard = (mean(f"{who}, listed words", 150) for who in ("easy", "normal", "hard"))
    assert hard <= 1 < normal < easy - 3


def test_the_openings_are_the_letters_in_the_most_words():
    for length, letter in zip(range(3, 17), bot.OPENINGS, strict=True):
        holding = Counter(c for word in reading.listed(length) for c in set(word))
        assert holding[letter] == max(holding.values())


def test_hard_survives_words_that_it_does_not_know():
    assert mean("hard survives unlisted words", 2000) >= 0.95


def test_the_gallows_has_thirteen_lines_and_each_adds_to_it(player):
    player.start("hangman", {"Word by": "person", "Guesser": "person"})
    player.press("select")
    player.type("ZZZAZ\x1c", player.scene.sheet.speller)
    assert player.screen == "play"
    seen = [player.badge.frame().crop((0, 12, 60, 62))]
    for letter in "BCDEFGHIJKLMN":
        assert not player.table.match.over
        player.type(letter, player.scene.sheet.keyboard)
        seen.append(player.badge.frame().crop((0, 12, 60, 62)))
    assert len({frame.tobytes() for frame in seen}) == 1 + len(screen.GALLOWS) // 4 == 14
    assert player.sees("Player 1 wins!")
    golden(player, "hangman-lost")
    player.press("a")
    assert player.sees("The word was ZZZAZ")


def test_a_match_against_the_computer(player):
    player.start("hangman")
    sheet, game = player.scene.sheet, player.table.match.game
    assert sheet.secrets == [None, None]
    player.type(game.shown[0], sheet.keyboard)
    assert player.sees("already shown")
    assert not game.wrong
    word = player.table.match.secrets[0]
    for letter in (next(c for c in "QZX" if c not in word), word[game.pattern.index("_")]):
        player.type(letter, sheet.keyboard)
        assert matches_a_fresh_drawing(player)
    player.finish()
    assert player.sees("You win!")
    assert player.sees(word)


def test_a_hint_shows_the_words_that_fit(player):
    player.start("hangman", {"Word by": "person", "Guesser": "person"})
    player.press("select")
    player.type("BLOCK\x1c", player.scene.sheet.speller)
    player.press("start a")
    fitting = [word for word in reading.listed(5) if re.fullmatch("B[^BK]{3}K", word)]
    reason = f"L is in {sum('L' in word for word in fitting)} of {len(fitting)}"
    assert {reason, "words that fit:", "black", "block"} <= set(player.text)
    golden(player, "hangman-hint")
    player.press("a")
    assert player.table.match.game.pattern == "BL__K"
    assert matches_a_fresh_drawing(player)


def test_the_computer_guesses_the_longest_word(player):
    rows = {"Word by": "person", "Guesser": "hard bot", "Ends": "hidden", "Errors": "6"}
    player.start("hangman", rows)
    player.type("MISUNDERSTANDING\x1c", player.scene.sheet.speller)
    assert player.sees("Robot wins!")
    assert matches_a_fresh_drawing(player)


def test_a_word_that_its_ends_give_away_can_be_mended(player):
    player.start("hangman", {"Word by": "person", "Guesser": "hard bot"})
    player.type("TOO\x1c", player.scene.sheet.speller)
    assert player.sees("give that word away")
    if player.screen == "note":
        player.press("a")
    player.press("b")
    player.type("Y\x1c", player.scene.sheet.speller)
    assert player.table.match.secrets[0] == "TOY"


def test_the_longest_phrase_stays_on_the_screen_while_it_is_typed(player):
    player.start("hangman", {"Word by": "person", "Guesser": "easy bot"})
    player.type("WWWW MMM-WWW'MMM WWW", player.scene.sheet.speller)  # each press checks the screen
    assert player.sees("WWWW ___-WWW'___ WWW")
