"""The docs' examples run, and their links lead somewhere."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def block(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"```{language}\n")[1].split("```")[0]


def test_the_simulators_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block("tools/simulator.md", "python"), {})
    assert (tmp_path / "unplugged.png").exists()


def test_the_public_surfaces_example(capsys):
    exec(block("api.md", "python"), {})
    assert capsys.readouterr().out == block("api.md", "text")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    ("page", "sentence", "module", "name", "unit"),
    [
        ("playing/racing.md", "| Files listed | {},", "pencil.text.files", "MOST_FILES", 1),
        (
            "playing/racing.md",
            "| File | {} KB",
            "games.racing.track.text_file",
            "_LARGEST_FILE",
            1024,
        ),
        ("playing/racing.md", "| Sheet | {} columns", "games.racing.track", "MOST_COLUMNS", 1),
        ("playing/racing.md", "columns by {} rows", "games.racing.track", "MOST_ROWS", 1),
        ("playing/racing.md", "up to {} starts", "games.racing.track.packing", "_MOST_MARKED", 1),
        ("teaching/words.md", "| a folder | {} files", "pencil.text.files", "MOST_FILES", 1),
        ("teaching/words.md", "| a file | {} KB", "pencil.words.reading", "LARGEST", 1024),
        ("teaching/words.md", "One over {} KB", "pencil.words.sampling", "SMALL", 1024),
        ("teaching/words.md", "The first {} characters", "games.hangman.rules", "_LONGEST_CLUE", 1),
        (
            "formats/records.md",
            "at most {} MB",
            "pencilbadge.files.records",
            "LARGEST_FILE",
            1024 * 1024,
        ),
    ],
)
def test_a_limit_on_the_owners_files_is_the_codes(page, sentence, module, name, unit):
    limit = getattr(importlib.import_module(module), name) // unit
    assert sentence.format(limit) in (ROOT / "docs" / page).read_text(encoding="utf-8")
