"""The owner's word lists: read as people write them, on the badge and by `pencilbadge check`."""

import codecs
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.core.game import Refused
from pencil.core.table import Table, run
from pencil.words import is_letters, lists
from pencilbadge import cli
from pencilbadge.files import records
from pencilbadge.playing.player import Player
from pencilbadge.vm import host, thinking

MESSY = "1. Café\r\n2) ice cream\r\n\r\nox, STRASSE ,r2d2\r\n"


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Puts a file in the folder `words` of a drive that is the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").mkdir()

    def save(content, name="pets.txt"):
        path = tmp_path / "words" / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\nmouse",
        "  Cat  \r\n\r\nDOG\t\r\nmouse\r\n",
        "cat, dog,mouse,",
        "cat;dog;mouse",
        "cat\tdog\tmouse",
        "1. cat\n2. dog\n10. mouse",
        "1) cat\n(2) dog\n3 - mouse",
        "1.cat\n2 dog\n3\tmouse",
        "1. cat 2. dog 3. mouse",
        "1,cat\n2,dog\n3,mouse",
        "- cat\n* dog\n\u2022 mouse",
        '"cat","dog",\u201cmouse\u201d',
        "# my pets, all of them\ncat\ndog\nmouse.",
        "\u00e7\u00e2t\u00a0\ndo\u0308g\nm\u00f8use",
    ],
)
def test_every_way_of_listing_gives_the_same_words(save, text):
    found = [(word, reason) for _, word, reason in lists.read(save(text)) if word]
    assert found == [("CAT", ""), ("DOG", ""), ("MOUSE", "")]


def test_accents_fold_as_unicode_has_them():
    for code in range(0xC0, 0x180):
        plain = unicodedata.normalize("NFD", chr(code))[0].upper()
        if len(plain) == 1 and is_letters(plain):
            assert lists.fold(chr(code)) == plain
    assert lists.fold("Stra\u00dfe \u0153uf \u0141\u00f3d\u017a") == "STRASSE OEUF LODZ"


def test_what_cannot_be_used_has_its_line_and_reason(save):
    entries = [entry for entry in lists.read(save(MESSY + "a" * 17)) if entry[1]]
    assert [(line, word, reason.split(";")[0]) for line, word, reason in entries] == [
        (1, "CAFE", ""),
        (2, "2) ice cream", "has a space"),
        (4, "ox", "is shorter than 3 letters"),
        (4, "STRASSE", ""),
        (4, "r2d2", "has something other than the letters A to Z"),
        (5, "a" * 17, "is longer than 16 letters"),
    ]


@settings(max_examples=100)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=80))
def test_any_text_gives_only_playable_words(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    for _, word, reason in lists.read(str(path)):
        assert reason or not word or (is_letters(word) and 3 <= len(word) <= 16)


def test_every_list_has_a_name_of_its_own(save):
    for name in ("Week_1.TXT", "week 1.txt", "everyday.txt", "._zoo.txt", "\u732b.txt"):
        save("cat", name)
    names = [name for name, _ in lists.choices(None)]
    assert names == ["everyday 2", "week 1", "week 1 2", "list"]


def secret(game, seed, **options):
    table = Table.deal(game, ["hard", "hard"], ["", ""], {"list": "pets", **options}, seed)
    return run(table.think(1, "hard")).split()[-1]


def test_the_computer_draws_on_every_word_that_suits_the_game(save):
    save("cat\nbird\nlynx\nzzzz\nfish\naha\ndid")
    hangman = {secret("hangman", seed) for seed in range(60)}
    assert hangman == {"CAT", "BIRD", "LYNX", "FISH", "AHA", "DID"}
    assert {secret("jotto", seed) for seed in range(20)} == {"BIRD", "FISH"}


def test_a_list_that_suits_nothing_is_refused_at_set_up(save):
    save("cat\nbird")
    with pytest.raises(Refused, match="no word of the list pets suits"):
        secret("jotto", 1, length="6")


def test_a_badge_without_the_list_plays_its_own_words(save):
    assert secret("hangman", 1) == secret("hangman", 1, list="everyday")


def test_a_record_replays_the_same_with_the_list_or_without(save):
    text = "game: hangman\nlist: pets\n1 word ZORB\n2 O\n2 R"
    without = records.parse(text).log
    save("cat")
    assert records.parse(text).log == without
    assert without[-1].answer == "ZORB"


def test_the_vm_reads_the_largest_list_alike_in_a_small_heap(save):
    content = MESSY.encode("utf-16") + ("gr\u00fc\u00dfe," * 2700).encode("utf-16-le")
    entries = [(n, word) for n, word, reason in lists.read(save(content)) if word and not reason]
    code = (
        "from pencil.words import lists\ncount = 0\n"
        "for n, word, reason in lists.read('/pets.txt'):\n"
        " if word and not reason:\n  count += 1\n  if count < 4: print(n, word)\nprint(count)"
    )
    wanted = ("lib/pencil/__", "lib/pencil/core", "lib/pencil/files", "lib/pencil/words")
    with thinking.vm_drive(lambda name: name.startswith(wanted)) as drive:
        (drive / "pets.txt").write_bytes(content)
        output = host.run(thinking.PRELUDE + code, drive, 32 * 1024).output
    assert output.splitlines() == [*(f"{n} {word}" for n, word in entries[:3]), "2702"]


def test_a_list_is_offered_explained_and_played_on_the_badge(save, tmp_path, world):
    save(MESSY.replace("STRASSE", "").encode("utf-16"), "Week 1.txt")
    save(b"\0\5\26\7", "._Week 1.txt")
    player = Player(world.add(drive=tmp_path))
    player.set_up("hangman", {"List": "week 1"})
    player.press("a")
    assert player.sees("1 word can be used.")
    assert player.sees("Line 4: OX is shorter than 3")
    player.press("b start")
    assert player.table.match.secrets[0] == "CAFE"


def test_a_list_that_is_too_large_is_refused_on_the_badge(save, tmp_path, world):
    save("elephant\n" * 5000, "a list with a very long name indeed, longer than any menu.txt")
    player = Player(world.add(drive=tmp_path))
    player.set_up("jotto")
    player.point("List")
    player.press("right start")
    assert player.sees("larger than 32 KB")


def check(capsys, *paths):
    status = cli.main(["check", *map(str, paths)])
    out, err = capsys.readouterr()
    return status, out, err


def test_check_names_each_fault_and_the_words_that_load(save, capsys):
    path = save(MESSY.encode("utf-16"))
    status, out, err = check(capsys, path)
    assert (status, err) == (0, "")
    assert f'{path}: line 4: "ox" is shorter than 3 letters' in out
    assert 'list "pets": 2 words: CAFE STRASSE' in out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no word"), (b"PK\3\4\0\0", "not a plain text"), (b"cat\n" * 9000, "larger than 32 KB")],
    ids=["empty", "binary", "large"],
)
def test_check_gives_one_line_for_a_useless_file(save, capsys, content, cause):
    status, out, err = check(capsys, save(content))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_check_goes_on_after_a_missing_file_and_warns_of_a_skipped_name(save, capsys):
    status, out, err = check(capsys, "gone.txt", save("cat", "pets.csv"))
    assert status == 1
    assert "gone.txt: the file is missing" in err
    assert "the badge skips this name" in out


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("#SS#\n#..#\n#..#\n#FF#\n", "track"),
        ("ss\n..\n..\nff", "track"),
        ("fuss\nsass\noff", "list"),
    ],
)
def test_check_tells_a_track_from_a_list(tmp_path, capsys, text, kind):
    (tmp_path / "mine.txt").write_text(text)
    assert f'{kind} "mine"' in check(capsys, tmp_path / "mine.txt")[1]


def test_check_copes_with_a_plain_ascii_terminal(save, monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert cli.main(["check", save("cat\n\u732b\u732b\u732b")]) == 0
    terminal.seek(0)
    assert 'line 2: "???" has something other' in terminal.read()
