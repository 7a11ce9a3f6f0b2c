"""The static site, under a sub-path of a plain file server, and somebody who visits it."""

import base64
import contextlib
import functools
import io
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser import KEYS
from pencil.core import codes
from pencil.core.table import PERSON, Table
from pencilbadge.bench.session import ExpectedScreen
from pencilbadge.playing.player import Player
from pencilbadge.web import publishing

_PATIENCE = 60  # seconds; a whole match may be waited for, on a busy machine
site_files = functools.cache(publishing.site_files)

# Stands in for Web Serial. `swap` gives the page bytes, and returns those that it has written.
SERIAL_PORT = """
    window.wire = { written: [], closed: 0 };
    const port = {
        async open(settings) {
            wire.settings = settings;
            this.readable = new ReadableStream({ start: (feed) => (wire.feed = feed) });
            this.writable = new WritableStream({ write: (bytes) => wire.written.push(...bytes) });
        },
        setSignals: async (signals) => (wire.signals = signals),
        close: async () => wire.closed++,
    };
    navigator.serial.requestPort = async () => port;
    window.swap = (bytes) => {
        if (bytes.length) wire.feed.enqueue(Uint8Array.from(bytes));
        return wire.written.splice(0);
    };
"""


def code_of(game, seed=7):
    return codes.write(Table.deal(game, [PERSON, "easy"], ["", ""], {}, seed))


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass


class Host:
    def __init__(self, root):
        self.folder = root / "class 4/games"
        publishing.write(site_files(), self.folder)
        self._server = ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(_Quiet, directory=root)
        )
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.address = f"http://127.0.0.1:{self._server.server_address[1]}/class%204/games/"
        self.release = next(self.folder.glob("release-*")).name

    def close(self):
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture
def host(tmp_path):
    with contextlib.closing(Host(tmp_path / "www")) as host:
        yield host


class Visitor:
    """Works one of the page's badges, by keys or by touch."""

    def __init__(self, page, address=None, index=0, touch=False):
        self.page, self.index, self.touch = page, index, touch
        self.place = page.locator(".place").nth(index)
        self.screen = self.place.locator(".screen")
        if address:
            page.goto(address)
            self.rest()

    def rest(self):
        calm = "n => document.querySelectorAll('.screen')[n]?.ariaBusy === 'false'"
        self.page.wait_for_function(calm, arg=self.index)

    def shows(self, screen):
        expect(self.place).to_have_attribute("data-screen", screen)

    def sees(self, words):
        self.until(lambda: words in " ".join(self.text))

    def until(self, done):
        deadline = time.monotonic() + _PATIENCE
        while not done():
            assert time.monotonic() < deadline, f"the page stays at {self.text}"
            self.page.wait_for_timeout(10)

    @property
    def text(self):
        return (self.screen.get_attribute("aria-label") or "").split("\n")

    def frame(self):
        address = self.screen.evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    def press(self, keys):
        """Each press is over before the next: the firmware drops those that come while it acts."""
        if self.page.locator(".place").count() > 1:
            self.place.dispatch_event("pointerdown")  # its number might be typed into a name
        for key in keys.split():
            if self.touch:
                box = self.place.locator(f"[data-button={key}]").bounding_box()
                x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                self.page.touchscreen.tap(x, y)
            else:
                self.page.keyboard.press(KEYS[key])
            self.rest()

    def choose(self, row):
        for _ in range(20):
            if self.place.get_attribute("data-row").startswith(row):
                return self.press("a")
            self.press("down")
        raise AssertionError(f"no row {row!r} in {self.text}")

    def open(self, panel):
        if (menu := self.page.locator("#menu")).is_visible():
            menu.click()
        self.page.locator("nav").get_by_role("button", name=panel).click()
        return self.page.locator("dialog[open]")

    def close(self):
        self.page.locator("dialog[open] .close").click()


class Twins(Player):
    """Plays a simulated badge and the page's alike. Their screens must stay the same."""

    def __init__(self, badge, visitor):
        self.visitor = visitor
        super().__init__(badge)

    def alone(self):
        """The simulated badge, without the page's."""
        return Player(self.badge)

    def agree(self):
        shown = ExpectedScreen.on(self.badge)
        self.visitor.until(lambda: shown.matches(self.visitor.frame()))

    def press(self, keys):
        self.visitor.rest()
        for key in keys.split():
            super().press(key)
            self.visitor.press(key)
            self.agree()
