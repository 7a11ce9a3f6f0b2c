"""Every game keeps every promise, with each set of options in its `desktop/trials.py`."""

import pytest

from contract import PROMISES
from pencil.core import catalog

CASES = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name in catalog.names()
    for index, case in enumerate(catalog.part(name, "desktop.trials").CASES)
]


@pytest.mark.parametrize(("name", "case"), CASES)
@pytest.mark.parametrize("promise", PROMISES)
def test_promise(promise, name, case):
    promise(name, case)
