"""`pencilbadge sheets`, read back with another PDF library."""

import io
import itertools
import json

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from pencil.core import catalog
from pencilbadge import paper, pdf
from pencilbadge.cli import main
from pencilbadge.games import desktop_part

MARGIN = 28  # points: the centimetre at each edge that a printer may not reach
GAMES = [(name, n) for name in catalog.names() for n in sorted(set(catalog.rules(name).PLAYERS))]


def pages(name, players=2, size="a4"):
    pen = pdf.PdfPen(size)
    paper.draw_sheets(pen, name, desktop_part(name, "paper"), players, {}, {})
    return PdfReader(io.BytesIO(pen.pdf())).pages


def marks(page):
    """Each string on a page as (left, bottom, right, top, text), and each point of its lines."""
    strings, points = [], []
    font, x, y = ("", 0), 0, 0
    for operands, operator in page.get_contents().operations:
        if operator == b"Tf":
            font = page["/Resources"]["/Font"][operands[0]]["/BaseFont"][1:], operands[1]
        elif operator == b"Tm":
            x, y = operands[4:]
        elif operator == b"Tj":
            text = str(operands[0])
            strings.append((x, y, x + stringWidth(text, *font), y + 0.72 * font[1], text))
        elif operator in (b"m", b"l"):
            points.append(operands)
        elif operator == b"re":
            points += [operands[:2], (operands[0] + operands[2], operands[1] + operands[3])]
    return strings, points


@pytest.mark.parametrize(("size", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize(("name", "players"), GAMES)
def test_everything_is_printable_and_no_text_overlaps(name, players, size, points):
    assert_tidy(pages(name, players, size)[0], points)


def assert_tidy(page, points=(595, 842)):
    assert (round(page.mediabox.width), round(page.mediabox.height)) == points
    strings, corners = marks(page)
    assert len(strings) > 20 and len(corners) > 20
    for x, y in corners + [s[:2] for s in strings] + [s[2:4] for s in strings]:
        assert MARGIN < x < points[0] - MARGIN and MARGIN < y < points[1] - MARGIN
    for a, b in itertools.combinations(strings, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b)


@pytest.mark.parametrize("name", catalog.names())
def test_a_sheet_has_its_title_and_all_its_rules(name):
    text = " ".join(pages(name)[0].extract_text().split())
    assert text.startswith(catalog.title(name))
    sheet = desktop_part(name, "paper")
    rules = getattr(sheet, "RULES", None) or sheet.rules(catalog.rules(name)(2, {}))
    assert len(rules) > 2
    assert all(rule in text for rule in rules)


@pytest.mark.parametrize("players", range(2, 9))
def test_each_salvo_player_gets_a_tally_for_each_opponent(players):
    tallies = [page.extract_text().count("Opponent") for page in pages("salvo", players)]
    assert tallies == [players - 1] * players


def test_only_players_with_secrets_get_a_page_each():
    counts = [len(pages(name)) for name in ("battleships", "jotto", "hangman", "linedrawing")]
    assert counts == [2, 2, 1, 1]


def test_the_command_writes_the_same_file_each_time(tmp_path):
    out = tmp_path / "new folder" / "salvo.pdf"
    assert main(["sheets", "Salvo", "--out", str(out), "--players", "3", "--paper", "Letter"]) == 0
    texts = [page.extract_text() for page in PdfReader(out).pages]
    assert texts == [page.extract_text() for page in pages("salvo", 3, "letter")]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["chess"], "there is no game called chess"),
        (["salvo", "--players", "9"], "for 2 to 8 players"),
        (["jotto", "--players", "3"], "for 2 players"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(tmp_path, capsys, arguments, reason):
    assert main(["sheets", *arguments, "--out", str(tmp_path / "a.pdf")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line
    assert not list(tmp_path.iterdir())


def test_a_folder_is_no_place_for_a_pdf(tmp_path, capsys):
    assert main(["sheets", "jotto", "--out", str(tmp_path)]) == 1
    assert capsys.readouterr().err.startswith(f"{tmp_path}: ")


def printed(tmp_path, *arguments):
    assert main(["sheets", *map(str, arguments), "--out", str(tmp_path / "out.pdf")]) == 0
    read = PdfReader(tmp_path / "out.pdf").pages
    assert_tidy(read[0])
    return [" ".join(page.extract_text().split()) for page in read]


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("battleships", ["sea=12x12", "fleet=2 carrier, 3 cruiser, 9 submarine"], "9 submarines"),
        ("linedrawing", ["size=6", "crossing=yes"], "diagonals may cross"),
        ("boxing", ["lead=alternate", "rounds=9", "minutes=2"], "after 9 rounds or 2 min"),
        ("hangman", ["errors=6", "picture=rocket"], "of the rocket. There are 6."),
        ("jotto", ["grid=6x5", "length=6"], "four blanks"),
        ("racing", ["track=snake"], "Snake"),
    ],
)
def test_a_sheet_follows_the_options(tmp_path, game, options, words):
    assert words in printed(tmp_path, game, *[f"--option={each}" for each in options])[0]


def test_a_list_is_set_as_rounds_with_the_answers_apart(tmp_path):
    text = "ice cream: <b>cold</b> & sweet\na\u00f1o\ntoo\nbird\nzorb"
    (path := tmp_path / "week.txt").write_text(text, "utf-8")
    *rounds, answers = printed(tmp_path, "hangman", "--list", path)
    assert (len(rounds), "1. <b>cold</b> & sweet" in rounds[0]) == (2, True)
    assert "BIRD" not in "".join(rounds).replace(" ", "")
    assert "1. ICE CREAM 2. A\u00d1O 3. TOO" in answers
    assert "these BIRD ZORB" in printed(tmp_path, "jotto", "--list", path)[1]


def test_a_track_is_printed_from_its_file(tmp_path):
    (path := tmp_path / "My bend.csv").write_text("S,,\n.,.,.\n,,.\n,,F\n")
    assert "My bend" in printed(tmp_path, "racing", "--track", path)[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["salvo", "--option", "sea=6x6"], "no option called sea"),
        (["boxing", "--track", "snake"], "no use for a track"),
        (["racing", "--track", "gone.txt"], "gone.txt: the file is missing"),
        (["hangman", "--list", "gone.txt"], "gone.txt: the file is missing"),
    ],
)
def test_what_a_sheet_cannot_take_is_named(tmp_path, capsys, arguments, cause):
    assert main(["sheets", *arguments, "--out", str(tmp_path / "out.pdf")]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_puzzles_are_printed_with_their_counts_and_the_solutions_apart(level, tmp_path, capsys):
    out = tmp_path / "puzzles.pdf"
    chosen = ["--level", level, "--seed", "7"]
    assert main(["sheets", "puzzle", *chosen, "--count", "5", "--out", str(out)]) == 0
    capsys.readouterr()
    main(["puzzle", *chosen, "--json"])
    puzzle = json.loads(capsys.readouterr().out)
    first, second, answers = PdfReader(out).pages
    for page in first, second:
        assert_tidy(page, (595, 842))
    words = [string[4] for string in marks(first)[0]]
    counts = words[words.index(f"{level.title()} 7") + 1 : words.index(f"{level.title()} 8")]
    assert (counts[::2], counts[1::2]) == tuple([*map(str, puzzle[k])] for k in ("rows", "columns"))
    names = [f"{level.title()} {number}" for number in range(7, 12)]
    assert [string[4] for string in marks(answers)[0]] == ["Solutions", *names]


@pytest.mark.parametrize("line", ["puzzle --players 0", "salvo --seed 0"])
def test_an_option_for_another_kind_of_sheet_is_refused(line, tmp_path, capsys):
    assert main(["sheets", *line.split(), "--out", str(tmp_path / "a.pdf")]) == 1
    assert capsys.readouterr().err.startswith(f"{line.split()[1]} is only for")
