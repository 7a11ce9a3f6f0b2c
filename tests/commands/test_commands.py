"""docs/tools/commands.md against the commands themselves."""

import re
from pathlib import Path

import pytest

from pencilbadge.cli import COMMANDS, main

PAGE = (Path(__file__).parents[2] / "docs/tools/commands.md").read_text(encoding="utf-8")


def options(text):
    return set(re.findall(r"--[a-z][a-z-]*", text)) - {"--help", "--version"}


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_docs_give_exactly_the_options_that_there_are(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    heading = f"## `{f'pencilbadge {command}'.strip()}`\n"
    section = PAGE.split(heading)[1].split("\n## ")[0]
    if f"`{command or 'pencilbadge'}`" in PAGE.split("`--with FOLDER`")[1].split("\n\n")[0]:
        section += " --with"
    assert options(section) == options(capsys.readouterr().out)


@pytest.mark.parametrize(
    "line", ["arena --matches 0", "arena --jobs 0", "bench --jobs 0", "--badges 0", "--port 65536"]
)
def test_a_number_out_of_range_is_never_taken_for_the_default(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert "is not a whole number from" in capsys.readouterr().err


def test_an_arena_of_no_rows_says_so(capsys):
    assert main(["arena", "--only", "no such row"]) == 1
    assert capsys.readouterr() == ("", "no row has 'no such row' in its name\n")
