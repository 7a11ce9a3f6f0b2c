"""The owner's text files, as people really save them."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.core.game import Refused
from pencil.text import files

SAVED_AS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("utf-16-le", b""),
    ("utf-16-be", b""),
    ("cp1252", b""),
]


def read(tmp_path, content, **limits):
    path = tmp_path / "list.txt"
    path.write_bytes(content)
    return list(files.lines(str(path), **limits))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "mark"), SAVED_AS)
def test_every_way_of_saving_gives_the_same_lines(tmp_path, encoding, mark, ending):
    # Lines of every length put an ending, and an accent, across each block boundary.
    wanted = [line for n in range(70) for line in ("caf" + "e" * n + "é œuf €  ", "")] + ["last"]
    content = mark + ending.join(wanted).encode(encoding)
    assert read(tmp_path, content) == list(enumerate(wanted, 1))


def test_windows_1252_matches_the_standard_codec(tmp_path):
    content = bytes(range(0x80, 0x100))
    wanted = content.decode("cp1252", "replace").replace("�", "?").replace("\u00a0", " ")
    assert read(tmp_path, content) == [(1, wanted)]


@pytest.mark.parametrize("text", ["À…", "ESTÁ”", "voilà…»", "aquí»…", "ð…”»", "ô»»»", "õ»»»"])
def test_windows_1252_that_the_badge_would_take_for_utf_8_is_not(tmp_path, text):
    assert read(tmp_path, text.encode("cp1252")) == [(1, text)]


def test_the_ends_of_each_range_of_utf_8_are_utf_8(tmp_path):
    text = "\x80\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff"
    assert read(tmp_path, text.encode()) == [(1, text)]


def test_no_space_is_left_that_the_badge_would_not_strip(tmp_path):
    spaces = "".join(filter(str.isspace, map(chr, range(0x3001))))
    found = read(tmp_path, spaces.encode())
    assert len(found) == 5
    assert set("".join(text for _, text in found)) == set(" \t\v\f")


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_file_has_no_lines(tmp_path, content):
    assert read(tmp_path, content) == []


def test_an_emoji_in_utf_16_spoils_nothing_else(tmp_path):
    assert read(tmp_path, "cat 🐈\ndog".encode("utf-16")) == [(1, "cat ��"), (2, "dog")]


def test_a_long_line_comes_in_pieces_cut_between_words(tmp_path):
    *pieces, last = read(tmp_path, b"elephant," * 500 + b"\nend")
    assert last == (2, "end")
    assert "".join(text for _, text in pieces) == "elephant," * 500
    assert all(n == 1 and text[-1] == "," and len(text) <= 256 for n, text in pieces)


def test_a_long_line_is_never_cut_inside_a_character(tmp_path):
    assert "".join(text for _, text in read(tmp_path, ("€" * 400).encode())) == "€" * 400


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"a" * (files.LARGEST_FILE + 1), "larger than 32 KB"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not a plain text file"),
        (b"{\\rtf1\\ansi cat}", "rich text"),
    ],
    ids=["large", "zip", "rtf"],
)
def test_what_is_not_a_small_text_file_is_refused(tmp_path, content, reason):
    with pytest.raises(Refused, match=reason):
        read(tmp_path, content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Refused, match="missing"):
        next(files.lines(str(tmp_path / "gone.txt")))
    with pytest.raises(Refused, match="folder"):
        next(files.lines(str(tmp_path)))


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.sampled_from([mark for _, mark in SAVED_AS]), st.binary(max_size=600))
def test_any_bytes_are_read_or_refused(tmp_path_factory, mark, content):
    try:
        found = read(tmp_path_factory.getbasetemp(), mark + content)
    except Refused:
        return
    assert all("\n" not in text and "\r" not in text for _, text in found)


def test_only_visible_text_files_are_listed(tmp_path):
    for name in ("zoo.txt", "Week 1.TXT", "._zoo.txt", ".hidden.txt", "~$zoo.txt", "notes.docx"):
        (tmp_path / name).touch()
    (tmp_path / "table.CSV").touch()
    assert files.text_files(str(tmp_path)) == ["table.CSV", "Week 1.TXT", "zoo.txt"]
    assert files.text_files(str(tmp_path / "missing")) == []


def test_files_sort_as_people_count(tmp_path):
    wanted = [
        "2 go.txt",
        "\u00c9t\u00e9.txt",
        "week.txt",
        "week 0.txt",
        "Week 2.txt",
        "week 2b.txt",
    ]
    wanted += ["week 09.txt", "week10.txt", "week 10 part 2.txt", "week_100.txt", "zoo.txt"]
    for name in wanted:
        (tmp_path / name).touch()
    assert files.text_files(str(tmp_path)) == wanted


@pytest.mark.parametrize("count", [200, 201, 300])
def test_a_crowded_folder_is_cut_short_and_that_is_said(tmp_path, count):
    for n in range(count):
        (tmp_path / f"week {n}.txt").touch()
    found = files.text_files(str(tmp_path))
    assert ("more than 200 files" in files.too_many(found)) == (count > 200)
    assert found == [f"week {n}.txt" for n in range(200)]


def test_long_names_keep_their_ends_and_titles_their_accents():
    names = [files.name_of(f"Race track no {n}.txt", 12) for n in (1, 2, 10)]
    assert names == ["race tr no 1", "race tr no 2", "race t no 10"]
    assert files.title_of("Anne\u0301e_2.TXT") == "ann\u00e9e 2"
    assert files.name_of("Anne\u0301e_2.TXT", 12) == "annee 2"
