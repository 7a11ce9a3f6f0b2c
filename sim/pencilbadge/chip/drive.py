"""The image of a CIRCUITPY drive with Pencilbadge installed."""

import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pencil.store import slots
from pencilbadge.chip import fat
from pencilbadge.release import build, install

_built = cache(build.drive_files)


def installed(owner_files: Mapping[str, bytes]) -> bytes:
    """The drive that `install` leaves, if it held these files before. They may crowd out saves."""
    with tempfile.TemporaryDirectory() as folder:
        build.write(owner_files, Path(folder))
        room = fat.SIZE - sum(map(len, (*owner_files.values(), *_built().values())))
        plan = install.plan(_built(), Path(folder), save_file=room > slots.SIZE)
    kept = {name: data for name, data in owner_files.items() if name not in plan.displaced}
    # The first read of code.py marks power-on. It goes first, away from the sector of boot_out.txt,
    # since writing that file reads the whole sector.
    return fat.pack({"code.py": b"", **kept, **plan.writes})
