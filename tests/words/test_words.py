"""The dictionary: its data, and the bit tricks that read it against plain lists of words."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.core.rng import Rng
from pencil.core.table import LEVELS, run
from pencil.words import ALPHABET, COMMONEST, context, dictionary, picking
from pencilbadge.release import build
from pencilbadge.release.dictionary import make, reading, scowl

EVERY = [word for length in range(3, 17) for word in reading.listed(length)]
EVERYDAY = scowl.everyday()
needs_scowl = pytest.mark.skipif(
    not (scowl.LISTS.is_dir() and scowl.NOTICE.is_file()), reason="install the package scowl"
)


@pytest.mark.slow
@needs_scowl
def test_the_script_makes_the_data_that_is_committed():
    assert [path.name for path, made in make.made().items() if path.read_bytes() != made] == []


@needs_scowl
def test_the_dictionary_reads_back_as_the_words_that_were_packed():
    assert sorted(EVERY) == sorted(scowl.dictionary())


@needs_scowl
def test_the_table_is_scored_on_words_that_it_never_saw():
    assert len(reading.unlisted()) == 2000
    assert not make.training_words() & set(reading.unlisted())


def test_there_are_enough_words_in_little_enough_room():
    assert len(set(EVERY)) >= 30_000
    assert len(EVERYDAY) >= 1500
    data = {
        name.rpartition("/")[2]: path.read_bytes()
        for name, path in build.sources().items()
        if name.startswith("lib/pencil/words/") and path.suffix != ".py"
    }
    assert sorted(data) == ["SCOWL.txt", "context.bin", "dictionary.bin"]
    assert sum(map(len, data.values())) <= 360_000
    assert b"Copyright 2000-2011 by Kevin Atkinson" in data["SCOWL.txt"]


def test_no_withheld_word_is_known():
    assert scowl.fit_to_say(set(EVERY)) == set(EVERY)
    # Checked apart from withheld.txt, so that emptying that file cannot pass.
    assert not re.search(r"FUCK|SHIT|CUNT|NIGG|BITCH|WHORE|\bRAP(E|IST)|\bFAG", " ".join(EVERY))


def test_the_letters_are_ranked_by_the_dictionary():
    holding = Counter(letter for word in EVERY for letter in set(word))
    assert "".join(letter for letter, _ in holding.most_common()) == COMMONEST


def test_knows_tells_words_from_their_neighbours():
    known = set(EVERY)
    for word in [*EVERY[::300], EVERY[-1]]:
        for tried in (word, word[:-1], word + "S", "Z" + word[1:], word[:-1] + "A"):
            assert dictionary.knows(tried) == (tried in known)
    assert not dictionary.knows("")


@settings(max_examples=60)
@given(
    st.sampled_from(EVERY),
    st.text(ALPHABET, max_size=6),
    st.text(ALPHABET, max_size=14),
    st.integers(0, 4),
    st.booleans(),
)
def test_a_survey_agrees_with_a_plain_search(word, shown, banned, variety, guessed):
    pattern = "".join(letter if letter in shown else "_" for letter in word)
    without = word * guessed
    variety *= "_" in pattern

    def in_blanks(other):
        return {letter for letter, mark in zip(other, pattern, strict=True) if mark == "_"}

    plain = [
        other
        for other in reading.listed(len(word))
        if re.fullmatch(pattern.replace("_", "."), other)
        and not in_blanks(other) & set(banned)
        and len(in_blanks(other)) >= variety
        and other not in without
    ]
    search = run(dictionary.WordSearch(pattern, banned, 8, variety, without).scan())
    assert search.count == len(plain)
    holding = Counter(letter for other in plain for letter in in_blanks(other))
    assert all(search.count_with(letter) == holding[letter] for letter in ALPHABET)
    familiar = sorted(set(plain) & EVERYDAY.keys(), key=lambda w: (LEVELS.index(EVERYDAY[w]), w))[
        :8
    ]
    assert search.words[: len(familiar)] == familiar
    assert sum(grade < dictionary.COMMON for grade in search.grades) == len(familiar)
    assert len(set(search.words) & set(plain)) == min(8, len(plain))


@pytest.mark.parametrize("level", LEVELS)
def test_the_badge_can_pick_exactly_the_reviewed_words(level):
    class Lot:
        def __init__(self, number):
            self.below = lambda limit: number % limit

    wanted = {word for word, graded in EVERYDAY.items() if graded == level}
    grade = LEVELS.index(level)
    assert {run(picking.everyday(grade, 0, Lot(n))) for n in range(len(wanted) + 9)} == wanted
    assert {len(run(picking.everyday(grade, 5, Rng(seed)))) for seed in range(20)} == {5}


@pytest.mark.parametrize(
    ("pattern", "tried", "letter"),
    [("Q_ARK", "QARK", "U"), ("BLORPI_G", "BLORPIG", "N"), ("FRABT_ON", "FRABTON", "I")],
)
def test_context_knows_the_ways_of_english(pattern, tried, letter):
    chances = run(context.letter_chances(pattern, tried))
    assert chances[ALPHABET.index(letter)] > context.CERTAIN // 2
    assert not any(chances[ALPHABET.index(spent)] for spent in tried)


def test_weights_double_with_every_eight_points():
    scores = list(range(900, 1001))
    for score, weight in zip(scores, context.weights(scores), strict=True):
        assert weight == pytest.approx(2048 * 2 ** ((score - 1000) / 8), abs=1)
