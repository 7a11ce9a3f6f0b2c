"""Runs scraps of firmware on emulated badges."""

import itertools
import textwrap
from types import SimpleNamespace

import pytest

from pencilbadge.machine import World
from pencilbadge.release import build

PRELUDE = """\
import bitmaptools, board, busio, digitalio, keypad, os, storage, supervisor, time, usb_cdc
from displayio import Bitmap, Group, Palette, TileGrid
"""
FOREVER = "\nwhile True: time.sleep(0.01)\n"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """`desk(code)` is a world whose badges run that code, and then wait for ever."""
    monkeypatch.setattr("pencilbadge.machine.badge.Probe", lambda _: SimpleNamespace(idle=True))
    worlds, numbers = [], itertools.count()

    def make(code, files=None, badges=1, board="pybadge", seed=0, version=10):
        folder = tmp_path / f"firmware{next(numbers)}"
        sources = {"code.py": PRELUDE + textwrap.dedent(code) + FOREVER} | (files or {})
        build.write({name: text.encode() for name, text in sources.items()}, folder)
        worlds.append(World(seed, folder))
        for _ in range(badges):
            worlds[-1].add(board, version=version)
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def run(desk):
    """`run(code)` is a badge that has run that code for 50 ms."""

    def make(code, files=None, **options):
        world = desk(code, files, **options)
        world.advance(50)
        return world.badges[0]

    return make
