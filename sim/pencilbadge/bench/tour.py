"""Walks through every screen that a plain match does not reach."""

from pencilbadge.bench.scripts import Watch, play_to_result, recording, start_linked, wait_for
from pencilbadge.machine import World
from pencilbadge.playing.player import Player
from pencilbadge.trials import Case
from pencilbadge.vm.tape import Recorder, Tape

# They are apart because the VM, unlike CircuitPython, doubles its table of names in one piece.
TOURS = ("menus", "own files", "lost cable")
_OWNERS_FILES = {
    "words/pets.txt": "rabbit, hamster\nguinea pig\ncafé".encode("utf-16"),
    "tracks/bend.txt": b"#SS#####\n#..#####\n#.......\n#.......\n######..\n######FF\n",
}


def _two_people(player: Player) -> None:
    player.set_up("battleships", {"Seat 2": "person"})
    player.choose("Seat 1")
    player.press("a right a start")
    player.choose("Fleet")
    player.press("right down down right a start")
    player.press("a b select right down a start")
    player.choose("Place the rest")
    player.press("a a a a a start")
    player.choose("Save and quit")
    player.choose("Continue")
    player.press("a start")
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


def _own_words(player: Player) -> None:
    player.set_up("hangman", {"List": "pets"})
    player.press("a a start")
    player.finish()
    player.choose("Rematch")
    player.press("a b")
    player.finish()
    player.press("b")


def _menus(player: Player, recorder: Recorder) -> None:
    player.press("start")
    player.choose("Past matches")
    player.press("a right b b")
    player.choose("Scores")
    player.press("left b")
    player.choose("Settings")
    player.point("Self-test")
    recorder.part = "self-test"
    player.press("a up a")
    recorder.part = "play"
    player.press("b b b")
    player.choose("Type a match code")
    player.press("a start b b")


def _lost_cable(world: World, player: Player) -> None:
    guest = Player(world.add())
    (cable,) = world.ring()
    start_linked(world, player, guest, "hangman", Case(2, {}))
    world.advance(1000)
    cable.pull()
    wait_for(world, player, "Link lost")
    player.press("down")
    cable.plug()
    wait_for(world, player, "Menu")
    play_to_result(world, [player, guest])


def _crash(player: Player, recorder: Recorder) -> None:
    player.set_up("boxing")
    player.may_crash = True
    recorder.break_randomness()
    player.press("start a")


def record(tour: str, watch: Watch = None) -> Tape:
    with World(3) as world, recording(world, _OWNERS_FILES, watch=watch) as (player, recorder):
        if tour == "own files":
            _own_tracks(player)
            _own_words(player)
        elif tour == "menus":
            _two_people(player)
            _menus(player, recorder)
            _crash(player, recorder)
        else:
            _lost_cable(world, player)
    return recorder.tape
