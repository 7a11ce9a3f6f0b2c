"""Pages in a real Chromium. Without one, the tests fail; they are never skipped."""

import contextlib
import runpy
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from pencilbadge.machine import World
from pencilbadge.playing.player import Player
from pencilbadge.release import build
from pencilbadge.web import simulator as simulators
from pencilbadge.web.server import serving

KEYS = {"a": "Space", "b": "Escape", "start": "Enter", "select": "/"}
KEYS |= {way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    installed = runpy.run_path(Path(__file__).parents[1] / "dev.py")["find_browser"]()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@contextlib.contextmanager
def watched(chromium, **device):
    """A page that must raise no error, and ask for nothing from elsewhere."""
    faults, own = [], ("http://127.0.0.1:", "blob:http://127.0.0.1:")
    with chromium.new_context(has_touch=True, **device) as context:
        context.on("weberror", lambda raised: faults.append(raised.error))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r))
        yield context.new_page()
    assert not faults


@pytest.fixture
def page(chromium):
    with watched(chromium, viewport={"width": 1600, "height": 900}) as page:
        yield page


class Typist(Player):
    """A player whose presses are keys typed at the page."""

    def __init__(self, sitting, index):
        self.sitting, self.index = sitting, index
        self.place = sitting.page.locator(".place").nth(index)
        with sitting.simulator._lock:
            super().__init__(sitting.world.badges[index])

    @contextlib.contextmanager
    def pressing(self):
        """Whatever is done inside must press a button and let it go."""
        with self.sitting.page.expect_response(lambda r: "release" in (r.request.post_data or "")):
            yield
        with self.sitting.simulator._lock:
            assert self.badge.settle(), self.badge.console
            self.check()

    def press(self, keys):
        keyboard = self.sitting.page.keyboard
        if len(self.sitting.world.badges) > 1:
            self.place.dispatch_event("pointerdown")  # its number might be typed into a name
        for key in keys.split():
            with self.pressing():
                keyboard.press(KEYS[key])

    def shows(self, screen):
        expect(self.place).to_have_attribute("data-screen", screen)

    def use(self, tool):
        with self.sitting.page.expect_response("**/do"):
            self.place.get_by_role("button", name=tool).click()
        self.sitting.wait(100)


class Sitting:
    """A simulator with its page open."""

    def __init__(self, world, simulator, page):
        self.world, self.simulator, self.page = world, simulator, page
        self.players = [Typist(self, index) for index in range(len(world.badges))]
        self.players[-1].shows("home")

    def wait(self, ms, until=None):
        with self.simulator._lock:
            return self.world.advance(ms, until)


@pytest.fixture
def sit(page, tmp_path, monkeypatch):
    """The wall clock is cut off from the badges, so that a slow computer changes nothing."""
    monkeypatch.setattr(simulators, "_LONGEST_STEP_MS", 0)
    firmware = tmp_path / "firmware"
    build.write({name: path.read_bytes() for name, path in build.sources().items()}, firmware)
    with contextlib.ExitStack() as stack:

        def open_page(badges=1, board="pybadge"):
            world = stack.enter_context(World(1, firmware))
            for _ in range(badges):
                world.add(board)
            simulator = stack.enter_context(contextlib.closing(simulators.Simulator(world)))
            page.goto(stack.enter_context(serving(simulator, 0)))
            thread = threading.Thread(target=simulator.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(simulator.stop)
            return Sitting(world, simulator, page)

        yield open_page
