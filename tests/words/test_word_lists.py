"""The owner's word lists in play, and in `pencilbadge check`."""

import io
import itertools
import json
from collections import Counter
from pathlib import Path

import pytest

from flows import golden
from pencil.core import catalog, codes
from pencil.core.game import Progress, Refused
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import Table, run
from pencil.text import files
from pencil.words import drawing, lists
from pencil.words.dictionary import knows
from pencil.words.reading import LARGEST, WordList
from pencilbadge import cli, micropython
from pencilbadge.bench import scripts
from pencilbadge.files import checking, records
from pencilbadge.playing.player import Player

MESSY = "1. Café\r\n2) ice cream\r\n\r\nox, STRASSE ,r2d2\r\n"
MADE_UP = [
    "".join(word)
    for word in itertools.product("BDFGKLMNPT", "AEIOU", "BDGKLMNPRT", "AEIOU", "LMNRS")
]


def test_every_list_has_a_name_of_its_own_that_finds_it(save):
    long = "Our class's spellings for the autumn term, week"
    names = ["week.txt", "week.csv", "Week_2.TXT", "everyday.txt", "\u732b.txt", "a\u00f1o.txt"]
    for name in [*names, "ano.txt", f"{long} 1.txt", f"{long} 2.txt", "._zoo.txt"]:
        save("cat", name)
    called = {lists.fetch(None, file): file for file in lists.values(None)}
    assert len(called) == 9
    assert called["week 2"] == "Week_2.TXT"
    assert all(lists.path_of(name) == f"words/{file}" for name, file in called.items())


def secret(game, seed, **options):
    table = Table.deal(game, ["hard", "hard"], ["", ""], {"list": "pets", **options}, seed)
    return run(table.think(1, "hard")).rpartition(" " if game == "jotto" else "\n")[2]


def test_the_computer_draws_on_every_word_that_suits_the_game(save):
    save("cat\nbird\nlynx\nzzzz\nzorb\naha\ncafé")
    hangman = {secret("hangman", seed) for seed in range(60)}
    assert hangman == {"CAT", "BIRD", "LYNX", "ZORB", "ZZZZ", "AHA", "CAFÉ"}
    assert {secret("jotto", seed) for seed in range(40)} == {"BIRD", "ZZZZ", "ZORB", "CAFE"}


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("año: Años; 365 días", "AÑO = ___, 365 días"),
        ("école - l\u2019École, «école»/préécole", 'ÉCOLE = l\'___, "___"/___'),
        ("cat - a\x1bpet\x07", "CAT = a pet"),
        ("ice cream - cream, iced", "ICE CREAM = ___, ___"),
        ("où - où est vous? d'où", "OÙ = ___ est vous? d'___"),
        ("cœur - un coeur, un cœur", "CŒUR = un ___, un ___"),
    ],
)
def test_a_clue_does_not_say_its_word(save, line, wanted):
    save(line)
    assert secret("hangman", 1) == wanted


def test_jotto_accepts_every_word_of_a_list_however_far_down(save):
    save("\n".join(word[:4] for word in MADE_UP[:4000:5]) + "\nzo\u00ebb\n\u0153qq")
    game = Table.deal("jotto", ["easy", "person"], ["", ""], {"list": "pets"}, 1).match.game
    assert [game.entry_fault(word) for word in (MADE_UP[3995][:4], "ZOEB", "OEQQ")] == [""] * 3
    assert game.entry_fault("ZOEC")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_jotto_bot_finds_a_word_that_only_the_list_has(save, level):
    save("\n".join(word[:4] for word in MADE_UP[2:1000:5]) + "\nzorb\nquib")
    table = Table.deal("jotto", [level, "person"], ["", ""], {"list": "pets"}, 1)
    game = table.match.game
    assert not knows("ZORB")
    assert (game.entry_fault("ZORB"), "not know" in game.entry_fault("ZORP")) == ("", True)
    for seat, word in ((1, "BIRD"), (2, "ZORB")):
        table.act(seat, "ABCD/EFGH/IJKL/MNOP/QRST/UVWZ " + word)
    for wrong in MADE_UP[::5]:
        table.act(1, run(table.think(1, level)))
        if table.match.over:
            break
        table.act(2, "guess " + wrong[:4])
    assert game.winners == (1,)


def test_a_list_that_suits_nothing_is_refused_at_set_up(save):
    save("cat\nbird")
    with pytest.raises(Refused, match="no word of the list pets suits"):
        secret("jotto", 1, length="6")


def test_a_badge_without_the_list_plays_its_own_words(save):
    assert knows(secret("hangman", 1))


def test_a_record_replays_the_same_with_the_list_or_without(save):
    text = "game: hangman\nlist: pets\n1 word ZORB\n2 O\n2 R"
    without = records.parse(text).log
    save("cat")
    assert records.parse(text).log == without
    assert without[-1].answer == "ZORB"


SOME = MADE_UP[::50]
LAYOUTS = {
    "lines": "Year 4 - autumn term\n\n" + "\n".join(SOME + SOME[:1] * 400),
    "one line": ", ".join(SOME),
    "clues": "\n".join(f"{word} - soft, warm\n  fluffy" for word in SOME),
    "table": "Word,Clue\n" + "\n".join(f'{w},"soft,\nwarm, cosy\nfluffy"' for w in SOME),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_list_gives_the_same_words_however_it_is_laid_out(save, layout, encoding):
    save("\n".join(reversed(SOME)))
    wanted = [secret("hangman", seed) for seed in range(3)]
    path = save(LAYOUTS[layout].encode(encoding))
    assert [secret("hangman", seed).split(" = ")[0] for seed in range(3)] == wanted
    assert [each["word"] for each in checking.examine(Path(path)).facts["entries"]] == SOME


def test_every_word_is_as_likely_as_any_other(save):
    words = ["cat", "cot", "cut", "bat", "bot", "but", "a", "elephant", "ice cream", "zebra"]
    listed = WordList(save("\n".join(words + ["cat"] * 10)))
    drawn = Counter(
        run(drawing.shuffled(listed.entries(), Rng(seed), 1))[0][1] for seed in range(3000)
    )
    assert len(drawn) == 10
    assert sum((count - 300) ** 2 / 300 for count in drawn.values()) < 27.9  # chi-squared, 0.1%


def test_jotto_draws_the_few_words_that_suit_it_in_a_long_list(save):
    save("\n".join([*MADE_UP[:700], "bird", *MADE_UP[700:1400], "frog", "newt", *MADE_UP[:99]]))
    assert {secret("jotto", seed) for seed in range(12)} == {"BIRD", "FROG", "NEWT"}


def test_a_long_list_shows_its_progress_and_blank_lines_are_skipped_whole(save, monkeypatch):
    monkeypatch.setattr(Progress, "show", (shown := []).append)
    path = save("\r\n" * 60_000 + ",,\n" * 40_000 + "cat")
    lines = list(files.byte_lines(path, LARGEST, None, False))
    assert (len(lines) < 100, lines[-1]) == (True, (100_001, b"cat"))
    assert shown == sorted(shown) and shown[0] < 5 and 95 < shown[-1] <= 100


def test_the_badge_asks_once_which_column_holds_the_words(save, tmp_path, world):
    save("English,Spanish\nbridge,puente\ncloud,nube", "spanish.csv")
    player = Player(world.add(drive=tmp_path))
    player.start("hangman", {"List": "spanish"})
    player.point("Column 2")
    golden(player, "list-columns")
    player.press("a")
    assert player.sees('Is "Spanish" a heading?')
    player.press("a")
    assert player.sees("2 words can be used")
    player.press("a")
    for _ in range(2):
        assert player.table.match.secrets[0] in ("PUENTE = bridge", "NUBE = cloud")
        player.finish()
        player.choose("Home")
        player.start("hangman")


def test_check_previews_a_table_in_doubt_and_says_what_to_add(save, capsys):
    text = "English,Spanish\nbridge,puente\ncloud,nube"
    status, _, err = check(capsys, save(text))
    assert status == 1
    assert "column 2 begins Spanish, puente, nube" in err and "#words column:1 heading" in err
    assert (
        "2 with a clue: puente, nube"
        in check(capsys, save(checking.column_line(2, True) + text))[1]
    )


def test_micropython_reads_a_large_list_without_holding_it():
    content = MESSY.encode("utf-16") + ("gr\u00fc\u00dfe," * 2700).encode("utf-16-le")
    code = """
import gc
from pencil.words.reading import WordList
def read():
    heaps, count = [], 0
    list(WordList('/pets.txt').entries())  # loads the modules that reading needs
    yield gc.collect()
    before = gc.mem_alloc()
    for n, word, _, _, _ in WordList('/pets.txt').entries():
        count += bool(word)
        if word and count < 5:
            print(n, word.decode())
        if count % 500 == 1:
            yield gc.collect()
            heaps.append(gc.mem_alloc() - before)
    print(count, max(heaps), sep="\\n")
steps = read()
"""
    files = micropython.source_files() | {"pets.txt": content}
    *said, heap = micropython.run(code, files).splitlines()
    assert said == ["1 CAFÉ", "2 ICE CREAM", "4 OX", "4 STRASSE", "2704"]
    assert int(heap) < len(content) / 2


def test_a_list_is_offered_explained_once_and_played_on_the_badge(save, tmp_path, world):
    save("Spellings\n\n1. Schön - lovely, fine\n2. r2d2\n".encode("utf-16"), "Année 1.txt")
    save(b"\0\5\26\7", "._Année 1.txt")
    player = Player(world.add(drive=tmp_path))
    player.start("hangman", {"List": "année 1"})
    assert player.sees("1 word can be used.")
    assert player.sees('Line 1: "Spellings" looks like a title')
    assert player.sees('Line 4: "r2d2" has something other')
    player.press("a")
    assert not player.sees("lovely")
    player.press("select")
    player.type("O", player.scene.sheet.keyboard)
    assert (player.table.match.game.pattern, player.sees("lovely, fine")) == ("S__ÖN", True)
    golden(player, "hangman-clue")
    player.finish()
    player.choose("Home")
    player.start("hangman")
    assert player.screen == "play"


def test_a_school_year_of_lists_is_paged_through_and_its_limit_is_said(save, tmp_path, world):
    for week in range(1, 203):
        save("cat\ndog", f"Our class's spellings for week {week}.txt")
    player = Player(world.add(drive=tmp_path))
    player.set_up("hangman")
    player.choose("List")
    assert player.sees("more than 200 files")
    player.press("a right")
    assert [text.split()[-1] for text in player.text if "our" in text] == [*map(str, range(9, 18))]
    player.press("down a start")
    assert player.table.match.game.options["list"].endswith("week 10")


def test_a_list_that_is_too_large_is_refused_on_the_badge(save, tmp_path, world):
    save("elephant\n" * 30000, "a list with a very long name indeed, longer than any menu.txt")
    player = Player(world.add(drive=tmp_path))
    player.set_up("jotto")
    player.point("List")
    player.press("right start")
    assert player.sees("larger than 256 KB")


def test_a_code_finds_the_same_list_however_it_was_saved_and_named(save):
    save("\n".join(MADE_UP[:20]))
    table = Table.deal("hangman", ["hard", "person"], ["", ""], {"list": "pets"}, 77)
    table.chosen = {"list": "pets.txt", "picture": "rocket", "errors": "6", "ends": "hidden"}
    code = codes.write(table)
    assert len(code.replace("-", "")) <= codes.LONGEST
    save("\n".join(MADE_UP[:19]))
    name, _, chosen, seed = codes.read(code)
    with pytest.raises(Refused, match="needs a word list"):
        codes.find_list(name, chosen)
    save("".join(f"- {word.lower()}\r\n" for word in MADE_UP[:20]).encode("utf-16"), "zoo.txt")
    assert not codes.find_list(name, chosen)
    assert chosen["list"] == "zoo.txt"
    assert secret("hangman", seed, list="zoo") == (
        save("\n".join(MADE_UP[:20])) and secret("hangman", 77)
    )


def check(capsys, *paths):
    status = cli.main(["check", *map(str, paths)])
    out, err = capsys.readouterr()
    return status, out, err


def test_check_names_each_fault_and_the_words_that_load(save, capsys):
    path = save(MESSY.encode("utf-16"))
    status, out, err = check(capsys, path)
    assert (status, err) == (0, "")
    assert f'{path}: line 4: "r2d2" has something other than letters' in out
    assert 'list "pets": 4 words: Café, ice cream, ox, STRASSE' in out


def test_check_as_json_has_every_file(save, tmp_path, capsys):
    (tmp_path / "bend.csv").write_text(",S,S\n,.,.\n,.,.\n,F,F\n")
    words = save("Week 1\no\u2019clock: time\ncat\nCAT")
    status, out, _ = check(capsys, words, "bend.csv", "gone.txt", "--json")
    words, track, gone = json.loads(out)["files"]
    assert (status, words["kind"], track["kind"]) == (1, "words", "tracks")
    assert words["entries"] == [
        {"word": "O'CLOCK", "spelled": "o'clock", "clue": "time"},
        {"word": "CAT", "spelled": "cat", "clue": ""},
    ]
    assert [note["line"] for note in words["notes"]] == [1]
    assert (track["rows"], track["cars"], track["par"]) == (["SS", "..", "..", "FF"], 2, 2)
    assert gone["notes"] == [{"line": 0, "reason": "the file is missing or cannot be read"}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no word"), (b"PK\3\4\0\0", "not a plain text"), (b"cat\n" * 70000, "than 256 KB")],
    ids=["empty", "binary", "large"],
)
def test_check_gives_one_line_for_a_useless_file(save, capsys, content, cause):
    status, out, err = check(capsys, save(content))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_check_goes_on_after_a_missing_file_and_warns_of_a_skipped_name(save, capsys):
    status, out, err = check(capsys, "gone.txt", save("cat", "pets.md"))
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


@pytest.mark.parametrize("game", ["hangman", "jotto"])
def test_beside_the_link_ideas_come_from_the_list_without_reading_it_again(game):
    words = {"ZORB", "BLOG", "FROG"}
    with scripts.session(1, 2, {"words/new.txt": "\n".join(sorted(words)).encode()}) as played:
        host, guest = played.players
        scripts.meet(played, game)
        if game == "hangman":
            host.turn("Word by", "person")
            host.turn("Guesser", "linked")
        host.turn("List", "new")
        host.press("start")
        guest.choose("Join")
        ideas = set()
        for _ in range(15):
            host.press("select")
            ideas.add(host.scene.sheet.speller.word)
        assert ideas == words
        assert "pencil.words.reading" not in host.badge.modules


@pytest.mark.parametrize(
    ("word", "letters", "patterns"),
    [
        ("où", "U", "__ _Ù"),
        ("too", "O", "___ _OO"),
        ("cœur", "O", "C__R CŒ_R"),
        ("fuße", "S", "F__E F_ßE"),
    ],
)
def test_hangman_plays_short_words_and_joined_letters_as_they_are_spelled(word, letters, patterns):
    match = Match(catalog.rules("hangman"), 2, {"list": "pets"})
    match.hide(1, word)
    match.settle()
    first = match.game.pattern
    match.play(2, letters)
    match.settle()
    assert f"{first} {match.game.pattern}" == patterns


def test_idea_goes_on_through_the_whole_list_and_the_match_itself_never_reads_it(
    save, tmp_path, world
):
    words = {word[:4] for word in MADE_UP[:100]}
    save("\n".join(sorted(words)))
    player = Player(world.add(drive=tmp_path))
    player.start("jotto", {"List": "pets"})
    assert "pencil.words.reading" not in player.badge.modules
    ideas = set()
    for _ in range(120):
        player.press("select")
        ideas.add(player.scene.sheet.speller.word)
    assert ideas == words
    player.press("a a")
    player.take_turn()
    assert "pencil.words.reading" not in player.badge.modules
