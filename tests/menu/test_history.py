"""Past matches names each match for what it was."""

import pytest

import saves
from flows import golden
from pencil.club import challenge_file
from pencil.core.table import PERSON, REMOTE, Table
from pencil.menu import history
from pencil.store import Store, slots
from pencil.store.packing import pack
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash


def hangman(letters, club="", kinds=("normal", PERSON)):
    names = ["Bo" if kinds[0] in (PERSON, REMOTE) else "Robot", "Ada"]
    table = Table("hangman", list(kinds), names, {"errors": "6"}, 1)
    table.club = {"kind": club, "seed": 1, "number": 0} if club else {}
    table.act(1, "RABBIT")
    for letter in letters:
        table.act(2, letter)
    return table


def challenge(give_up):
    card = next(challenge_file.read(challenge_file.path("linedrawing")))
    table = challenge_file.deal("linedrawing", 1, card, "Ada")
    assert table.match.moves
    for move in ["resign"] if give_up else card["solution"]:
        table.act(table.due(), move)
    return table, len(card["solution"])


def told(table):
    parts = pack(table, {})
    return history._account(history.matches.facts(parts))[1], *history._details(parts)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (("ABI",), ("Beat normal bot", "Robot v Ada", "3 moves")),
        ((["A", "resign"],), ("Lost to normal bot", "Ada gave up", "1 move")),
        ((["resign"],), ("Lost to normal bot", "Ada gave up", "no moves")),
        (("A", "", (REMOTE, PERSON)), ("No result", "Bo v Ada", "1 move")),
        (("ABI", "practice"), ("Practice", "Ada found it", "3 moves")),
        (("CDEFGH", "practice"), ("Practice", "Ada missed it", "6 moves")),
        (("ABI", "tournament", (PERSON, PERSON)), ("Tournament", "Ada beat Bo", "3 moves")),
    ],
)
def test_a_match_is_told_truly(table, words):
    assert told(hangman(*table)) == words


def test_a_challenge_is_named_and_its_given_moves_are_not_counted():
    table, moves = challenge(False)
    assert told(table) == ("Challenge 1", "Ada won", f"{moves} move{'s' * (moves > 1)}")
    table.assisted = 3
    assert told(table)[1] == "Ada had help"
    assert told(challenge(True)[0]) == ("Challenge 1", "Ada gave up", "no moves")


def test_a_resignation_is_found_wherever_it_lies_in_a_transcript():
    assert history._resigned(b"resign 2\n") == [2]
    for length in range(100, 140):
        assert history._resigned(b"x" * length + b"\nresign 3\nresign 1\nS1\n") == [3, 1]


def test_the_list_on_the_screen(world, tmp_path):
    flash = Flash()
    store = Store(flash)
    race = saves.deal("racing", [PERSON, "easy"])
    race.club = {"kind": "challenge", "number": 12, "given": 0, "par": 9, "near": 11}
    for table in (
        hangman(["resign"]),
        saves.advance(race, level="hard"),
        hangman("ABI", "tournament", (PERSON, PERSON)),
        hangman("ABI", "practice"),
    ):
        store.finish(table)
        store.flush()
    (tmp_path / slots.FILE).write_bytes(flash.read(0, slots.SIZE))
    player = Player(world.add(drive=tmp_path))
    player.press("start")
    player.choose("Past matches")
    golden(player, "history-kinds")
    player.press("up")
    assert player.sees("Ada gave up no moves")
    player.press("a")
    assert player.table.match.resigned == (2,)
