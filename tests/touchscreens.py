"""A phone's page in Chromium or in Firefox, worked by touch events that the browser itself makes.

Playwright drives only its own build of Firefox, so an installed one is spoken to in WebDriver BiDi.
"""

import contextlib
import itertools
import json
import re
import shutil
import subprocess
import time

from websockets.sync.client import connect

import browser

WIDTH, HEIGHT = 320, 480
_PATIENCE = 60  # seconds


class Phone:
    """A subclass has `go(address)`, `evaluate(expression)`, `touch(points)` and `key(name)`."""

    def until(self, expression):
        deadline = time.monotonic() + _PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"never {expression}, at {self.text}"
            time.sleep(0.02)
        return value

    def rest(self):
        self.until("document.querySelector('.screen')?.ariaBusy === 'false'")

    @property
    def text(self):
        return self.evaluate("document.querySelector('.screen')?.ariaLabel ?? ''").split("\n")

    def box(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")

    def drag(self, *points):
        """Through points of the badge's picture."""
        box = self.box(".screen")
        scale = box["width"] / 160
        self.touch(
            [(box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale) for x, y in points]
        )
        self.rest()

    def tap_element(self, selector):
        box = self.box(selector)
        self.touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])
        self.rest()


class _Chromium(Phone):
    def __init__(self, page):
        self.go, self.key, self._page = page.goto, page.keyboard.press, page
        self._devtools = page.context.new_cdp_session(page)

    def evaluate(self, expression):
        return json.loads(self._page.evaluate(f"() => JSON.stringify({expression})") or "null")

    def touch(self, points):
        kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1) + ["touchEnd"]
        for kind, at in zip(kinds, [*([{"x": x, "y": y}] for x, y in points), []], strict=True):
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})


class _Firefox(Phone):
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(_PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, address):
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        code, target = f"JSON.stringify({expression})", {"context": self._tab}
        reply = self._call("script.evaluate", expression=code, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"].get("value", "null"))

    def _perform(self, **source):
        self._call("input.performActions", context=self._tab, actions=[source])

    def touch(self, points):
        first, *rest = [{"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        how = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self._perform(**how, actions=[first, down, *rest, up])

    def key(self, name):
        value = {"Enter": "\ue006", "Backspace": "\ue003"}.get(name, name)
        actions = [{"type": kind, "value": value} for kind in ("keyDown", "keyUp")]
        self._perform(type="key", id="keyboard", actions=actions)


@contextlib.contextmanager
def in_chromium(chromium):
    size = {"width": WIDTH, "height": HEIGHT}
    with browser.watched(chromium, viewport=size, is_mobile=True, device_scale_factor=2) as page:
        yield _Chromium(page)


@contextlib.contextmanager
def in_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "these tests need Firefox on the PATH"
    profile.mkdir()
    # It has a touch screen and no mouse, and looks up no host's name.
    settings = {
        "dom.w3c_touch_events.enabled": 1,
        "ui.primaryPointerCapabilities": 1,
        "ui.allPointerCapabilities": 1,
        "network.dns.disabled": True,
    }
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items()]
    (profile / "user.js").write_text("".join(lines))
    log = profile / "log.txt"
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
    with (
        log.open("w") as file,
        subprocess.Popen([*command, profile], stdout=file, stderr=file) as process,
    ):
        try:
            deadline = time.monotonic() + _PATIENCE
            while not (address := re.search(r"ws://\S+(?=\n)", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            with connect(address[0] + "/session", proxy=None) as socket:
                yield _Firefox(socket)
        finally:
            process.terminate()
