"""Runs Python on the site's MicroPython, under Node.js.

It has the badge's language, object sizes and bytecode, where the simulator has CPython's.
"""

import base64
import json
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pencilbadge import InputError
from pencilbadge.kit import folders
from pencilbadge.micropython import runtime
from pencilbadge.release import build

_PACKAGE = Path(__file__).parents[1]
# The desktop's own modules that run in the browser, besides the firmware.
_GUESTS = (
    "portable/**/*.py",
    "web/guest/*.py",
    "files/checking.py",
    "files/finding.py",
    "files/roster.py",
    "games/*/check.py",
    "games/*/paper.py",
    "paper.py",
    "puzzle_paper.py",
)
# CircuitPython has the first. The second's real source is all about the desktop's paths.
_STAND_INS = {
    "host/__future__.py": b"annotations = True\n",
    "host/pencilbadge/__init__.py": b"class InputError(Exception):\n    pass\n",
}


def guest_files() -> dict[str, bytes]:
    """What MicroPython needs besides the firmware, by its paths under /host."""
    paths = [path for pattern in _GUESTS for path in _PACKAGE.glob(pattern)]
    root = _PACKAGE.parent
    return {f"host/{p.relative_to(root).as_posix()}": p.read_bytes() for p in paths} | _STAND_INS


def source_files() -> dict[str, bytes]:
    """The firmware as source, so that a program can call it by its real names."""
    paths = build.sources() | folders.files()
    return {name: path.read_bytes() for name, path in paths.items()}


def run(code: str, files: Mapping[str, bytes]) -> str:
    """Run `code` on a drive that holds `files`, and return what it printed.

    This MicroPython collects garbage only between calls. So if the code leaves a generator in
    `steps`, that is run to its end, and `gc.collect(); yield` in it makes a collection.
    """
    if not (node := shutil.which("node")):
        raise InputError("Node.js is needed, to run MicroPython; get it from nodejs.org")
    drive = guest_files() | dict(files)
    encoded = {name: base64.b64encode(data).decode() for name, data in drive.items()}
    scripts = runtime.files() | {
        "boards.js": (_PACKAGE / "web/page/boards.js").read_bytes(),
        "run.js": Path(__file__).with_name("run.js").read_bytes(),
        "package.json": b'{"type": "module"}',
    }
    with tempfile.TemporaryDirectory() as folder:
        build.write(scripts, Path(folder))
        done = subprocess.run(
            [node, Path(folder, "run.js")],
            input=json.dumps([code, encoded]),
            capture_output=True,
            encoding="utf-8",
        )
    if done.returncode:
        raise RuntimeError(f"on MicroPython: {done.stderr.strip()}")
    return done.stdout
