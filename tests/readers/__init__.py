"""Holds the badge's readers to the same results on MicroPython as on CPython.

Whenever a test has a reader open a file, directly or on a simulated badge, the file is noted. After
the test, each of the two Pythons reads it, and the test fails if they disagree or either crashes.
So a new case needs nothing more. Each Python is started once, when it is first needed.
"""

import contextlib
import functools
import inspect
import json
import os
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

from pencil.text import files
from pencilbadge import FIRMWARE
from pencilbadge.machine.drive import Drive
from pencilbadge.micropython import runtime

HERE = Path(__file__).parent
# For each module that reads files, the function of cases.py that runs it.
READERS = {
    "pencil.words.reading": "word_list",
    "games.racing.track.text_file": "track",
    "pencil.badge.board_file": "board",
    "pencil.store.roster": "roster",
    "pencil.menu.about": "about",
    "pencil.club.challenge_file": "challenges",
}


class Pythons:
    """Noted cases wait in `pending`, as (reader, file name, content)."""

    def __init__(self, folders, cleanup):
        self._folders, self._cleanup = folders, cleanup
        self._seen, self.pending = set(), []

    def note(self, reader, name, content):
        if (case := (reader, name, content)) not in self._seen:
            self._seen.add(case)
            self.pending.append(case)

    def note_opened(self, path):
        """The calls under way tell which reader is opening the file, if any is."""
        stack = traceback.walk_stack(inspect.currentframe())
        callers = [frame.f_globals.get("__name__") for frame, _ in stack]
        if "pencil.text.files" in callers and path.is_file():
            reader = next((READERS[name] for name in callers if name in READERS), "lines")
            self.note(reader, path.name, path.read_bytes())

    def _start(self, command, folder):
        paths = os.pathsep.join(map(str, (FIRMWARE / "lib", FIRMWARE)))
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": paths},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        return self._cleanup.enter_context(process)

    @functools.cached_property
    def _processes(self):
        node = shutil.which("node")
        assert node, "the readers' tests need Node.js, to run MicroPython"
        folder = self._folders.mktemp("pythons")
        for name, data in runtime.files().items():
            (folder / name.replace(".js", ".mjs")).write_bytes(data)
        return [
            self._start([sys.executable, "-P", HERE / "cases.py"], folder),
            self._start([node, HERE / "run.mjs", FIRMWARE, HERE / "cases.py"], folder),
        ]

    def results(self, reader, name, content):
        """CPython's, and then MicroPython's."""
        request = json.dumps([reader, name.encode(errors="replace").hex(), content.hex()])
        results = []
        for process in self._processes:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            results.append(json.loads(process.stdout.readline()))
        return results

    def compare(self):
        pending, self.pending = self.pending, []
        for reader, name, content in pending:
            cpython, micropython = self.results(reader, name, content)
            case = f"{reader} of {name!r}, which begins {content[:200]!r}"
            assert micropython == cpython, f"MicroPython differs from CPython on the {case}"
            assert cpython[0] != "crashed", f"{cpython[1]} in the {case}"


@pytest.fixture(scope="session")
def pythons(tmp_path_factory):
    """Watches the readers for the whole run."""
    with contextlib.ExitStack() as cleanup, pytest.MonkeyPatch.context() as patch:
        pythons = Pythons(tmp_path_factory, cleanup)
        open_on_drive, is_listed = Drive.open, files.is_listed

        def opened_directly(path, mode):
            pythons.note_opened(Path(path))
            return open(path, mode)

        def opened_on_drive(drive, path, *more, **named):
            pythons.note_opened(drive.locate(path))
            return open_on_drive(drive, path, *more, **named)

        def listed(name):
            pythons.note("lines", name, b"")
            return is_listed(name)

        patch.setattr(files, "open", opened_directly, raising=False)
        patch.setattr(files, "is_listed", listed)
        patch.setattr(Drive, "open", opened_on_drive)
        yield pythons


@pytest.fixture(autouse=True)
def read_on_micropython_too(pythons):
    yield
    pythons.compare()
