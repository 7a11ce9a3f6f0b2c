"""Pencilbadge on the desktop: the simulator and the command line.

Importing this package makes the firmware's `pencil` and `games` importable too.
"""

import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries the firmware inside this package; a checkout has it at the top.
FIRMWARE = _HERE / "firmware" if (_HERE / "firmware").is_dir() else _HERE.parents[1] / "firmware"

# At the end, so that the firmware's code.py never shadows the standard library's `code`.
sys.path += [str(FIRMWARE / "lib"), str(FIRMWARE)]


class InputError(Exception):
    """Something is wrong with what the user gave. The message is the one line that they see."""
