"""Imports point one way, and only at what CircuitPython has."""

import re

import pytest

from pencil.core import catalog
from pencilbadge.release import build

SOURCES = {
    build.dotted(name): path for name, path in build.own_files().items() if name.endswith(".py")
}
PLAIN = "__future__ array binascii gc json struct sys"
DRAWING = "bitmaptools displayio"
ADAFRUIT = "adafruit_display_text adafruit_displayio_layout"
HARDWARE = """analogio audiobusio audiocore audioio board busio digitalio keypad microcontroller
neopixel_write pwmio storage supervisor usb_cdc"""
# What each part may import, besides itself and PLAIN.
ALLOWED = {
    "pencil.core": "games",
    "pencil.text.latin": "",
    "pencil.text.files": "pencil.core pencil.text.latin os",
    "pencil.words": "pencil.core pencil.text.files pencil.text.latin",
    "pencil.link": "pencil.core",
    "pencil.store": "pencil.core",
    "pencil.ui": f"pencil.core pencil.text.files pencil.text.latin {DRAWING}",
    "pencil.badge": f"pencil.core pencil.text.files pencil.store pencil.ui os time {HARDWARE}",
    "pencil.menu": f"""games pencil.core pencil.text.files pencil.words pencil.link pencil.store
    pencil.ui pencil.badge pencil.match.start os {ADAFRUIT}""",
    "pencil.match": "pencil.core pencil.store pencil.ui",
    "pencil.coach": "pencil.core pencil.store pencil.ui",
    "pencil.club": f"""games pencil.core pencil.text.files pencil.words pencil.store pencil.ui
    pencil.menu pencil.match.start {DRAWING}""",
    "pencil.match.cable": "pencil.core pencil.link pencil.badge pencil.match os",
    "pencil.runtime.saving": "pencil.core pencil.store pencil.ui pencil.badge",
    "pencil.match.start": "pencil.core",
    "pencil.match.finish": "pencil.core",
    "pencil.runtime.low_battery": "pencil.ui",
    "pencil.runtime.crash": "pencil.core pencil.ui traceback",
    "pencil.runtime.app": """pencil.core pencil.store pencil.ui pencil.badge pencil.match.cable pencil.runtime.crash
    pencil.menu pencil.match pencil.coach pencil.runtime.saving time""",
    "replays": "pencil.core pencil.store",
    "screens": f"pencil.coach pencil.core pencil.words pencil.text.files pencil.ui {DRAWING}",
    "rules and bots": "pencil.core pencil.words pencil.text.files pencil.text.latin",
}


def part_of(module):
    """`pencil.ui` for `pencil.ui.rows.Rows`, and `games` for `games.GAMES`."""
    top, *rest = module.split(".")
    return f"{top}.{rest[0]}" if rest and f"{top}.{rest[0]}" in SOURCES else top


def imported_by(module):
    return set(build.imports(SOURCES[module]))


def behind_the_screens(game):
    """A game's rules and bot, and all of its own that they import."""
    found, fresh = set(), {f"games.{game}.rules", f"games.{game}.bot"}
    while fresh:
        found |= fresh
        fresh = {m for each in fresh for m in imported_by(each) if m.startswith("games.")}
        fresh = (fresh & SOURCES.keys()) - found
    return found


def test_imports_point_one_way():
    plain = set().union(*map(behind_the_screens, catalog.names()))
    wrong = []
    for module in SOURCES.keys() - {"boot", "code", "pencil", "games"}:
        own = part_of(module)
        layer = own if own in ALLOWED else "rules and bots" if module in plain else "screens"
        layer = "replays" if module.endswith(".replays") else layer
        allowed = {own, "pencil", *PLAIN.split(), *ALLOWED[layer].split()}
        wrong += [(module, m) for m in imported_by(module) if part_of(m) not in allowed]
    assert wrong == []


@pytest.mark.parametrize("game", catalog.names())
def test_a_game_is_named_only_in_its_own_folder_and_the_list(game):
    name = re.compile(rf"\b({game}|{catalog.title(game)})\b", re.IGNORECASE)
    naming = {part_of(module) for module, path in SOURCES.items() if name.search(path.read_text())}
    assert naming == {"games", f"games.{game}"}
