"""The owner's files on the page, and links that carry a match, a puzzle or a file."""

import contextlib
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import browser
import hosting
from hosting import Twins, Visitor, code_of
from pencil.core import codes
from pencil.runtime import routes
from pencilbadge.cli import main
from pencilbadge.playing.player import Player
from pencilbadge.release import build

chromium, page, host = browser.chromium, browser.page, hosting.host

BEND = "#SS#####\n#..#####\n#.......\n#.......\n######..\n######FF\n"
MARKUP = "<img/src/1>"
FILES = {
    "pets.txt": "Week 3\n1. rabbit\n2. café - a drink\nguinea pig, ox, r2d2\x1b".encode("utf-16"),
    "animals.csv": "word;clue\r\notter;it swims\r\nZEBRA;stripes\r\nélan;\r\n".encode("cp1252"),
    "long.txt": "\n".join(f"w{a}{b}rd" for a in "zyxwvutsrq" for b in "abcdefghijklm").encode(),
    "bend.txt": BEND.encode(),
    "no finish.txt": BEND.replace("F", ".").encode(),
    "empty.txt": b"",
    "picture.txt": b"\x89PNG\r\n\x1a\n\0\0\0",
    "huge.txt": b"otter\n" * 300_000,
}
GIVE = """([type, name, text]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text/plain", text);
    const kind = type === "drop" ? DragEvent : ClipboardEvent;
    document.body.dispatchEvent(
        new kind(type, { bubbles: true, dataTransfer: data, clipboardData: data }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


def made_link(page):
    expect(page.locator("#share-said")).to_contain_text("Your link")
    return page.get_by_label("Your link").input_value()


def test_the_page_says_what_check_says(page, host, tmp_path, capsys, monkeypatch):
    build.write(FILES, tmp_path)
    monkeypatch.chdir(tmp_path)
    with page.expect_file_chooser() as chooser:
        Visitor(page, host.address).open("Words and tracks").get_by_text("Choose files").click()
    chooser.value.set_files([tmp_path / name for name in FILES])
    for n, name in enumerate(FILES):
        capsys.readouterr()
        failed = main(["check", name])
        said = [
            line.removeprefix(f"{name}: ") for line in "".join(capsys.readouterr()).splitlines()
        ]
        card = page.locator(".report").nth(n)
        expect(card.locator("p:not(.row)")).to_have_text(said)
        expect(card.get_by_role("button", name="Add to my badge")).to_have_count(1 - failed)


def test_a_dropped_list_is_played_and_kept_and_never_replaced_unasked(page, host):
    visitor = Visitor(page, host.address)
    page.evaluate(GIVE, ["drop", "Week 1.txt", "otter"])
    button(page, "Add to my badge").click()
    button(page, "Play Hangman").click()
    visitor.shows("setup")
    visitor.sees("List week 1")

    visitor = Visitor(page, host.address)
    page.evaluate(GIVE, ["drop", "week 1.txt", "badger"])
    expect(button(page, "Replace my Week 1.txt")).to_be_visible()
    button(page, "Keep both").click()
    expect(page.locator("#own-files span")).to_have_text(["words/Week 1.txt", "words/week 1 2.txt"])
    with page.expect_download() as download:
        button(page, "Download Week 1.txt").first.click()
    assert download.value.path().read_bytes() == b"otter"
    page.once("dialog", lambda question: question.accept())
    button(page, "Remove week 1 2.txt").click()
    expect(page.locator("#own-files li")).to_have_count(1)


def test_a_list_that_is_corrected_after_its_check_is_added_and_shared_as_corrected(page, host):
    visitor = Visitor(page, host.address)
    words = visitor.open("Words and tracks").get_by_label("Words, or a track")
    words.fill("oter")
    button(page, "Check it").click()
    expect(button(page, "Add to my badge")).to_be_focused()
    words.fill("otter")
    page.get_by_label("Name", exact=True).fill("week 1")
    button(page, "Add to my badge").click()
    expect(page.locator(".report")).to_contain_text('"week 1": 1 word: otter')
    words.fill("otter, stoat")
    expect(button(page, "Link to week 1.txt")).to_have_count(0)
    button(page, "Replace my week 1.txt").click()
    button(page, "Link to week 1.txt").click()
    assert made_link(page).endswith(urlencode({"name": "week 1", "words": "otter, stoat"}))

    page.get_by_label("Number").fill("2")
    expect(page.get_by_label("Your link")).to_have_count(0)


def test_two_files_of_one_name_do_not_replace_each_other_unasked(page, host):
    with page.expect_file_chooser() as chooser:
        Visitor(page, host.address).open("Words and tracks").get_by_text("Choose files").click()
    files = {"a!.txt": b"otter", "a?.txt": b"stoat"}
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": d} for n, d in files.items()])
    expect(button(page, "Add to my badge")).to_have_count(2)
    button(page, "Add to my badge").first.click()
    button(page, "Keep both").click()
    expect(page.locator("#own-files span")).to_have_text(["words/a 2.txt", "words/a.txt"])
    expect(page.get_by_text("It is on your badge.")).to_have_count(2)


def test_cells_pasted_from_a_spreadsheet_are_taken_as_text(page, host):
    Visitor(page, host.address)
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File(["PNG"], "image.png", { type: "image/png" }));
        clipboardData.setData("text/plain", "otter\\nstoat");
        document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
    }""")
    expect(page.locator(".report")).to_contain_text("2 words")


def test_a_link_is_offered_again_after_a_reload_until_it_is_answered(page, host):
    Visitor(page, f"{host.address}#words=otter&name=pets")
    expect(button(page, "Add to my badge")).to_be_visible()
    page.reload()
    button(page, "Add to my badge").click()
    page.keyboard.press("Escape")
    page.wait_for_url(host.address)


@pytest.mark.slow
def test_a_pasted_track_goes_by_a_link_to_another_browser(page, host, chromium):
    Visitor(page, host.address)
    page.evaluate(GIVE, ["paste", "", BEND])
    expect(page.locator(".report")).to_contain_text("par 4")
    page.get_by_label("Name", exact=True).fill("my track")
    button(page, "Check it").click()
    button(page, "Add to my badge").click()
    said = page.locator(".report .lines").inner_text()
    button(page, "Link to").click()
    with browser.watched(chromium) as other:
        pupil = Visitor(other, made_link(page))
        expect(other.locator(".report .lines")).to_have_text(said, use_inner_text=True)
        expect(other.locator("#own-files li")).to_have_count(0)
        button(other, "Add to my badge").click()
        button(other, "Play Motor Racing").click()
        pupil.sees("Track my track")
        pupil.press("start")
        pupil.shows("play")


def test_a_code_asks_before_it_costs_a_match_and_is_followed_once(page, host):
    visitor = Visitor(page, host.address)
    panel = visitor.open("Make a link")
    panel.get_by_label("Match code").fill("BBBB-BBBB")
    button(page, "Link to the match").click()
    expect(page.locator("#share-said")).to_contain_text("not a match code")
    panel.get_by_label("Match code").fill(code_of("linedrawing").lower())
    button(page, "Link to the match").click()
    page.goto(made_link(page))
    visitor.shows("play")
    visitor.rest()
    visitor.press("start a a")
    position = visitor.frame()

    page.goto(f"{host.address}#code={code_of('linedrawing', 8)}")
    visitor.sees("will be thrown away")
    page.reload()
    visitor.sees("will be thrown away")
    visitor.press("b")
    page.reload()
    visitor.rest()
    visitor.shows("home")
    visitor.choose("Continue")
    assert visitor.frame().crop((0, 12, 160, 117)) == position.crop((0, 12, 160, 117))


def test_a_puzzle_is_the_badges_own_of_that_number(page, host, player):
    visitor = Visitor(page, host.address)
    panel = visitor.open("Make a link")
    panel.get_by_label("Fleet puzzle").select_option("normal")
    panel.get_by_label("Number").fill("20261225")
    button(page, "Link to the puzzle").click()
    page.goto(made_link(page))
    player.badge.probe.app.open(routes.PUZZLES, "normal", 20261225)
    player.badge.settle()
    twins = Twins(player.badge, visitor)
    twins.agree()
    assert twins.screen != "puzzlemenu"


def test_what_a_link_carries_is_only_data(page, host):
    visitor = Visitor(page, host.address)
    for fields, reason in (
        ({"code": MARKUP}, "not a match code"),
        ({"code": "\U0001f600\0" * 99}, "not a match code"),
        ({"puzzle": "easy-\u00b2"}, "a level and a number"),
        ({"puzzle": "easy-" + "9" * 30}, "No such puzzle"),
    ):
        page.goto(f"{host.address}#{urlencode(fields)}")
        visitor.sees(reason)
        visitor.press("a")
    for carried, reason in (("words=" + "a" * 16_000, "too long"), ("%zz=1", "carries nothing")):
        page.goto(f"{host.address}#{carried}")
        expect(page.locator("#notices")).to_contain_text(reason)
    page.goto(
        f"{host.address}#"
        + urlencode({"words": f"otter\nbadger\na{MARKUP}b\nstoat", "name": "../code.py"})
    )
    button(page, "Add to my badge").click()
    expect(page.locator(".report")).to_contain_text("<img")
    expect(page.locator("dialog img")).to_have_count(0)
    expect(page.locator("#own-files span")).to_have_text("words/code py.txt")


@pytest.mark.slow
def test_a_code_that_draws_on_a_list_takes_it_along(page, host, chromium, world, tmp_path):
    words = "otter,it swims\r\nbéaver,it builds\r\nbadger,it digs\r\n".encode("utf-16")
    build.write({"words/animals.csv": words}, tmp_path)
    teacher = Player(world.add(drive=tmp_path))
    teacher.start("hangman", {"List": "animals"})
    teacher.press("a")  # past what is said of the list
    with contextlib.chdir(tmp_path):
        code = codes.write(teacher.table)

    visitor = Visitor(page, host.address)
    with page.expect_file_chooser() as chooser:
        visitor.open("Words and tracks").get_by_text("Choose files").click()
    chooser.value.set_files(tmp_path / "words/animals.csv")
    button(page, "Add to my badge").click()
    visitor.close()
    visitor.open("Make a link").get_by_label("Match code").fill(code)
    button(page, "Link to the match").click()
    with browser.watched(chromium) as other:
        pupil = Visitor(other, made_link(page))
        button(other, "Add to my badge").click()
        button(other, "Play the match").click()
        Twins(teacher.badge, pupil).agree()
