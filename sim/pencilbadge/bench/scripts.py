"""Whole matches, played by buttons."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from pencil.core import catalog
from pencilbadge.bench.budgets import BUDGETS
from pencilbadge.bench.session import Recording, Session, Watch
from pencilbadge.games import desktop_part
from pencilbadge.machine import World
from pencilbadge.playing.player import Player, Stuck
from pencilbadge.trials import Case

SOAK, SOAK_TURNS = 50, 3  # matches, and the turn at which each is given up
FIRST_TURNS, LAST_TURNS = 6, 4  # of a long match, which are all that the chip plays of it
_MOST_TURNS = 20_000
_FILLING = 900 << 10  # bytes of other files that leave no room for the saves


@dataclass(frozen=True)
class Script:
    """A match against hard bots, with a hint for every move, and the game's other screens.

    Late in it, it is saved, left and resumed.
    """

    game: str
    largest: bool = False
    linked: bool = False

    def __str__(self) -> str:
        return ("largest" if self.largest else "default") + (", linked" if self.linked else "")


def case_of(script: Script) -> Case:
    fewest, most = catalog.rules(script.game).PLAYERS
    largest: Case = desktop_part(script.game, "trials").LARGEST
    return largest if script.largest else Case(max(fewest, min(2, most)), {})


def owner_files_of(script: Script) -> dict[str, bytes]:
    trials = desktop_part(script.game, "trials")
    return getattr(trials, "LARGEST_FILES", {}) if script.largest else {}


def scripts_of(game: str) -> list[Script]:
    links = (False, True) if catalog.rules(game).PLAYERS[1] > 1 else (False,)
    return [Script(game, largest, linked) for linked in links for largest in (False, True)]


@contextmanager
def session(
    seed: int,
    badges: int = 1,
    owner_files: dict[str, bytes] | None = None,
    watch: Watch = None,
    depth: bool = True,
    fresh: bool = False,
) -> Iterator[Session]:
    """Badges at the home menu. Animation is off, unless they are to have a `fresh` drive's."""
    with World(seed) as world:
        for _ in range(badges):
            # As on the chip, where the firmware takes its share of the drive.
            world.add().drive.capacity -= BUDGETS["drive_kb"] << 10
        made = Session(world, owner_files or {}, watch, depth)
        if not fresh:
            with made.unrecorded():
                for player in made.players:
                    player.press("start")
                    player.choose("Settings")
                    player.turn("Animation", "off")
            made.forget()
        yield made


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
            player.point(player.scene.label(key))
            at = [*names].index(player.scene.chosen[key])
            if value in names:
                player.press("right " * (([*names].index(value) - at) % len(names)))
            else:  # the owner's files come last
                player.press("left " * (at + 1))


def _look_around(player: Player) -> None:
    """Every button that does not move, and a start at hiding by hand."""
    if player.screen == "hide":
        player.press("b right down a down")
    player.press("right down left up select down up select")


def _read_the_rules(player: Player) -> None:
    player.press("start")
    player.choose("How to play")
    while player.screen == "lesson":
        player.press("a")


def _is_due(player: Player) -> bool:
    return player.screen in ("play", "hide") and bool(
        player.scene.sheet and player.scene.sheet.active
    )


def _all_at_result(players: Sequence[Player]) -> bool:
    return all(player.screen == "result" for player in players)


def turns(played: Session) -> Iterator[Player]:
    """Plays to the result, and yields each person whose turn has come, before they take it."""
    players = played.players
    for _ in range(_MOST_TURNS):
        if _all_at_result(players):
            return
        if due := [player for player in players if _is_due(player)]:
            yield due[0]
            due[0].take_turn()
        elif not players[1:]:
            players[0].press("a")
        else:
            played.wait(lambda: any(map(_is_due, players)) or _all_at_result(players))
    raise Stuck(f"the match did not end: {[player.text for player in players]}")


def meet(played: Session, game: str) -> None:
    """Link two badges, and take the first to the game's set-up."""
    host, guest = played.players
    host.choose("Link")
    guest.choose_until("Link", lambda: host.sees("Linked!") and guest.sees("Linked!"))
    offer(host, game)


def offer(host: Player, game: str) -> None:
    host.choose("Choose a game")
    host.choose(catalog.title(game))


def start_linked(played: Session, game: str, case: Case) -> None:
    host, guest = played.players
    meet(played, game)
    _arrange(host, game, case, 3)
    host.press("start")
    guest.choose("Join")


def _start_alone(player: Player, game: str, case: Case) -> None:
    player.choose(catalog.title(game))
    while player.screen == "lesson":
        player.press("a")
    _arrange(player, game, case, 1)
    player.press("start")


@contextmanager
def _started(script: Script, watch: Watch = None, depth: bool = True) -> Iterator[Session]:
    case, owner_files = case_of(script), owner_files_of(script)
    with session(1, 1 + script.linked, owner_files, watch, depth) as played:
        if script.linked:
            start_linked(played, script.game, case)
        else:
            _start_alone(played.players[0], script.game, case)
        yield played


def _take_turns(played: Session, match: Iterator[Player], count: int, first: int = 0) -> int:
    """Go on until the last of so many turns is due, or the match ends. Returns how many came."""
    turn = first
    for player in itertools.islice(match, count):
        turn += 1
        if turn in (1, 3):
            _look_around(player)
        elif turn <= FIRST_TURNS:
            player.press("right down")
        if turn == 2:
            played.rest()
            _read_the_rules(player)
    return turn


def _save_and_quit(played: Session) -> None:
    first, *others = played.players
    first.press("start")
    first.choose_until("Save and quit", lambda: all(each.sees("Link lost") for each in others))


def _resume(played: Session) -> None:
    *others, last = [player for player in played.players if player.screen == "home"]
    for player in others:
        player.choose("Continue")
    last.choose_until("Continue", lambda: any(_is_due(player) for player in played.players))


def record(script: Script, watch: Watch = None, whole: bool = True) -> Recording:
    """Unless `whole` is set, the middle of a long match is left out of the recording."""
    with _started(script, depth=False) as played, played.unrecorded():
        length = _take_turns(played, turns(played), _MOST_TURNS)
    late = max(length - LAST_TURNS + 1, length // 2 + 1)  # the turn at which it is saved and left
    seen = late if whole or late < 2 * FIRST_TURNS else FIRST_TURNS
    with _started(script, watch) as played:
        match = turns(played)
        _take_turns(played, match, seen)
        with played.unrecorded() if seen < late else nullcontext():
            _take_turns(played, match, late - seen, seen)
            _save_and_quit(played)
        _resume(played)
        _take_turns(played, turns(played), _MOST_TURNS, FIRST_TURNS)
        played.players[0].press("select a")
        played.players[0].choose("Review")
        played.players[0].press("right a b right left select start b")
    return played.recording


def soak(matches: int = SOAK, whole: bool = True, saving: bool = True) -> Recording:
    """Matches of every game in turn. Each game's are all alike, so that their times compare.

    Unless `whole` is set, each is given up after a few turns. Unless it is `saving`, the drive
    has no room for a save file.
    """
    names, owner_files = catalog.names(), {} if saving else {"video.bin": bytes(_FILLING)}
    with session(2, 1, owner_files, depth=False, fresh=not saving) as played:
        (player,) = played.players
        if not saving:
            player.set_up(names[0])
            played.wait(lambda: player.sees("Not saving"))
            player.press("a b")
        for match in range(matches):
            played.repeat_entropy()
            player.start(names[match % len(names)])
            _take_turns(played, turns(played), _MOST_TURNS if whole else SOAK_TURNS, FIRST_TURNS)
            if player.screen != "result":
                player.press("start")
                player.choose("Give up")
                player.finish()
            player.press("b")
            played.recording.match_ends.append(len(played.recording.steps))
    return played.recording
