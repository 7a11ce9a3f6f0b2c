"""The command line. Each command is a module of `commands` with `configure` and `run`."""

import argparse
import importlib
import os
import sys
from pathlib import Path

from pencilbadge import InputError, terminal
from pencilbadge.kit import folders

from pencil import VERSION  # isort: skip

COMMANDS = {
    "run": "press buttons on a headless badge, and take a screenshot",
    "build": "write the whole CIRCUITPY drive into a folder",
    "site": "write or serve a web site that plays, links and installs it",
    "install": "copy the firmware onto a badge, or a class set",
    "new": "start a game of your own",
    "verify": "hold a game of your own to the contract and the budgets",
    "replay": "referee a record",
    "analyse": "mark each move of a record against the best one",
    "autoplay": "let bots play records to their ends",
    "check": "tell what the badge will make of a word list, a roster or a track",
    "report": "tell who got which word wrong, from badges and hand-ins",
    "export": "write the matches stored on a drive as records",
    "peer": "play one linked match as a bot, on a serial port or by invitation",
    "puzzle": "print a fleet puzzle",
    "sheets": "make printable paper sheets",
    "arena": "measure the strength of the bots",
    "bench": "hold the firmware to its budgets, on the simulator or an emulated chip",
}


_TAKE_GAMES = (
    "simulate run build install replay analyse autoplay export peer sheets arena bench site"
)


def _adopt(parser: argparse.ArgumentParser, argv: list[str]) -> None:
    """Games of the user's own are taken in first, so that the other arguments may name them."""
    early = argparse.ArgumentParser(parser.prog, add_help=False, allow_abbrev=False)
    for each in (early, parser):
        each.add_argument(
            "--with",
            dest="folders",
            type=Path,
            action="append",
            default=[],
            metavar="FOLDER",
            help="a game of your own; may be repeated",
        )
    for folder in early.parse_known_args(argv)[0].folders:
        folders.adopt(folder)


@terminal.guarded()
def main(argv: list[str] | None = None) -> int:
    """Returns 0 on success and 1 on bad input; bad usage exits with 2."""
    argv = sys.argv[1:] if argv is None else argv
    os.environ["PYTHON_COLORS"] = "0"  # the guard would show argparse's colour codes as text
    # Only the chosen command is imported: some of them bring in large libraries.
    if argv and argv[0] in COMMANDS:
        name, argv = argv[0], argv[1:]
        parser = argparse.ArgumentParser(prog=f"pencilbadge {name}", description=COMMANDS[name])
    else:
        name = "simulate"
        parser = argparse.ArgumentParser(
            prog="pencilbadge",
            description="With no command, open the simulator in a browser.",
            epilog="commands:\n" + "".join(f"  {k:10}{v}\n" for k, v in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"pencilbadge {VERSION}")
        if argv and not argv[0].startswith("-"):
            parser.error(f"there is no command {argv[0]!r}; choose from {', '.join(COMMANDS)}")
    try:
        command = importlib.import_module(f"pencilbadge.commands.{name}")
        if name in _TAKE_GAMES.split():
            _adopt(parser, argv)
        with folders.refusing_exit():
            command.configure(parser)
            return int(command.run(parser.parse_args(argv)) or 0)
    except InputError as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:
        # The reader has gone, as `head` does; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename or 'pencilbadge'}: {error.strerror or error}", file=sys.stderr)
    except UnicodeEncodeError as error:  # Python keeps a name's bad bytes as lone surrogates
        print(f"{error.object[:80]}: this is not UTF-8; rename or retype it", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
