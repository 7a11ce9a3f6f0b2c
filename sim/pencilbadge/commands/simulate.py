"""`pencilbadge`: the simulator, as a page in the browser."""

import argparse
import contextlib
import secrets
import signal
import threading
import webbrowser
from pathlib import Path

from pencil.link.ring import MOST_BADGES
from pencilbadge.commands import between
from pencilbadge.files import drives
from pencilbadge.machine import BOARDS, World
from pencilbadge.web.server import USUAL_PORT, serving
from pencilbadge.web.simulator import Simulator


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--badges", type=between(1, MOST_BADGES), default=1, metavar="N", help="joined by cables")
    add("--board", choices=BOARDS, default="pybadge", metavar="ID", help=" ".join(BOARDS))
    add("--port", type=between(0, 65535), metavar="N", help=f"default: {USUAL_PORT}, if it is free")
    add("--no-browser", action="store_true", help="only print the page's address")
    add("--drive", type=Path, metavar="DIR", help="keeps the saves; default: your data directory")
    add("--serial", metavar="PORT", help="link the badge to a real one on this serial port")
    add("--seed", type=int, metavar="N", help="of the badges' randomness; default: a new one")
    parser.set_defaults(misused=parser.error)


def run(arguments: argparse.Namespace) -> None:
    if arguments.serial is not None and arguments.badges > 1:
        arguments.misused("--serial links one simulated badge, so it cannot go with --badges")
    seed = secrets.randbits(64) if arguments.seed is None else arguments.seed
    with contextlib.ExitStack() as stack:
        wanted = drives.folders(arguments.drive, arguments.badges)
        folders = [stack.enter_context(drives.claimed(folder)) for folder in wanted]
        world = stack.enter_context(World(seed))
        for folder in folders:
            world.add(arguments.board, folder)
        simulator = stack.enter_context(contextlib.closing(Simulator(world, arguments.serial)))
        address = stack.enter_context(serving(simulator, arguments.port))
        # A flag instead of an exception, so that the badges stop between two turns, and save.
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(
                signal.signal, number, signal.signal(number, lambda *_: simulator.stop())
            )
        print(f"Pencilbadge is at {address}", "Press Ctrl+C to stop.", sep="\n", flush=True)
        if not arguments.no_browser:
            # In a thread, since some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        simulator.run()
