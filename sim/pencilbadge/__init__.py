"""Pencilbadge on the desktop: the simulator and the command line.

Importing this package makes the firmware's `pencil` and `games` importable too.
"""

import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries the firmware inside this package; a checkout has it at the top.
FIRMWARE = _HERE / "firmware" if (_HERE / "firmware").is_dir() else _HERE.parents[1]
# What goes onto the badge, of all that is there.
TOP_LEVEL = ("boot.py", "code.py", "games", "lib")

# At the end, so that the firmware's code.py never shadows the standard library's `code`.
# `python -m` in a checkout has put that folder first.
sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != FIRMWARE]
sys.path += [str(FIRMWARE / "lib"), str(FIRMWARE)]


def among_sources(folder: Path) -> bool:
    """Whether writing a drive into `folder` could harm the firmware's own files."""
    folder = folder.resolve()
    return folder == FIRMWARE or any(folder.is_relative_to(FIRMWARE / name) for name in TOP_LEVEL)


class InputError(Exception):
    """Something is wrong with what the user gave. The message is the one line that they see."""
