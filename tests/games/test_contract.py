"""Every game keeps every promise, with each set of options in its `trials.py`."""

import pytest

from contract import PROMISES
from pencil.core import catalog
from pencilbadge.games import desktop_part

CASES = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name in catalog.names()
    for index, case in enumerate(desktop_part(name, "trials").CASES)
]


@pytest.mark.parametrize(("name", "case"), CASES)
@pytest.mark.parametrize("promise", PROMISES)
def test_promise(promise, name, case):
    promise(name, case)
