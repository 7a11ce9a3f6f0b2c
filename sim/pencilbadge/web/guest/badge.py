"""Runs boot.py, and then the firmware's loop a pass at a time, as a browser cannot wait."""

from __future__ import annotations

import json
import sys
from binascii import hexlify, unhexlify

from pencilbadge.portable.probe import Probe
from pencilbadge.web.guest import links
from pencilbadge.web.guest.devices import Restart, Thing, Wiring, connect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

GLASS = "/tmp/glass"  # where the page finds the pixels


class Badge:
    """To the probe it is the simulator's. Its arguments and results are text, mostly JSON."""

    running = True

    def __init__(self, board: str, nvm: str, cold: bool) -> None:
        self._wiring = Wiring(json.loads(board), bytearray(unhexlify(nvm)))
        self.display, self.modules = self._wiring.display, sys.modules
        self.on_import: list[Callable[[str, Any], object]] = []
        self._probe = Probe(self)
        self._told: dict[str, object] = {}
        self._refreshes = 0
        self._link = ""  # as JSON, until the badge is at home and can follow it
        self._followed = ""  # the same, from then until the badge has nothing to ask about it
        connect(self._wiring)
        if cold:
            with open("/boot.py") as file:
                exec(compile(file.read(), "boot.py", "exec"), {"__name__": "__main__"})
        from pencil.runtime.app import App  # it needs the modules that `connect` has made

        for hook in self.on_import:
            hook("pencil.ui.canvas", sys.modules["pencil.ui.canvas"])
        self._app = App()
        self.main = Thing(app=self._app)

    def change(self, button: str, down: bool) -> None:
        self._wiring.change(button, down)

    def receive(self, data: str) -> None:
        self._wiring.receive(unhexlify(data))

    def follow(self, link: str) -> None:
        """Go home, and from there to what a link asks for."""
        self._link, self._followed = link, ""
        self._app.wake()
        self._app.home()

    def keep(self) -> None:
        """Save the work in hand too, such as half a fleet: a tab is closed without warning."""
        for scene in self._app.scenes:
            scene.keep()

    def step(self) -> str:
        """One pass. Returns what has changed, and for how many ms the firmware would sleep."""
        wiring, app, news = self._wiring, self._app, {}
        wiring.slept = 0
        if self._link and not app.busy:
            self._followed, self._link = self._link, ""
            links.follow(app, json.loads(self._followed))
        try:
            app.run(once=True)
        except Restart as restart:
            news["restart"] = {"cold": restart.args[0], "nvm": hexlify(wiring.nvm).decode()}
        # The firmware's wait before saving spares the flash, and here there is none.
        if not (app.store.trouble or app.store.unsaid):
            app.store.flush()
        return json.dumps(self._news(news))

    def _news(self, news: dict[str, Any]) -> dict[str, Any]:
        wiring, probe = self._wiring, self._probe
        state: dict[str, object] = {
            "busy": bool(wiring.events or self._link or not probe.idle),
            "tone": wiring.heard,
            "lights": wiring.lights,
            "brightness": self.display.brightness,
        }
        if self._refreshes != self.display.refreshes:
            self._refreshes, news["drawn"] = self.display.refreshes, True
            with open(GLASS, "wb") as file:
                file.write(self.display.pixels)
            state.update(screen=probe.screen, text=probe.text, row=probe.chosen_row)
        for key, value in state.items():
            if self._told.get(key) != value:
                self._told[key] = news[key] = value
        if self._followed and probe.idle and probe.screen != "note":
            news["followed"], self._followed = self._followed, ""
        if wiring.sent:
            news["sent"], wiring.sent = hexlify(wiring.sent).decode(), b""
        if wiring.synced:
            news["synced"], wiring.synced = True, False
        news["nap"] = 0 if wiring.events else round(1000 * wiring.slept)
        return news
