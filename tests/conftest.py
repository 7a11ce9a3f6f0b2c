import pytest
from hypothesis import settings

from firmwares import FILES, VARIABLE
from pencilbadge.machine import World
from pencilbadge.playing.player import Player

pytest.register_assert_rewrite("flows", "readers")
pytest_plugins = ["readers"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    if not FILES:
        terminalreporter.write_line(
            f"Tests on the emulated chip are skipped unless {VARIABLE} is set: see docs/chip.md."
        )


@pytest.fixture
def world():
    with World(seed=1) as world:
        yield world


@pytest.fixture
def player(world):
    """Somebody at the home menu of a new PyBadge."""
    return Player(world.add())
