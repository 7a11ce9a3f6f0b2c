"""`pencilbadge run`: press buttons on a headless badge, and tell what it then shows."""

import argparse
import contextlib
import json
import sys
from pathlib import Path

from pencilbadge import InputError
from pencilbadge.files import drives
from pencilbadge.machine import BOARDS, BUTTONS, World
from pencilbadge.playing.film import Film

_PAUSE_MS = 600  # added to the GIF after each press, so that it can be followed


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--keys", default="", help=f"buttons to press in turn, of: {' '.join(BUTTONS)}")
    add("--seed", type=int, default=0, metavar="N", help="of the badge's randomness; default: 0")
    add("--drive", type=Path, metavar="DIR", help="keeps the saves; default: an empty drive")
    add("--board", choices=BOARDS, default="pybadge")
    add("--screenshot", type=Path, metavar="F.png", help="write the last screen, 160x128")
    add("--gif", type=Path, metavar="F.gif", help="write the whole run as an animation")
    add("--json", action="store_true", help="print the screen's name and text as JSON")


def run(arguments: argparse.Namespace) -> None:
    keys = arguments.keys.lower().replace(",", " ").split()
    for key in keys:
        if key not in BUTTONS:
            raise InputError(f"there is no button {key[:20]!r}; choose from {' '.join(BUTTONS)}")
    for path in filter(None, (arguments.screenshot, arguments.gif)):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; give a file's name")
        path.parent.mkdir(parents=True, exist_ok=True)
    drive = drives.claimed(arguments.drive) if arguments.drive else contextlib.nullcontext()
    with drive as folder, World(arguments.seed) as world:
        badge = world.add(arguments.board, folder)
        film = Film(badge)
        if arguments.gif:
            badge.on_sleep.append(film.watch)
        settled = badge.settle()
        for key in keys:
            film.linger(_PAUSE_MS)
            settled = badge.press(key)
        if arguments.screenshot:
            badge.frame().save(arguments.screenshot, "PNG")
        if arguments.gif:
            film.watch()
            arguments.gif.write_bytes(film.gif())
        if badge.crash:
            raise InputError(f"the firmware stopped: {' '.join(badge.console.split()[-40:])}")
        screen, text = badge.probe.screen, list(badge.probe.text)
        badge.on_sleep.clear()
        world.advance(drives.SAVING_MS)
        sys.stderr.write(badge.console)
    if not settled:
        print("The badge was still busy after a minute; this is how it stood.", file=sys.stderr)
    if arguments.json:
        print(json.dumps({"screen": screen, "text": text}))
    else:
        print(f"[{screen}]", *text, sep="\n")
