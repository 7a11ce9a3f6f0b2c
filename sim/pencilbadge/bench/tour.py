"""Walks through every screen that a plain match does not reach."""

import json
from itertools import islice, product
from unittest import mock

from pencil.core import catalog, codes
from pencil.core.table import PERSON, Table
from pencil.store import players, slots
from pencil.store.keys import LAYOUT
from pencil.text import latin
from pencil.text.files import MOST_FILES
from pencilbadge.bench.scripts import meet, offer, session, start_linked, turns
from pencilbadge.bench.session import PLUG, PULL, SAVED_MS, Recording, Session, Watch
from pencilbadge.kit import templates
from pencilbadge.machine import BOARDS, World
from pencilbadge.playing.player import Player
from pencilbadge.trials import Case

TOURS = (
    "menus",
    "own files",
    "own words",
    "own long list",
    "own game",
    "full folders",
    "linked list",
    "linked games",
    "lost cable",
    "puzzles",
    "challenges",
    "class",
)
LINKED = ("linked list", "linked games", "lost cable")
_OWNERS_FILES = {
    "words/pets.txt": "Word,Clue\nguinea pig,it squeaks\npiranha,a fish\nbébé,a baby".encode(
        "utf-16"
    ),
    "words/irish.csv": "Gaeilge,Béarla\nmadra,dog\nbord,table".encode(),
    "tracks/dash.txt": b"S..F\n....\n",
    "tracks/bend.txt": b" SS\n ..\n .......\n .......\n      ..\n      FF\n",
}


def _template() -> dict[str, bytes]:
    files = templates.files("four_in_a_row")
    return {f"games/four_up/{name}": files[name] for name in ("rules.py", "screen.py")}


def _school_year() -> dict[str, bytes]:
    numbers = range(1, MOST_FILES + 1)
    tracks = {f"tracks/Race track no {n}.txt": b"SS.....F\n.......F\n" for n in numbers}
    return tracks | {f"words/Spelling week {n}.txt": b"cat\nfish - it swims\n" for n in numbers}


def _class_set() -> dict[str, bytes]:
    names = ["Zoë Adams"] + [f"Christopher {number}" for number in range(2, 33)]
    return {"roster.txt": "\n".join(names).encode(), "words/week.txt": b"heart\nrhythm\nisland"}


def _class(player: Player) -> None:
    """A name from the roster and a typed one, the largest tournament, and clearing the badge."""
    player.choose("Challenges")
    player.choose("Name")
    player.choose("Type my name")
    player.press("a a select start")
    player.choose("Name")
    player.press("right down a b")
    player.choose("Tournament")
    player.choose("Enter the whole class")
    player.choose("Word list")
    player.choose("week")
    player.turn("Game", "Hangman")
    player.press("start right a start")
    for onward in ("a", "start"):
        player.finish()
        player.choose("Tournament")
        player.press(onward)
    player.choose("Both are away")
    player.press("a start a down b b b b start")
    player.choose("Settings")
    player.choose("Clear")
    player.press("select a")


def _full_folders(player: Player) -> None:
    player.set_up("racing")
    player.choose("Track")
    player.press("a " + "down " * 6 + "right " * 6 + "down " * 6 + "a a start down a start start")
    player.choose("Save and quit")
    player.set_up("hangman")
    player.point("List")
    player.press("left a left select a a start")


def _linked_list(played: Session) -> None:
    """Only the host has the list."""
    host, guest = played.players
    meet(played, "hangman")
    for row, value in (("Word by", "person"), ("Guesser", "linked"), ("List", "pets")):
        host.turn(row, value)
    host.press("start a")  # past the notes on the list
    guest.choose("Join")
    host.press("select select")
    for _ in turns(played):
        pass


def _linked_games(played: Session) -> None:
    """Every game in turn, without leaving the link."""
    host, guest = played.players
    first, *others = catalog.names()
    meet(played, first)
    for following in [*others, ""]:
        host.press("start")
        guest.choose("Join")
        list(islice(turns(played), 3))
        host.press("start")
        host.choose("Give up")
        host.press("a")
        list(turns(played))
        host.choose("Another game")
        guest.choose_until("Another game", lambda: host.sees("Linked!") and guest.sees("Linked!"))
        if following:
            offer(host, following)


def _two_people(player: Player) -> None:
    player.set_up("battleships", {"Seat 2": "person"})
    player.choose("Seat 1")
    player.press("a right a start")
    player.choose("Fleet")
    player.press("right down down right a start")
    player.press("select b select right down a start")
    player.choose("Place the rest")
    player.press("a select a select a start")
    player.choose("Save and quit")
    player.choose("Continue")
    player.press("select start")
    player.choose("Give up")
    player.press("a a b")


def _own_tracks(player: Player) -> None:
    player.set_up("racing", {"Players": "1", "Track": "random"})
    player.press("start start")
    player.choose("Save and quit")
    player.set_up("racing")
    player.choose("Track")
    player.point("Bend")
    player.choose("Draw")
    player.press("down " * 6 + "right " * 6 + "down " * 6 + "a a start a start a")
    player.finish()
    player.press("b")


def _a_ghost(player: Player) -> None:
    player.start("racing", {"Players": "1", "Track": "dash"})
    player.press("a a a")
    player.choose("Rematch")
    player.press("start a a start")
    player.choose("Save and quit")
    player.start("racing", {"Steering": "vector"})
    player.press("down start a a start")
    player.choose("Save and quit")
    player.start("racing", {"Seat 1": "hard bot"})
    player.finish()
    player.press("b")


def _own_words(player: Player) -> None:
    player.set_up("hangman", {"List": "pets"})
    player.press("a select a a start select")
    player.finish()
    player.choose("Rematch")
    player.press("a b")
    player.finish()
    player.press("b")


def spell(player: Player, word: str) -> None:
    """Write a word in practice, and have it checked."""
    for letter in latin.lower(word):
        player.type(latin.plain(letter).upper(), player.scene.keyboard)
        while player.scene.written[-1] != letter:
            player.press("select")
    player.press("start")


def _practice(player: Player) -> None:
    """With a table whose columns are asked about."""
    player.choose("Practise")
    player.choose("List")
    player.choose("irish")
    player.press("down up a a a")
    player.choose("List")
    player.choose("pets")
    player.press("start b start")  # with no name
    mistakes = {"piranha": "pirana"}
    while player.screen != "result":
        player.press("a")
        spell(player, mistakes.pop(player.scene.word, player.scene.word))
        player.press("a")
    player.press("b")
    player.choose("Scores")
    player.press("b")
    player.point("How")
    player.press("left start b start")
    player.type("AEBZ", player.scene.keyboard)
    player.press("b b b")


def _made_up_words() -> dict[str, bytes]:
    words = map("".join, product("bdfgklm", "aeiou", "lmnr", ("a", "o", "ten", "ick")))
    return {"words/long.txt": "\n".join(["Year 4 - autumn term", "", *words]).encode()}


def _long_list(played: Session) -> None:
    """Of 560 words: in Jotto, and then in a run of practice that an earlier release left."""
    player = played.players[0]
    player.start("jotto", {"List": "long"})
    player.press("a select a a")
    for _ in range(14):
        if player.screen == "play":
            player.take_turn()
    with played.unrecorded():
        run = ["Player 1", {"list": "long.txt"}, 7, 0, 100, 0, 0, []]
        player.badge.probe.app.store.set(players.PRACTICE_RUN, json.dumps(run))
        played.world.advance(SAVED_MS)
        player.badge.power_off()
    played.wait(lambda: player.screen == "home")
    player.choose("Practise")
    player.press("a b a a")
    spell(player, "ba")


def _own_game(player: Player) -> None:
    """As source, with the badge's own cover, lesson and search."""
    player.start("four_up", {"Seat 2": "rival bot"})
    player.press("right a start")
    player.choose("Take back")
    player.finish()
    player.press("b")


def _tournament(player: Player) -> None:
    player.choose("Tournament")
    player.turn("Game", "Line Drawing")
    player.press("start a start")
    player.take_turn()
    player.press("start")
    player.choose("Give up")
    player.press("a a down a b b")


def _menus(player: Player) -> None:
    player.press("start")
    player.choose("Past matches")
    player.press("a right start b")
    player.choose("Scores")
    player.press("left b")
    player.choose("Settings")
    player.point("Self-test")
    player.press("a up a")
    player.press("b b start")
    player.choose("Type a match code")
    code = codes.write(Table.deal("linedrawing", [PERSON, "easy"], ["", ""], {}, 7))
    for part in code.split("-"):
        player.type(part, player.scene.speller)
        player.press("start")  # it is refused until it is whole
    player.press("start")
    player.choose("Save and quit")


def _puzzles(player: Player) -> None:
    player.choose("Fleet puzzles")
    player.press("a a a a a right select b b start a")
    while not player.sees("Solved!"):
        player.press("a" if player.sees("Do it") else "start a")
    player.press("b")
    player.turn("Level", "hard, 10x10")
    player.choose("Type a number")
    player.press("a right a start down a left select start a a start up a b")


def _challenges(player: Player) -> None:
    player.choose("Challenges")
    player.choose("Hangman")
    player.press("a")
    player.type("N", player.scene.sheet.keyboard)
    player.finish()
    player.choose("Next challenge")
    player.press("down b")
    player.choose("Motor Racing")
    player.press("right a")
    player.finish()
    player.choose("Review")
    player.press("right a b start")
    player.choose("Try again")
    player.press("b")
    player.choose("Salvo")
    player.press("a")


def _lost_cable(played: Session) -> None:
    host = played.players[0]
    start_linked(played, "hangman", Case(2, {}))
    played.rest()
    played.wait(lambda: all(each.sees("Link lost") for each in played.players), PULL)
    host.press("down")
    played.wait(lambda: not any(each.sees("Link lost") for each in played.players), PLUG)
    for _ in turns(played):
        pass


def _crash(player: Player) -> None:
    def fail(size: int) -> bytes:
        raise OSError("on purpose")

    player.set_up("boxing")
    player.may_crash = True
    with mock.patch.object(player.badge.entropy, "randbytes", fail):
        player.press("start")
    player.press("a")


def _torn_save(played: Session) -> None:
    player = played.players[0]
    with played.unrecorded():
        played.world.advance(SAVED_MS)
        serials = player.badge.probe.app.store.slots.serials
        player.badge.power_off()
        with (player.badge.drive.folder / slots.FILE).open("r+b") as file:
            file.seek(slots.start(serials.index(max(serials))) + slots.HEAD)
            file.write(b"\xff" * slots.BLOCK)
    played.wait(lambda: player.sees("cut short"))
    player.press("a")


def elsewhere() -> set[str]:
    """The modules for other boards, a wrong board.txt and a flat battery: the chip has none."""
    found = set[str]()
    with World() as world:
        *_, mistaken = badges = [world.add(board) for board in (*BOARDS, "pybadge")]
        (mistaken.drive.folder / "board.txt").write_text("sound = loud")
        for badge in badges:
            badge.volts = 3.3
            badge.on_import.append(lambda name, _: found.add(name))
        world.advance(6000)
    return found


def record(tour: str, watch: Watch = None) -> Recording:
    makers = {"own game": _template, "full folders": _school_year, "class": _class_set}
    makers["own long list"] = _made_up_words
    owner_files = makers.get(tour, _OWNERS_FILES.copy)
    with session(3, 1 + (tour in LINKED), owner_files(), watch) as played:
        player = played.players[0]
        if tour == "own files":
            _own_tracks(player)
            _a_ghost(player)
        elif tour == "own words":
            _own_words(player)
            _practice(player)
        elif tour == "own long list":
            _long_list(played)
        elif tour == "own game":
            _own_game(player)
        elif tour == "full folders":
            _full_folders(player)
        elif tour == "linked list":
            _linked_list(played)
        elif tour == "linked games":
            _linked_games(played)
        elif tour == "menus":
            _two_people(player)
            _tournament(player)
            _menus(player)
            with played.unrecorded():  # the chip's random generator cannot be made to fail
                _crash(player)
                # The first release's settings had no such key, so the next start migrates them.
                player.badge.probe.app.store.set(LAYOUT, "")
            _torn_save(played)
        elif tour == "puzzles":
            _puzzles(player)
        elif tour == "challenges":
            _challenges(player)
        elif tour == "class":
            _class(player)
        else:
            _lost_cable(played)
    return played.recording
