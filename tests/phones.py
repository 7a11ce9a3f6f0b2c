"""Phones that invite one another: separate browser profiles, on plain http as on a home network."""

import contextlib
import runpy
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import relays
from hosting import Visitor
from pencil.core import catalog

HOME = "home.test"  # leads to loopback, but a browser does not trust it as it does 127.0.0.1
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
_TO_ACT = """() => {
    const { ariaBusy, ariaLabel } = document.querySelector(".screen");
    const { screen } = document.querySelector(".place").dataset;
    return ariaBusy === "false" && /play|hide|note/.test(screen) && ariaLabel.includes("(A)");
}"""


@contextlib.contextmanager
def launched():
    installed = runpy.run_path(Path(__file__).parents[1] / "dev.py")["find_browser"]()
    flags = [f"--host-resolver-rules=MAP {HOME} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=flags)


def at_home(address):
    return address.replace("127.0.0.1", HOME)


class Phone(Visitor):
    def __init__(self, chromium, address, script="", **device):
        self.context = chromium.new_context(**PHONE | device)
        self.faults, self.asked = [], []
        self.context.on("weberror", lambda raised: self.faults.append(raised.error))
        self.context.on("request", lambda request: self.asked.append(request.url))
        self.open_a_tab(address, script)

    def open_a_tab(self, address, script=""):
        page = self.context.new_page()
        page.add_init_script(script)
        super().__init__(page, address)

    def put_away(self):
        self.context.close()
        assert not self.faults, [fault.stack for fault in self.faults]

    def says(self, words):
        expect(self.page.locator("#room-bar")).to_contain_text(words)

    def invite(self):
        self.page.locator("#invite:visible, #room-bar:visible").first.click()
        expect(self.page.locator("#qr")).to_be_visible()
        link = self.page.get_by_label("The link", exact=True).input_value()
        self.page.locator("#room-play").click()
        return link

    def offer(self, game):
        self.sees("Linked!")
        self.choose("Choose a game")
        self.choose(catalog.title(game))
        self.press("start")

    def join(self):
        self.sees("offers")
        self.press("a")

    @property
    def scene(self):
        return self.place.get_attribute("data-screen")

    @property
    def to_act(self):
        return self.page.evaluate(_TO_ACT)

    @property
    def finished(self):
        """The result comes only after the audit."""
        return self.scene == "result"

    def act(self):
        """Take the hint if it is this phone's turn. Returns whether it was."""
        if not self.to_act:
            return False
        if "Menu" in self.text[-1]:
            self.press("start a")
        for _ in range(6):
            if self.to_act:
                self.press("a")
        return True


def play(phones, done, also=lambda: None):
    """Each takes the hint whenever it is their turn."""

    def turn():
        also()
        if done():
            return True
        return sum(phone.act() for phone in phones)

    def state():
        return [(p.page.locator("#room-bar").text_content(), p.scene, p.text) for p in phones]

    while not done():
        relays.until(turn, lambda: phones[0].page.wait_for_timeout(100), state)
