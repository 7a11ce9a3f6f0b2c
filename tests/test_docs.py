"""The docs' examples run, and their links lead somewhere."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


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


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    """The file and the anchor of each relative link."""
    for name, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?(.*?)\)", prose(page)):
        yield (page.parent / name).resolve() if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_another_page_links_to_every_page():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert [page for page in PAGES if page.parent != ROOT and page not in linked] == []


def test_every_page_that_is_named_by_its_path_exists():
    folders = ("lib", "games", "sim", "examples")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in sources + PAGES)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named and [name for name in named if not (ROOT / name).exists()] == []


TRACKS, WORDS = "formats/tracks.md", "teaching/words.md"


@pytest.mark.parametrize(
    ("page", "sentence", "module", "name", "unit"),
    [
        (TRACKS, "lists {} files", "pencil.text.files", "MOST_FILES", 1),
        (TRACKS, "may be {} KB", "games.racing.track.text_file", "_LARGEST_FILE", 1024),
        (TRACKS, "may have {} columns", "games.racing.track", "MOST_COLUMNS", 1),
        (TRACKS, "columns by {} rows", "games.racing.track", "MOST_ROWS", 1),
        (TRACKS, "up to {} starts", "games.racing.track.packing", "_MOST_MARKED", 1),
        (WORDS, "may hold {} files", "pencil.text.files", "MOST_FILES", 1),
        (WORDS, "may be {} KB", "pencil.words.reading", "LARGEST", 1024),
        (WORDS, "The first {} characters", "games.hangman.rules", "_LONGEST_CLUE", 1),
        ("formats/records.md", "at most {} MB", "pencilbadge.files.records", "LARGEST_FILE", 2**20),
    ],
)
def test_a_limit_on_the_owners_files_is_the_codes(page, sentence, module, name, unit):
    limit = getattr(importlib.import_module(module), name) // unit
    assert sentence.format(limit) in prose(ROOT / "docs" / page)
