"""Real touches and keys reach the firmware. What they then do is tested in test_touch.py."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

import browser
import hosting
import touchscreens
from hosting import Visitor
from pencil.club.puzzles.make import make
from pencil.club.puzzles.puzzle import squares
from pencil.core.table import run
from pencil.runtime import routes
from pencilbadge.portable.touch.sight import centre
from touching import Toucher

chromium, page, host, sit = browser.chromium, browser.page, hosting.host, browser.sit


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def phone(request, chromium, tmp_path):
    if request.param == "firefox":
        opened = touchscreens.in_firefox(tmp_path / "firefox")
    else:
        opened = touchscreens.in_chromium(chromium)
    with opened as phone:
        yield phone


def test_a_first_visit_on_a_phone(phone, host, world):
    """A simulated badge is taken the same way, to tell where things are on the screen."""
    guide = Toucher(world.add())

    def tap_on(words, bar=False):
        point = guide.where(words, bar)
        guide.tap(point)
        phone.drag(point)

    phone.go(host.address)
    phone.rest()
    phone.evaluate("addEventListener('touchend', (e) => window.real = e.isTrusted)")
    assert phone.box(".screen")["width"] == touchscreens.WIDTH and not phone.box(".pad")["width"]
    tap_on("Hangman")
    tap_on("Skip", bar=True)
    tap_on("Start")
    assert "13" in phone.text and phone.evaluate("window.real")
    # The word is left to chance, but a letter that was tried is written a second time either way.
    tap_on("Q")
    assert " ".join(phone.text).split().count("Q") > 1
    phone.key("z")
    phone.rest()
    assert " ".join(phone.text).split().count("Z") > 1

    phone.go(host.address + "?again")
    phone.rest()
    guide.sight.app.open(routes.HOME)
    guide.tell()
    phone.drag(guide.where("Battleships"))
    phone.tap_element("[data-word=play]")
    guide.start("battleships")
    at = guide.sheet.board.centre
    phone.tap_element("[data-word=b]")  # by hand
    phone.drag(at(0), at(9), at(26))
    assert "1 of 11" in phone.text
    phone.tap_element("[data-word=b]")
    phone.tap_element("[data-word=b]")  # mix
    phone.tap_element("[data-word=a]")
    phone.drag(at(19))
    assert phone.evaluate("document.querySelector('.tip').textContent") == "Tap again: Fire"
    assert "You C4" not in phone.text
    phone.drag(at(19))
    assert "You C4" in phone.text


def test_the_choices_are_remembered_and_the_legend_follows_the_board(page, host):
    visitor = Visitor(page, host.address)
    expect(page.locator("#keys")).to_contain_text("AXSpace button A")
    for name in ("Sound", "Buttons"):
        visitor.open(name)
    with page.expect_navigation():
        visitor.open("About").get_by_label("Play on a").select_option(label="µGame 22")
    visitor = Visitor(page, host.address)
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".pad")).to_be_hidden()
    expect(page.locator("#keys")).to_contain_text("XBEsc button XEnter hold ZZS/ button Z")
    page.keyboard.press("o")
    visitor.shows("lesson")
    page.keyboard.press("x")
    visitor.shows("home")


def test_a_word_is_typed_on_the_simulator_and_covered_from_the_guesser(sit, page):
    sitting = sit(badges=2)
    setter, guesser = sitting.players
    setter.start("hangman", {"Word by": "person", "Guesser": "person"})
    if setter.screen == "handover":
        setter.press("select")
    expect(page.locator("#keys")).to_contain_text("A–Z type")  # noqa: RUF001
    page.keyboard.type("a zebrs")
    page.keyboard.press("Backspace")
    with page.expect_response(lambda reply: "Á" in reply.request.post_data):
        page.locator("body").dispatch_event("keydown", {"key": "á"})
    assert sitting.wait(5000, lambda: setter.scene.sheet.speller.word == "A ZEBRA")
    cover = setter.place.locator(".cover")
    expect(cover).to_be_hidden()
    with page.expect_response(lambda reply: '"up"' in reply.request.post_data):
        guesser.place.locator(".screen").click(position={"x": 60, "y": 50})
    assert sitting.wait(5000, lambda: guesser.screen == "lesson")
    expect(cover).to_be_visible()
    cover.click()
    expect(cover).to_be_hidden()
    expect(guesser.place.locator(".cover")).to_be_hidden()  # it has no secret


def test_the_puzzle_of_the_day_has_a_streak_and_a_result_to_share(page, host, world):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor, guide = Visitor(page, host.address), Toucher(world.add())
    last = date(2032, 3, 1)
    for ago, before, after in ((3, 0, "1 day"), (1, 0, "1 day"), (0, 1, "2 days")):
        day = last - timedelta(ago)
        number = int(f"{day:%Y%m%d}")
        page.clock.set_fixed_time(f"{day}T12:00")
        dialog = visitor.open("Puzzle of the day")
        expect(dialog).to_contain_text(re.compile(f"Not solved yet.*Streak: {before} ", re.S))
        dialog.get_by_role("button", name="Play").click()
        visitor.sees(f"Easy puzzle {number} Find these")  # not only while it is being made
        guide.sight.app.open(routes.PUZZLES, "easy", number)
        guide.tell()
        puzzle, scale = run(make(0, number)), visitor.screen.bounding_box()["width"] / 160
        for square in squares(puzzle.ships & ~puzzle.shown):
            x, y = centre((*guide.scene.view.corner(square), 14, 14))
            visitor.screen.tap(position={"x": x * scale, "y": y * scale})
        expect(dialog).to_contain_text(f"Streak: {after}")
        dialog.get_by_role("button", name="Copy").click()
        visitor.close()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Pencilbadge puzzle of the day 20320301",
        "Solved with no hints!",
        "· · · ★ · ★ ★  Streak: 2 days",
        f"{host.address}#puzzle=easy-20320301",
    ]
    page.reload()
    visitor.rest()
    expect(visitor.open("Puzzle of the day")).to_contain_text("Streak: 2 days")
