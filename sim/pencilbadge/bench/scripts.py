"""Sessions of play by buttons, each recorded as a tape for the VM."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pencil.core import catalog
from pencilbadge.games import desktop_part
from pencilbadge.machine import World
from pencilbadge.playing.player import Player, Stuck
from pencilbadge.release import build
from pencilbadge.trials import Case
from pencilbadge.vm.tape import Recorder, Tape

Watch = Callable[[Player], None] | None  # called after every press


@dataclass(frozen=True)
class Script:
    """One whole match, with a hint for every move, and then the rest of the game's screens."""

    game: str
    largest: bool = False
    linked: bool = False

    def __str__(self) -> str:
        return ("largest" if self.largest else "default") + (", linked" if self.linked else "")


def scripts_of(game: str) -> list[Script]:
    return [Script(game), Script(game, largest=True), Script(game, largest=True, linked=True)]


@contextmanager
def recording(
    world: World, files: dict[str, bytes], board: str = "pybadge", watch: Watch = None
) -> Iterator[tuple[Player, Recorder]]:
    badge = world.add(board)
    build.write(files, badge.drive.folder)
    recorder = Recorder(badge, files)
    player = Player(badge, watch)
    recorder.part = "play"
    yield player, recorder
    world.advance(2000)
    recorder.finish()


def _no_animation(player: Player) -> None:
    player.press("start")
    player.choose("Settings")
    player.turn("Animation", "off")
    player.press("b b")


def _arrange(player: Player, game: str, case: Case, first_bot: int) -> None:
    """Turn the set-up rows to `case`. A value that is not offered means the owner's file."""
    rules = catalog.rules(game)
    if rules.PLAYERS[0] < rules.PLAYERS[1]:
        player.turn("Players", str(case.players))
    for seat in range(first_bot, case.players + 1):
        if player.scene.kinds[seat - 1] != "person":
            player.turn(rules.ROLES[seat - 1] if rules.ROLES else f"Seat {seat}", "hard bot")
    for key, value in case.options.items():
        names = dict(player.scene.choices[key])
        if names:
            player.point(key.capitalize())
            wanted = [*names].index(value) if value in names else len(names) - 1
            player.press(
                "right " * ((wanted - [*names].index(player.scene.chosen[key])) % len(names))
            )


def _look_around(player: Player) -> None:
    """Every button that does not move, a start at hiding by hand, and the rules."""
    if player.screen == "hide":
        player.press("b right down a down")
    player.press("right down left up select down up select start")
    if player.screen == "pause":
        player.choose("How to play")
        while player.screen == "lesson":
            player.press("a")


def _is_due(player: Player) -> bool:
    return player.screen in ("play", "hide") and bool(
        player.scene.sheet and player.scene.sheet.active
    )


def play_to_result(world: World, players: list[Player]) -> None:
    turns = 0
    for _ in range(20_000):
        if all(player.screen == "result" for player in players):
            return
        for player in players:
            player.badge.settle()
            if _is_due(player):
                if player is players[0] and (turns := turns + 1) in (1, 2, 6):
                    _look_around(player)
                elif player is players[0]:
                    player.press("right down")
                player.take_turn()
            elif player.screen != "result" and (len(players) == 1 or player.sees("(A) Next")):
                player.press("a")
        world.advance(10)
    raise Stuck(f"the match did not end: {[player.text for player in players]}")


def wait_for(world: World, player: Player, words: str) -> None:
    if not world.advance(10_000, lambda: player.badge.idle and player.sees(words)):
        raise Stuck(f"never saw {words!r}: {player.text}")


def start_linked(world: World, host: Player, guest: Player, game: str, case: Case) -> None:
    for each in (host, guest):
        each.choose("Link")
    wait_for(world, host, "Linked!")
    host.choose("Choose a game")
    host.choose(catalog.title(game))
    _arrange(host, game, case, 3)
    host.press("start")
    wait_for(world, guest, "offers")
    guest.choose("Join")


def record(script: Script, watch: Watch = None) -> Tape:
    trials = desktop_part(script.game, "trials")
    case = trials.LARGEST if script.largest else Case(2, {})
    files = getattr(trials, "LARGEST_FILES", {}) if script.largest else {}
    board = "pygamer" if script.largest and not script.linked else "pybadge"
    with World(1) as world, recording(world, files, board, watch) as (player, recorder):
        players = [player]
        if script.largest:
            _no_animation(player)
        if script.linked:
            players.append(guest := Player(world.add()))
            _no_animation(guest)
            world.ring()
            start_linked(world, player, guest, script.game, case)
        else:
            player.point(catalog.title(script.game))
            recorder.part = "open"
            player.press("a")
            recorder.part = "play"
            while player.screen == "lesson":
                player.press("a")
            _arrange(player, script.game, case, 1)
            recorder.part = "start"
            player.press("start")
            recorder.part = "play"
        play_to_result(world, players)
        player.choose("Review")
        player.press("right right left select b b")
    return recorder.tape


def soak(matches: int) -> Tape:
    """Matches of every game in turn, weighing the heap at the home menu after each."""
    with World(2) as world, recording(world, {}) as (player, recorder):
        recorder.stop_counting_calls()
        _no_animation(player)
        for match in range(matches):
            player.start(catalog.names()[match % len(catalog.names())])
            player.finish()
            player.press("b")
            world.advance(1500)
            recorder.weigh = True
            world.advance(20)
    return recorder.tape
