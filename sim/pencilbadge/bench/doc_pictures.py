"""Redraws the pictures of the docs by playing the firmware: `python3 dev.py pictures`."""

import sys
from pathlib import Path

from PIL import Image

from pencil.core import catalog
from pencilbadge.bench import scripts, tour
from pencilbadge.machine import World
from pencilbadge.playing import colour_blindness
from pencilbadge.playing.gif_recorder import GifRecorder, enlarged
from pencilbadge.playing.player import Player, contact_sheet

# How many turns into a match each game's picture is taken, and with which options.
_MOMENTS = {
    "battleships": (24, {}),
    "salvo": (6, {"Players": "3"}),
    "linedrawing": (3, {}),
    "racing": (4, {"Players": "4"}),
    "hangman": (3, {"Ends": "hidden"}),
    "boxing": (5, {}),
    "jotto": (12, {}),
}


def _mid_match(player: Player, game: str) -> None:
    turns, rows = _MOMENTS.get(game, (2, {}))
    player.start(game, rows)
    for _ in range(turns):
        player.take_turn()


def _hinted(game: str) -> Image.Image:
    with World(1) as world:
        player = Player(world.add())
        _mid_match(player, game)
        player.press("start a")
        return player.badge.frame()


def _puzzle() -> Image.Image:
    with World(1) as world:
        player = Player(world.add())
        player.choose("Fleet puzzles")
        player.press("start down left up a start a")
        while not player.sees("spare"):
            player.press("a start a")
        return player.badge.frame()


def _show_reel() -> bytes:
    """The home menu, and then two turns of each game."""
    with World(1) as world:
        player = Player(world.add())
        recorder = GifRecorder(player.badge)

        def filming(ms: int) -> None:
            world.advance(ms, recorder.watch)

        def filmed_to_rest() -> bool:
            recorder.watch()
            return player.badge.idle

        for _ in catalog.names():
            filming(500)
            player.badge.tap("down")
        player.badge.settle()
        for game in catalog.names():
            paused = world.now
            _mid_match(player, game)
            for _ in range(2):
                player.press("start a")
                recorder.linger(round(paused - world.now))
                filming(700)
                before = player.table.version
                while player.table.version == before:
                    player.badge.tap("a")
                    filming(250)
                world.advance(3000, filmed_to_rest)
                paused = world.now
                player.badge.settle()
            player.press("start")
            player.choose("Save and quit")
            recorder.linger(round(paused - world.now))
        return recorder.gif(2)


def _every_screen() -> dict[str, Image.Image]:
    """The first of each kind that `bench`'s scripts come to, with every page of the lessons."""
    found: dict[str, Image.Image] = {}
    game = ""

    def watch(player: Player) -> None:
        name = player.screen
        if name in ("lesson", "setup", "hide", "play", "result", "review"):
            if not game:
                return
            ended = name == "play" and player.table.match.over
            name = f"{game} {name}" + (f" {player.text[1]}" if name == "lesson" else " end" * ended)
        if name not in found:
            found[name] = player.badge.frame()

    for name in tour.TOURS:
        tour.record(name, watch)
    for game in catalog.names():
        scripts.record(scripts.Script(game), watch)
    return found


def redraw(folder: Path) -> None:
    def save(name: str, picture: Image.Image) -> None:
        picture.quantize(dither=Image.Dither.NONE).save(folder / f"{name}.png", optimize=True)

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pencilbadge.gif").write_bytes(_show_reel())
    games = {game: _hinted(game) for game in catalog.names()}
    for game, frame in games.items():
        save(game, enlarged(frame, 2))
    save("puzzle", enlarged(_puzzle(), 2))
    with World() as world:
        save("ugame22", Player(world.add("ugame22")).badge.frame())
    seen = {
        f"{game}: {kind}": colour_blindness.frame_seen(frame, kind)
        for kind in colour_blindness.KINDS
        for game, frame in games.items()
    }
    save("colour-blindness", contact_sheet([*seen.values()], seen, len(games)))
    screens = _every_screen()
    save("screens", contact_sheet([*screens.values()], screens, 8, 1))


if __name__ == "__main__":
    redraw(Path(sys.argv[1]))
