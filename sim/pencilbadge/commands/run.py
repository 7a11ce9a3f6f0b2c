"""`pencilbadge run`: press buttons on a headless badge, and tell what it then shows."""

import argparse
import contextlib
import io
import json
import sys
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from pencil.store.slots import FILE
from pencilbadge import InputError
from pencilbadge.bench import figures, report
from pencilbadge.bench.chip_replay import ChipReplay
from pencilbadge.bench.session import Session
from pencilbadge.chip import fat, firmware
from pencilbadge.chip.cpu import Fault
from pencilbadge.files import drives
from pencilbadge.files.writing import write_whole
from pencilbadge.machine import BOARDS, BUTTONS, World
from pencilbadge.playing.gif_recorder import GifRecorder
from pencilbadge.playing.player import Stuck
from pencilbadge.release import build

_PAUSE_MS = 600  # added to the GIF after each press, so that it can be followed


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--keys", default="", help=f"buttons to press in turn, of: {' '.join(BUTTONS)}")
    add("--seed", type=int, default=0, metavar="N", help="of the badge's randomness; default: 0")
    add("--drive", type=Path, metavar="DIR", help="keeps the saves; default: an empty drive")
    add("--board", choices=BOARDS, default="pybadge", metavar="ID", help=" ".join(BOARDS))
    add("--firmware", type=Path, metavar="FILE", help="CircuitPython for the PyBadge: .uf2 or .elf")
    add("--screenshot", type=Path, metavar="F.png", help="write the last screen")
    add("--gif", type=Path, metavar="F.gif", help="write the whole run as an animation")
    add("--json", action="store_true", help="print the screen's name and text as JSON")


def _simulate(arguments: argparse.Namespace, keys: list[str], folder: Path | None) -> None:
    with World(arguments.seed) as world:
        badge = world.add(arguments.board, folder)
        recorder = GifRecorder(badge)
        if arguments.gif:
            badge.on_sleep.append(recorder.watch)
        settled = badge.settle()
        for key in keys:
            recorder.linger(_PAUSE_MS)
            settled = badge.press(key)
        _write_pictures(arguments, badge.frame(), recorder)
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


def _emulate(arguments: argparse.Namespace, keys: list[str], folder: Path | None) -> None:
    """The simulator goes first. It tells when each screen is complete, and what it says."""
    replay = ChipReplay(firmware.load(arguments.firmware), weigh_all=True)
    if arguments.board != "pybadge":
        raise InputError("the emulated chip is a PyBadge's; leave out --board, or --firmware")
    with World(arguments.seed) as world:
        probe = world.add().probe
        session = Session(world, _files(folder) if folder else {}, depth=False)
        session.players[0].may_crash = True
        session.players[0].press(" ".join(keys))
        screen, text = probe.screen, list(probe.text)
    recorder, presses, failure = GifRecorder(replay), [], ""
    if arguments.gif:
        replay.on_look.append(recorder.watch)
    steps = replay.play(session.recording)
    for timed in tqdm(steps, "presses", len(keys) + 1, leave=False, disable=None):
        recorder.linger(_PAUSE_MS)
        presses.append(figures.press(timed))
        if not timed.same:
            failure = figures.difference(len(presses) - 1, timed.step, replay)
            break
    _write_pictures(arguments, replay.frame(), recorder)
    if failure:
        raise InputError(failure)
    if folder:
        replay.group.run(drives.SAVING_MS)
        build.write({FILE: fat.unpack(replay.group.boards[0].flash.image)[FILE]}, folder)
    sys.stderr.write(replay.console)
    if arguments.json:
        print(json.dumps({"screen": screen, "text": text, "presses": presses}))
    else:
        print(*report.presses(presses), "", f"[{screen}]", *text, sep="\n")


def _files(folder: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    if sum(path.stat().st_size for path in paths) > fat.SIZE:
        raise InputError(f"{folder}: this holds more than the badge's drive of 2 MB")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write_pictures(
    arguments: argparse.Namespace, last: Image.Image, recorder: GifRecorder
) -> None:
    if arguments.screenshot:
        last.save(picture := io.BytesIO(), "PNG")
        write_whole(arguments.screenshot, picture.getvalue())
    if arguments.gif:
        recorder.watch()
        write_whole(arguments.gif, recorder.gif())


def run(arguments: argparse.Namespace) -> None:
    keys = arguments.keys.lower().replace(",", " ").split()
    for key in keys:
        if key not in BUTTONS:
            raise InputError(f"there is no button {key[:20]!r}; choose from {' '.join(BUTTONS)}")
    for path in filter(None, (arguments.screenshot, arguments.gif)):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; give a file's name")
        path.parent.mkdir(parents=True, exist_ok=True)
    with drives.claimed(arguments.drive) if arguments.drive else contextlib.nullcontext() as folder:
        try:
            (_emulate if arguments.firmware else _simulate)(arguments, keys, folder)
        except (Fault, Stuck) as failure:
            raise InputError(f"the firmware failed: {' '.join(str(failure).split())}") from None
