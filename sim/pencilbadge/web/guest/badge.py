"""Runs boot.py, and then the firmware's loop a pass at a time, as a browser cannot wait."""

from __future__ import annotations

import json
import sys
from binascii import hexlify, unhexlify

import host

from pencil.runtime import routes
from pencilbadge.portable.probe import Probe
from pencilbadge.portable.touch.finger import Finger
from pencilbadge.web.guest import links
from pencilbadge.web.guest.devices import Hardware, Namespace, Restart, connect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

GLASS = "/tmp/glass"  # where the page finds the pixels


class Badge:
    """It has what `Probe` needs of a badge. Arguments and results are text, mostly JSON."""

    running = True

    def __init__(self, board: str, nvm: str, cold: bool) -> None:
        self._hardware = Hardware(json.loads(board), bytearray(unhexlify(nvm)))
        self.display, self.modules = self._hardware.display, sys.modules
        self.on_import: list[Callable[[str, Any], object]] = []
        self._probe = Probe(self)
        self._reported: dict[str, object] = {}
        self._refreshes = 0
        self._link = ""  # as JSON, until the badge is at home and can follow it
        self._followed = ""  # the same, from then until the badge has nothing to ask about it
        connect(self._hardware)
        if cold:
            with open("/boot.py") as file:
                exec(compile(file.read(), "boot.py", "exec"), {"__name__": "__main__"})
        from pencil.runtime.app import App  # it needs the modules that `connect` has made

        for hook in self.on_import:
            hook("pencil.ui.canvas", sys.modules["pencil.ui.canvas"])
        self._app = App()
        self.main = Namespace(app=self._app)
        self._finger = Finger(self._app, self._probe, lambda: int(host.today()))

    def change(self, button: str, down: bool) -> None:
        self._hardware.change(button, down)

    def touch(self, event: str) -> None:
        self._finger.tell(json.loads(event))

    def receive(self, data: str) -> None:
        self._hardware.receive(unhexlify(data))

    def follow(self, link: str) -> None:
        """Go home, and from there to what a link asks for."""
        self._link, self._followed = link, ""
        self._app.wake()
        self._app.open(routes.HOME)

    def _go_to_link(self, tag: bytes) -> None:
        """Continue the linked match that has this tag, or else open the lobby."""
        from pencil.store.matches import latest

        app = self._app
        app.open(routes.LOBBY)
        for game in app.store.unfinished() if tag else ():
            if any(state[1:4] == tag for state in latest(app.store, game)[1:2]):
                app.open(routes.RESUME, game)

    def keep(self) -> None:
        """Save the work in hand too, such as half a fleet: a tab is closed without warning."""
        for scene in self._app.scenes:
            scene.save_work()

    def step(self) -> str:
        """One pass. Returns what has changed, and for how many ms the firmware would sleep."""
        hardware, app, changes = self._hardware, self._app, {}
        hardware.slept = 0
        if self._link and not app.busy:
            self._followed, self._link = self._link, ""
            link = json.loads(self._followed)
            if "room" in link:
                self._go_to_link(unhexlify(link["room"]))
            else:
                links.follow(app, link)
        try:
            app.run(once=True)
        except Restart as restart:
            changes["restart"] = {"cold": restart.args[0], "nvm": hexlify(hardware.nvm).decode()}
        # The firmware delays saving to spare the flash. A browser has none, so save at once.
        if not (app.store.trouble or app.store.unsaid):
            app.store.flush()
        return json.dumps(self._changes(changes))

    def _changes(self, changes: dict[str, Any]) -> dict[str, Any]:
        hardware, probe, finger = self._hardware, self._probe, self._finger
        state: dict[str, object] = {
            "busy": bool(hardware.events or self._link or finger.busy or not probe.idle),
            "tone": hardware.heard,
            "lights": hardware.lights,
            "brightness": self.display.brightness,
        }
        if self._refreshes != self.display.refreshes and not finger.steering:
            self._refreshes, changes["drawn"] = self.display.refreshes, True
            with open(GLASS, "wb") as file:
                file.write(self.display.pixels)
            state.update(screen=probe.screen, text=probe.text, row=probe.chosen_row)
        if finger.has_news("drawn" in changes):
            state.update(finger.state())
        for key, value in state.items():
            if self._reported.get(key) != value:
                self._reported[key] = changes[key] = value
        if self._followed and probe.idle and probe.screen != "note":
            changes["followed"], self._followed = self._followed, ""
        if hardware.sent:
            changes["sent"], hardware.sent = hexlify(hardware.sent).decode(), b""
        if hardware.synced:
            changes["synced"], hardware.synced = True, False
        changes["nap"] = 0 if hardware.events or finger.steering else round(1000 * hardware.slept)
        return changes
