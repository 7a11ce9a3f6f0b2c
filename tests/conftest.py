import importlib
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from pencilbadge.machine import World
from pencilbadge.playing.player import Player

# `python -m pytest` puts the checkout first on the path, where the firmware's code.py would be
# taken for the standard library's `code`, which pdb imports.
sys.path.sort(key=lambda folder: Path(folder).resolve() == Path(__file__).resolve().parents[1])
importlib.import_module("code")

pytest.register_assert_rewrite("contract", "flows")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def world():
    with World(seed=1) as world:
        yield world


@pytest.fixture
def player(world):
    """Somebody at the home menu of a new PyBadge."""
    return Player(world.add())
