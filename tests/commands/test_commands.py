"""docs/commands.md against the commands themselves."""

import re
from pathlib import Path

import pytest

from pencilbadge.cli import COMMANDS, main

PAGE = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")


def options(text):
    return set(re.findall(r"--[a-z][a-z-]*", text)) - {"--help", "--version"}


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_docs_give_exactly_the_options_that_there_are(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    heading = f"## `{f'pencilbadge {command}'.strip()}`\n"
    section = PAGE.split(heading)[1].split("\n## ")[0]
    assert options(section) == options(capsys.readouterr().out)
