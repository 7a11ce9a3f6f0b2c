"""Every game keeps every promise, with each set of options in its `trials.py`."""

import pytest

from pencil.core import catalog
from pencilbadge.games import desktop_part
from pencilbadge.kit.contract import PROMISES, a_bad_secret_is_refused

CASES = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name in catalog.names()
    for index, case in enumerate(desktop_part(name, "trials").CASES)
]


@pytest.mark.parametrize(("name", "case"), CASES)
@pytest.mark.parametrize("promise", PROMISES)
def test_promise(promise, name, case):
    promise(name, case)


def test_rules_that_take_any_secret_break_their_promise(monkeypatch):
    monkeypatch.setattr(catalog.rules("hangman"), "fault", lambda self, word: "")
    with pytest.raises(AssertionError, match="was taken for a secret"):
        a_bad_secret_is_refused("hangman", desktop_part("hangman", "trials").CASES[0])
