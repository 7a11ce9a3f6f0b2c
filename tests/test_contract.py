"""Every game keeps every promise, with each set of options in its `desktop/trials.py`."""

import pytest

from contract import PROMISES
from pencil.core import catalog
from pencilbadge import FIRMWARE

CASES = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name in catalog.names()
    if (FIRMWARE / "games" / name / "desktop/trials.py").exists()
    for index, case in enumerate(catalog.part(name, "desktop.trials").CASES)
]


@pytest.mark.parametrize(("name", "case"), CASES)
@pytest.mark.parametrize("promise", PROMISES)
def test_promise(promise, name, case):
    promise(name, case)
