"""A teacher's week on the site: the class link, hand-ins, the report and the paper sheets."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import browser
import hosting
from classes import RECEIVE, run_of, saves_with
from hosting import Visitor
from pencil.core import catalog
from pencilbadge.cli import main
from pencilbadge.portable import hand_ins
from pencilbadge.release import build

chromium, host = browser.chromium, hosting.host

CHROMEBOOK = {"width": 1366, "height": 650}
WORDS = "Week 3\n\nisland - land in the sea\nreceive\nr2d2"


@pytest.fixture
def page(chromium):
    with browser.watched(chromium, viewport=CHROMEBOOK) as page:
        yield page


def button(page, name):
    return page.locator("dialog[open]").get_by_role("button", name=name, exact=True)


def printed(page):
    pages = PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages
    return [" ".join(each.extract_text().split()) for each in pages]


def lists_kept(page):
    return page.locator("#own-files li").count()


def test_a_pasted_list_goes_to_a_pupil_whose_work_comes_back(page, host, chromium):
    Visitor(page, host.address).open("For teachers")
    page.keyboard.insert_text(WORDS)
    address = page.get_by_label("Link for your class")
    for part in (address, button(page, "Copy"), page.locator("#class-text")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator("#class-said")).to_contain_text("2 words: island, receive")
    link = address.input_value()
    assert "island" not in link

    with browser.watched(chromium, viewport=CHROMEBOOK) as other:
        pupil = Visitor(other, link[:-4])
        expect(other.locator("#notices")).to_contain_text("cut short")
        for _ in range(2):
            other.goto("about:blank")
            other.goto(link)
            pupil.sees("Practise these words")
            assert "island" not in other.inner_text("body") and lists_kept(other) == 1
            expect(other.locator("dialog[open]")).to_have_count(0)
        pupil.press("a a start a right a start")  # is called A, and writes b
        pupil.open("Hand in")
        handed_in = other.get_by_label("A: spellings").input_value()
    assert len(handed_in) < len(host.address) + 150

    page.goto(handed_in)
    expect(page.locator("#report-pages tbody").last).to_contain_text("0 of 1 so far")
    expect(page.locator("#report-pages td").nth(-3)).to_have_text("b")


def test_a_table_in_doubt_is_asked_about(page, host):
    Visitor(page, host.address).open("For teachers")
    page.keyboard.insert_text("Gaeilge\tBéarla\nmadra\tdog\ncapall\thorse")
    button(page, "Béarla, dog, horse…").click()
    expect(page.locator("#class-said")).to_contain_text("2 words: dog, horse")


def test_the_report_is_the_commands_and_outlasts_the_tab(page, host, tmp_path, monkeypatch):
    files = {
        "one.sav": saves_with(run_of("Ada", RECEIVE), run_of("Émile", {"<b>": ["=1"]})),
        "Bo.txt": hand_ins.write(run_of("Bo", RECEIVE)).encode(),
        "roster.csv": "Ada\nBo\nCy\nÉmile".encode(),
        "bad.sav": b"nothing",
    }
    build.write(files, tmp_path)
    monkeypatch.chdir(tmp_path)
    main(["report", *files, "--out", "out"])
    teacher = Visitor(page, host.address)
    teacher.open("For teachers")
    button(page, "Class report").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Choose files").click()
    chooser.value.set_files([tmp_path / name for name in files])
    expect(page.locator("#report-said")).to_contain_text("bad.sav: it is damaged")
    page.reload()
    teacher.open("For teachers")
    button(page, "Class report").click()
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert download.value.path().read_bytes() == (tmp_path / "out/report.csv").read_bytes()
    (paper,) = printed(page)
    assert "<b>" in paper and "Cy not started" in paper and "Download" not in paper
    page.once("dialog", lambda question: question.accept())
    button(page, "Empty the report").click()
    expect(page.locator("#report-pages")).to_be_empty()


def test_every_sheet_has_the_commands_text_and_pages(page, host, tmp_path):
    (tmp_path / "words.txt").write_text(WORDS + "\nknot")
    Visitor(page, host.address).open("For teachers")
    page.keyboard.insert_text(WORDS + "\nknot")
    button(page, "Paper sheets").click()
    for game in [*catalog.names(), "puzzle"]:
        listed = ["--list", str(tmp_path / "words.txt")] * (game in ("hangman", "jotto"))
        assert main(["sheets", game, *listed, "--out", str(tmp_path / "a.pdf")]) == 0
        wanted = ["".join(p.extract_text().split()) for p in PdfReader(tmp_path / "a.pdf").pages]
        page.locator("#sheets-game").select_option(game)
        if game == "puzzle":
            page.locator("#sheets [name=level]").select_option("normal")
        expect(button(page, "Print")).to_be_enabled()
        sheets = page.locator("#sheets-pages svg").all_text_contents()
        assert ["".join(text.split()) for text in sheets] == wanted
    assert [text[:9] for text in printed(page)] == ["Fleet puz", "Solutions"]
