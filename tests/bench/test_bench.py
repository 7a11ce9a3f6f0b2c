"""The bench without firmware: its scripts, its counts and its budgets."""

import json

import pytest

from pencil.core import catalog
from pencilbadge.bench import budgets, figures, scripts
from pencilbadge.cli import main


@pytest.mark.slow
@pytest.mark.parametrize("game", catalog.names())
def test_the_hard_bots_fuel(game):
    for script in scripts.scripts_of(game)[:2]:
        row = {"game": game, "options": str(script), **figures.bots_on_vm(script)}
        assert list(budgets.missed_by(row)) == []


def test_the_command_exits_with_1_and_names_each_budget_that_is_passed(capsys, monkeypatch):
    monkeypatch.setitem(budgets.BUDGETS, "depth", 5)
    assert main(["bench", "--only", "tour menus", "--jobs", "1", "--json"]) == 1
    out, err = capsys.readouterr()
    (miss,) = json.loads(out)["missed"]
    assert err == miss + "\n"
    assert miss.startswith("tour (menus): depth is")
