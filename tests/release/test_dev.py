"""dev.py, with a stand-in for each program that it starts."""

import importlib.util
import sys
from pathlib import Path

import pytest

_SPEC = importlib.util.spec_from_file_location("dev", Path(__file__).parents[2] / "dev.py")
dev = importlib.util.module_from_spec(_SPEC)
_SPEC.loader.exec_module(dev)

PIP = """import sys
print("Collecting pillow>=10 (from pencilbadge)")
print("WARNING: a remark", file=sys.stderr)
sys.exit(int(sys.argv[1]))"""


def test_set_up_shows_progress_and_the_rest_only_when_it_fails(capfd):
    dev.follow([sys.executable, "-c", PIP, "0"])
    assert capfd.readouterr() == ("", "  Collecting pillow\n")
    with pytest.raises(SystemExit, match=r"(?s)WARNING: a remark.*could not install"):
        dev.follow([sys.executable, "-c", PIP, "1"])


@pytest.mark.parametrize(
    ("command", "extra"), [("run", ""), ("site --serve", "[network]"), ("peer", "[network]")]
)
def test_the_network_extra_is_set_up_for_the_commands_that_may_need_it(monkeypatch, command, extra):
    installed = []
    monkeypatch.setattr(dev, "set_up", installed.append)
    monkeypatch.setattr(dev.os, "execv", lambda *details: None)
    monkeypatch.setattr(dev.subprocess, "call", lambda *details: None)
    dev.main(["sim", *command.split()])
    assert installed == [f".{extra}"]


@pytest.mark.parametrize("given", [[], ["--all"]])
def test_only_all_runs_the_slow_tier(monkeypatch, given):
    calls = []
    monkeypatch.setattr(dev, "set_up", lambda requirement: None)
    monkeypatch.setattr(dev, "find_browser", lambda: "chromium")
    monkeypatch.setattr(dev, "python", lambda *arguments: calls.append(arguments))
    assert dev.main(["test", *given, "-x"]) == 0
    assert ("not slow" in calls[-1]) != bool(given)
    assert calls[-1][-1] == "-x" and "--all" not in calls[-1]
