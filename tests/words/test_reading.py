"""Word lists as people lay them out."""

import codecs
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.core.game import Refused
from pencil.text import latin
from pencil.words import fault
from pencil.words.reading import WordList

PETS = ["CAT", "DOG", "MOUSE"]
BEYOND_ASCII = "\u00a0\u00d7\u00e9\u0301\u2013\u2018\u201c\u2022\u2192\u732b\ufeff"
CLUED = {"RHYTHM": "beat", "ENORMOUS": "very big, huge", "ISLAND": "land in the sea"}


def read(path):
    """The words with their clues, and the notes by line."""
    words = WordList(path)
    entries = list(words.entries())
    notes = {line: note for line, *_, note in entries if note} | dict(words.notices)
    return {word.decode(): clue.decode() for _, word, _, clue, _ in entries if word}, notes


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\nmouse",
        "cat\n\ndog\n\nmouse\n",
        "Cat\nDog\nMouse",
        "cat, dog,mouse,",
        "cat, dog | mouse",
        "cat;dog;mouse",
        "cat\tdog\tmouse",
        "cat    dog    mouse",
        "cat \u2022 dog \u2022 mouse",
        "1. cat\n2. dog\n10. mouse",
        " 9. cat\n10. dog\n11. mouse",
        "1) cat\n(2) dog\n3 - mouse",
        "1.cat\n2 dog\n3\tmouse",
        "1: cat\n#2 dog\n1.3 mouse",
        "1. cat 2. dog 3. mouse",
        "1,cat\n2,dog\n3,mouse",
        "a) cat\nB. dog\n(c) mouse",
        "i. cat\n(ii) dog\nIV) mouse",
        "1a) cat\nQ2. dog\no\tmouse",
        "- cat\n* dog\n\u2022 mouse",
        "\u2192 cat\n\u2610 dog\n\U0001f42d mouse",
        "- [ ] cat\n- [x] dog\n\u2462 mouse",
        "cat [noun]\ndog [n., pet: big]\nmouse",
        "cat 12\ndog x3\nmouse (7)",
        "cat,12\ndog,3\nmouse,7",
        "cat: 12\ndog - 3\nmouse \u2713",
        '"cat","dog",\u201cmouse\u201d',
        "'cat', 'dog', \u2018mouse\u2019",
        '["cat", "dog", "mouse"]',
        "# my pets, all of them\ncat\n### more\ndog\nmouse.",
        "1. cat\n2. dog\nmouse",
        "\u2022 cat\n\u2022\tdog\n\u2022\u00a0mouse",
        "\u25e6 cat\n\u2013 dog\n\uf0b7 mouse \u00d72",
        "cat\u00a0\n\u00a0\ndog\u3000\n\n\u2003mouse",
        "cat\u2028dog\u2029mouse",
        "sep=,\ncat\ndog\nmouse",
        "```csv\ncat\ndog\nmouse\n```",
        "cat,,\n,,\ndog,,\n,,\nmouse,,",
    ],
)
def test_every_way_of_listing_gives_the_same_words_and_no_note(save, text):
    assert read(save(text)) == (dict.fromkeys(PETS, ""), {})


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Spellings\n\n1. cat\n2. dog\n3. mouse", [1]),
        ("Animals\n- cat\n- dog\n- mouse", [1]),
        ("Animals\n\ncat\ndog\nmouse", [1]),
        ("Animals\n\nCat\nDog\nMouse", [1]),
        ("Animals\n\ncat, dog, mouse", [1]),
        ("Animals\n=======\ncat\ndog\nmouse", [1]),
        ("** Animals **\ncat\ndog\nmouse", [1]),
        ("Farm animals\ncat\ndog\nmouse", [1]),
        ("spellings\ncat\ndog\nmouse", [1]),
        ("Oak report\nExported today\n\nword\ncat\ndog\nmouse", [1, 2, 4]),
        ("Word\ncat\ndog\nmouse", [1]),
        ("Week 3\ncat\ndog\nWeek 4\nmouse", [1, 4]),
        ("week 3\ncat\ndog\nmouse", [1]),
        ("Week 3: short vowels\ncat\ndog\nmouse", [1]),
        ("Spellings - week 3\ncat\ndog\nmouse", [1]),
        ("Pets:\ncat\ndog\nPests:\nmouse", [1, 4]),
        ("Name: ______\nDate: 3 March\n\ncat\ndog\nmouse", [1, 2]),
        ("Oak Class\nAutumn\n\n1. cat\n2. dog\nTricky words\n3. mouse", [1, 2, 6]),
        ("Pets\n1. cat\n2. dog\nPests\n1. mouse", [1, 4]),
        ("cat\ndog\nmouse\n(test on Friday)", [4]),
        ("1. cat\n   - a pet that purrs\n2. dog\n3. mouse", [2]),
        ("Spellings,,\n,,\ncat,,\ndog,,\nmouse,,", [1]),
    ],
)
def test_titles_are_named_and_are_not_words(save, text, titles):
    words, notes = read(save(text))
    assert (list(words), list(notes)) == (PETS, titles)


@pytest.mark.parametrize(
    "sign", [" - ", ": ", " = ", "=", " \u2013 ", "\u2014", " -- ", "- ", " -> "]
)
@pytest.mark.parametrize("form", ["{}", "1. {}", "\u2022 {}", '"{}"'])
def test_a_clue_follows_any_dash_colon_or_equals(save, sign, form):
    text = "\n".join(form.format(word.lower() + sign + clue) for word, clue in CLUED.items())
    assert read(save(text)) == (CLUED, {})


@pytest.mark.parametrize(
    "text",
    [
        'Word,Clue\nrhythm,beat\nenormous,"very big, huge"\nisland,land in the sea',
        "word,clue\nrhythm,beat\nenormous,very big, huge\nisland,land in the sea",
        "Term\tDefinition\nrhythm\tbeat\nenormous\tvery big, huge\nisland\tland in the sea",
        "No.;Meaning;Spelling\n1;beat;rhythm\n2;very big, huge;enormous\n3;land in the sea;island",
        '#,Word,Word class,Clue\n1,rhythm,noun,beat\n2,enormous,adj,"very big,\nhuge"\n'
        "3,island,noun,land in the sea",
        "My list\n\n| Words | Meanings |\n|---|---|\n| rhythm | beat |\n"
        "| enormous | very big, huge |\n| island | land in the sea |",
        'Term,Word,Clue\nautumn,rhythm,beat\n,,\nautumn,enormous,"very big, huge"\n,Week 2,\n'
        "Term,Word,Clue\nspring,island,land in the sea",
        "Word      Meaning\nrhythm    beat\nenormous   very big, huge\nisland    land in the sea",
        'rhythm,beat\nenormous,"very big, huge"\nisland,land in the sea',
        "rhythm\tbeat\nenormous\tvery big, huge\nisland\tland in the sea",
        "Vocabulary\nrhythm: beat\nenormous: very big, huge\nisland: land in the sea",
        "Word - Meaning\nrhythm - beat\nenormous - very big, huge\nisland - land in the sea",
    ],
)
def test_a_table_is_read_by_column_and_its_first_line_is_explained(save, text):
    words, notes = read(save(text))
    assert words == CLUED
    assert 1 in notes


@pytest.mark.parametrize(
    ("text", "words", "line", "cause"),
    [
        ("island: land in\n  the sea\ncat: pet", ["ISLAND", "CAT"], 2, "belongs to the line above"),
        ("island:\n", [], 1, "title"),
        ("cat - pet, dog - friend", ["CAT"], 1, "its own line"),
        ("cat dog mouse", ["CAT DOG MOUSE"], 1, "one phrase"),
        ("Animals\ncat\ndog", ["ANIMALS", "CAT", "DOG"], 1, "if it is a title"),
        ('Word,Clue\ncat,pet\ndog,"a friend\nmouse,pest', ["CAT"], 3, "never closed"),
        ("Clue,Word\npet,cat\nbig, loud,dog", ["CAT"], 3, "more cells"),
        ("Word,Clue\ncat,pet\n,a friend", ["CAT"], 3, "no word"),
        ("cat\nchild (children)", ["CAT", "CHILD"], 2, "without what is in brackets"),
        ("cat\nbueno/a", ["CAT", "BUENO"], 2, "each form in full"),
        ("cat\n3rd", ["CAT"], 2, "other than letters"),
        (b"cat\n" * 99 + b"\0", ["CAT"], 96, "reading stopped"),
        ("cat\nr2d2", ["CAT"], 2, "other than letters"),
        ("cat\n\u0441\u0430t", ["CAT"], 2, "other than letters"),
        ("cat\n" + "a" * 17, ["CAT"], 2, "longer than 16"),
        (b"friend\ncaf\xe9\nna\xefve", ["FRIEND", "CAF\u00c9", "NA\u00cfVE"], 2, "not UTF-8"),
    ],
)
def test_what_is_left_out_or_in_doubt_has_its_line_and_cause(save, text, words, line, cause):
    found, notes = read(save(text))
    doubts = [at for at, note in notes.items() if "is the heading" not in note]
    assert (list(found), doubts) == (words, [line])
    assert cause in notes[line]


@pytest.mark.parametrize("clue", ["\u201cShe is my ___.\u201d", "\u2018pal\u2019", "\u2026 or foe"])
@pytest.mark.parametrize("sign", [" - ", "\u00a0: ", " \u2014 ", "\u2192"])
def test_a_clue_may_open_with_a_sign_beyond_ascii(save, sign, clue):
    assert read(save("\u2022 friend" + sign + clue)) == ({"FRIEND": clue}, {})


def test_every_latin_letter_is_read_as_its_capital(save):
    letters = [chr(code) for code in [*range(0xC0, 0x21C), *range(0x1E80, 0x1EFA)]]
    letters = [each for each in letters if latin.plain(each) != "?"]
    for part in (letters[:190], letters[190:380], letters[380:]):
        words, _ = read(save("\n".join(f"- {each}bc" for each in part)))
        assert set(words) == {latin.upper(each) + "BC" for each in part}


def test_words_that_could_head_a_table_or_a_week_stay_words(save):
    assert list(read(save("word\nwork\nworm"))[0]) == ["WORD", "WORK", "WORM"]
    assert list(read(save("word,\nwork,\nworm,", "pets.csv"))[0]) == ["WORK", "WORM"]
    assert list(read(save("word, world, work\nworm, worse, worth"))[0])[:2] == ["WORD", "WORLD"]
    assert list(read(save("the 90\nyear 12\nday 9\nspelling 3"))[0]) == [
        *("THE", "YEAR", "DAY", "SPELLING")
    ]


def test_phrases_and_accents_are_kept_as_typed(save):
    text = (
        "ice  cream\nmother\u2011in-law\ncouldn't\no\u2019clock\ngirls'\nan\u0303o\n\u021bar\u0103"
    )
    wanted = ["ICE CREAM", "MOTHER-IN-LAW", "COULDN'T", "O'CLOCK", "GIRLS'", "A\u00d1O"]
    assert read(save(text + "\nStra\u00dfe")) == (
        dict.fromkeys([*wanted, "\u021aAR\u0102", "STRA\u00dfE"], ""),
        {},
    )


def test_no_part_of_a_very_long_clue_is_a_word(save):
    assert list(read(save("cat: " + "soft, warm, " * 90 + "\ndog: pet"))[0]) == ["CAT", "DOG"]
    assert list(read(save("Word,Clue\ncat," + "soft warm " * 90 + "\ndog,pet"))[0]) == PETS[:2]


def test_the_tables_of_latin_agree_with_unicode():
    for letter in map(chr, [*range(0xC0, 0x21C), *range(0x1E80, 0x1EFA)]):
        apart = unicodedata.normalize("NFD", letter)
        if apart[0].isascii():
            assert latin.plain(letter) == apart[0]
            assert latin.upper(letter) == letter.upper() or len(letter.upper()) > 1
            assert latin.lower(letter) == letter.lower() or len(letter.lower()) > 1
            if len(apart) == 2 and apart[1] not in "\u030f\u0311\u0331":
                assert latin.tidy(apart) == letter
    assert latin.plain(latin.upper("\u0153uf \u0141\u00f3d\u017a \u00f8")) == "OUF LODZ O"
    assert latin.spelled_out("\u0152uf, Stra\u00dfe") == "OEuf, Strasse"


@settings(max_examples=300)
@given(st.text(st.sampled_from("aB1 \n\n\t,;|:-\"'()[]/<>#." + BEYOND_ASCII), max_size=60))
def test_any_text_gives_only_playable_words(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    for top in ("", "Word,Clue\n", "#separator:tab\n#html:true\n"):
        path.write_bytes(codecs.BOM_UTF8 + (top + text).encode())
        assert WordList(str(path)).doubt or not any(map(fault, read(str(path))[0]))


def spellings(path, answer=""):
    entries = WordList(path, answer).entries()
    return {spelled.decode(): clue.decode() for _, word, spelled, clue, _ in entries if word}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("accident(ally)\nbusy/business", "accident accidentally busy business"),
        ("though / although, forward(s)", "though although forward forwards"),
        ("1. equip (\u2013ped, \u2013ment)", "equip equipped equipment"),
        ("paint (-ed, -ing) - to colour", "paint painted painting"),
        ("(un)happy\ncolo(u)r", "happy unhappy color colour"),
        ("Word,Week\npossess(ion),1\nwoman/women,2", "possess possession woman women"),
        ("a\nI\nox\no\u00f9\nFebruary", "a I ox o\u00f9 February"),
        ("c\u0153ur\nStra\u00dfe\n\u00c6sop\n\ufb01sh", "c\u0153ur Stra\u00dfe \u00c6sop fish"),
    ],
)
def test_every_form_of_a_word_is_kept_as_it_is_spelled(save, text, words):
    assert list(spellings(save(text))) == words.split()


CARDS = {"la nube": "cloud", "el faro": "lighthouse, beacon"}


@pytest.mark.parametrize(
    "text",
    [
        "la nube\tcloud\nel faro\tlighthouse, beacon",
        "#separator:tab\n#html:false\nla nube\tcloud\nel faro\tlighthouse, beacon",
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        "#tags column:6\nf:Q=1a\tBasic\tSpanish\t<b>la&nbsp;nube</b>[sound:nube.mp3]\tcloud\tsky\n"
        '"x#|b,"\tBasic\tSpanish\tel faro\t"<div class=""a"">lighthouse,<br>beacon</div>"\t',
        f'#separator:tab\n#html:true\nla nube\t"<p class=""a"">cloud</p>"\t"{"tag " * 99}"\n'
        "el faro\tlighthouse, beacon",
        "Palabra;Significado\nla nube;cloud\nel faro;lighthouse, beacon",
        ',Word,,Clue,\n,la nube,,cloud,\n,el faro,,"lighthouse, beacon",',
        'Spellings,Week 3\nWord,Clue\nla nube,cloud\nel faro,"lighthouse, beacon"',
        '#words column:2 heading\nInglese,Spagnolo\ncloud,la nube\n"lighthouse, beacon",el faro',
    ],
)
def test_exports_of_flash_cards_give_words_with_their_clues(save, text):
    assert spellings(save(text)) == CARDS


@pytest.mark.parametrize("sign", [",", ";", "\t"])
def test_a_table_that_could_be_read_two_ways_is_asked_about(save, sign):
    path = save("Gaeilge,B\u00e9arla\nmadra,dog\nbord,table".replace(",", sign))
    assert WordList(path).doubt == [["Gaeilge", "madra", "bord"], ["B\u00e9arla", "dog", "table"]]
    with pytest.raises(Refused, match="which column"):
        spellings(path)
    assert spellings(path, "1h") == {"madra": "dog", "bord": "table"}
    assert spellings(path, "2h") == {"dog": "madra", "table": "bord"}
    assert list(spellings(path, "1")) == ["Gaeilge", "madra", "bord"]
    assert list(spellings(path, "0h")) == ["madra", "dog", "bord", "table"]
    assert len(spellings(path, "0")) == 6


@pytest.mark.parametrize(
    "text", ["cat, dog, rat\npig, hen, fox", "1. cat\t4. pig\n2. dog\t5. hen\n3. rat\t6. fox"]
)
def test_lines_of_words_are_no_table(save, text):
    assert sorted(spellings(save(text))) == ["cat", "dog", "fox", "hen", "pig", "rat"]
