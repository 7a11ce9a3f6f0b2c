"""The page's badge linked to a second one, and to a bot at the far end of a serial port."""

import os
import time

import pytest
from playwright.sync_api import expect

import browser
import hosting
from hosting import Visitor
from pencilbadge.link.bot import LinkBot, Offer

chromium, page, host = browser.chromium, browser.page, hosting.host


def take_turn(visitor):
    """The hint, which is the first row of the pause menu; or at the end, the result."""
    visitor.press("start a a" if "Menu" in visitor.text[-1] else "a")


def to_move(visitor):
    visitor.rest()
    return visitor.place.get_attribute("data-screen") == "play" and "(A)" in visitor.text[-1]


@pytest.mark.slow
def test_two_badges_on_the_page(page, host):
    first = Visitor(page, host.address)
    first.open("Two badges").get_by_role("button", name="Second badge").click()
    both = first, second = first, Visitor(page, index=1)
    second.shows("home")
    for each in both:
        each.choose("Link")
    first.sees("Linked!")
    first.press("a")
    first.choose("Line Drawing")
    first.press("start")
    second.sees("offers Line Drawing")
    second.press("a")

    def play_on():
        for each in filter(to_move, both):
            take_turn(each)
        return all(each.text[0] == "Result" for each in both)

    first.until(play_on)
    assert sum("You win!" in each.text for each in both) == 1

    page.set_viewport_size({"width": 390, "height": 664})
    expect(page.locator(".place:visible")).to_have_count(1)
    hidden = first if second.place.is_visible() else second
    page.locator("#swap").click()
    expect(hidden.place).to_be_visible()


def test_a_match_over_a_serial_port_that_is_pulled_and_put_back(page, host):
    page.add_init_script(hosting.SERIAL_PORT)
    visitor = Visitor(page, host.address)
    bot, waiting = LinkBot([("easy", "")], os.urandom, Offer("linedrawing")), b""

    def carry(done):
        def step():
            nonlocal waiting
            heard = bytes(page.evaluate("bytes => swap(bytes)", list(waiting)))
            waiting = bot.step(int(time.monotonic() * 1000), heard)
            if bot.session:
                bot.session.saving = False
            return done()

        visitor.until(step)

    def connect():
        visitor.open("Two badges").get_by_role("button", name="Connect a real badge").click()
        expect(page.locator("#serial-said")).to_contain_text("choose Link on the real badge")
        visitor.close()

    visitor.choose("Link")
    connect()
    assert page.evaluate("[wire.settings.baudRate, wire.signals.dataTerminalReady]") == [115200, 1]
    # The badge's other port is its console, to which nothing may be written.
    page.evaluate("bytes => swap(bytes)", list(b"code.py output:\r\n"))
    page.wait_for_timeout(400)
    assert page.evaluate("wire.written") == []

    carry(lambda: "offers Line Drawing" in " ".join(visitor.text))
    visitor.press("a")
    carry(lambda: to_move(visitor))
    page.evaluate("wire.feed.error(new DOMException('', 'NetworkError'))")
    visitor.shows("lost")
    expect(page.locator("#serial-said")).to_contain_text("The cable came out")
    connect()
    carry(lambda: to_move(visitor))
    while not bot.session.ended:
        take_turn(visitor)
        carry(lambda: bot.session.ended or to_move(visitor))
    assert bot.session.table.match.over and bot.session.verdict == ""
    visitor.open("Two badges").get_by_role("button", name="Disconnect").click()
    expect(page.locator("#serial-said")).to_have_text("Disconnected.")
    assert page.evaluate("wire.closed") == 2
