"""Runs one of the badge's readers on one file. CPython and MicroPython both run this module."""

import json
import os
import sys
from binascii import unhexlify

from pencil.core.game import Refused
from pencil.text import files

_HARDWARE_MODULES = """bitmaptools board digitalio displayio keypad microcontroller storage
supervisor pencil.badge.disk pencil.ui.scene pencil.ui.screen"""
_lines = files.lines


class Pin:
    pass


class Hardware:
    """Stands in for each hardware module that the reader of board.txt imports."""

    Pin = Pin
    Screen = object
    board_id = "any"
    width = height = 240

    def __init__(self):
        self.DISPLAY = self

    def __getattr__(self, name):
        """Any name that begins with a letter is there, and is a pin if it is in capitals."""
        if not name[:1].encode().isalpha():
            raise AttributeError(name)
        setattr(self, name, Pin() if name.encode().isupper() else None)
        return getattr(self, name)


def _redirect(path):
    """For the readers whose file has a fixed place on the drive."""
    files.lines = lambda _, *more: _lines(path, *more)


def lines(path):
    notices = []
    return list(files.lines(path, files.LARGEST_FILE, notices)), notices


def word_list(path):
    from pencil.words.reading import WordList

    words = WordList(path)
    if words.doubt:
        return words.doubt
    # The long lists in the tests only repeat their first lines.
    first = [entry for _, entry in zip(range(400), words.entries())]
    return [[n, a.decode(), b.decode(), c.decode(), note] for n, a, b, c, note in first]


def roster(path):
    from pencil.store.roster import read

    return read(path)


def track(path):
    from games.racing.track import library, packing

    notes = []
    return packing.pack(library.read(path, notes)), notes


def board(path):
    """As the description of an unknown board, and as laid over a known board's."""
    for name in _HARDWARE_MODULES.split():
        sys.modules.setdefault(name, Hardware())
    from pencil.badge import board_file, wiring

    wiring.open = lambda name: open(files.__file__[: -len("/lib/pencil/text/files.py")] + name)
    _redirect(path)
    files.exists = lambda _: True
    results = []
    for name in ("unknown", "pybadge", "pygamer", "pimoroni_picosystem"):
        parts = wiring._described(name)
        try:
            board_file._amend(parts)
            results.append(parts)
        except Refused as reason:
            results.append(str(reason))
    return results


def about(path):
    from pencil.menu.about import paragraphs

    _redirect(path)
    return paragraphs("any", 12)


def challenges(path):
    from pencil.club import challenge_file

    _redirect(path)
    return list(challenge_file.read(challenge_file.path("any")))


def run(request):
    """Takes and returns JSON. The request is a reader, and a file's name and bytes in hex."""
    reader, name, content = json.loads(request)
    name = unhexlify(name).decode()
    path = "case" + name[-4:] if files.is_listed(name) else "case"
    with open(path, "wb") as file:
        file.write(unhexlify(content))
    exists = files.exists
    try:
        result = [files.title_of(name), files.name_of(name, 12), list(files._sorting(name))]
        result.append(globals()[reader](path))
    except Refused as reason:
        result = ["refused", str(reason)]
    except Exception as error:
        result = ["crashed", repr(error)]
    files.lines, files.exists = _lines, exists
    os.remove(path)
    return json.dumps(result)


if __name__ == "__main__":
    for request in sys.stdin:
        print(run(request), flush=True)
