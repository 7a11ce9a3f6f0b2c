"""The comparison of the readers on two Pythons sees every reader, and can fail."""

import re

import pytest

from pencil.club import challenge_file
from pencil.core import catalog
from pencilbadge import FIRMWARE
from pencilbadge.playing.player import Player
from readers import READERS


def test_every_module_that_reads_a_text_file_is_compared():
    sources = [path for top in ("lib", "games") for path in (FIRMWARE / top).rglob("*.py")]
    found = [path for path in sources if re.search(r"files\.\w*lines\(", path.read_text("utf-8"))]
    names = {".".join(path.relative_to(FIRMWARE).with_suffix("").parts) for path in found}
    assert {name.removeprefix("lib.") for name in names} == set(READERS)


def test_a_file_that_a_simulated_badge_reads_is_noted(world, pythons):
    badge, text = world.add(), "sound\u00a0= none  # \u201cquiet\u201d".encode()
    (badge.drive.folder / "board.txt").write_bytes(text)
    Player(badge)
    assert ("board", "board.txt", text) in pythons.pending
    _, micropython = pythons.results("board", "board.txt", text)
    assert "sound" not in micropython[-1][1] and "lights" in micropython[-1][1]


def test_a_difference_fails_the_test(pythons, monkeypatch):
    monkeypatch.setattr(pythons, "results", lambda *_: (["cat"], ["dog"]))
    pythons.note("lines", "different.txt", b"cat")
    with pytest.raises(AssertionError, match="MicroPython differs"):
        pythons.compare()


@pytest.mark.parametrize("game", catalog.names())
def test_each_games_challenges(game):
    assert len(list(challenge_file.read(challenge_file.path(game)))) == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_about_file_from_a_word_processor(pythons, encoding):
    text = "Caf\u00e9\u00a0\r\n\u201cFun\u201d\r\n\u00a0\r\n\u2022 One\r\n\u2022\u00a0Two"
    wanted = ["Caf\u00e9", "\u201cFun\u201d", "\u2022 One \u2022 Two"]
    results = pythons.results("about", "about.txt", text.encode(encoding))
    assert [result[-1] for result in results] == [wanted, wanted]
