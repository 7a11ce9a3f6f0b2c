"""Tries each part of the badge, and shows the findings on one screen, fit to be photographed."""

from __future__ import annotations

from games import TIMED_GAME
from pencil import VERSION
from pencil.badge import serial
from pencil.core.table import LEVELS, Table, run
from pencil.runtime import memory
from pencil.ui.keys import B
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BLUE,
    BOTTOM,
    CROSS,
    GREEN,
    PENCIL,
    RED,
    SIGN_DOWN,
    SIGN_LEFT,
    SIGN_RIGHT,
    SIGN_UP,
    SILVER,
    TICK,
    TOP,
    WHITE,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.runtime.app import App

_ROWS = ("Sound", "Lights", "Link loopback", "Battery", "Saving", "Free heap", "Bot move")
_KEYS = (
    "B", "A", "STA", "SEL", SIGN_RIGHT, SIGN_DOWN, SIGN_UP, SIGN_LEFT,
)  # fmt: skip


class SelfTest(Scene):
    busy = resting = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self._pressed = [False] * len(_KEYS)
        self._found: list[str] = []
        self._checks = self._check()

    def _check(self) -> Iterator[str]:
        app = self.app
        # At a level of their own, since the owner may have turned them off.
        app.hardware.speaker.set_level(2)
        app.hardware.pixels.set_level(2)
        for colour, tune in ((0xFF0000, "P9"), (0x00FF00, "T9"), (0x0000FF, "W9")):
            app.effects.play(colour, tune)
            yield ""
        app.apply_settings()
        hardware, pins = app.hardware, app.hardware.serial
        yield "none" if "volume" in hardware.lacks else "3 rising notes"
        yield "none" if "lights" in hardware.lacks else "red, green, blue"
        if pins and not app.cable:
            yield TICK if serial.loopback(pins) else CROSS + " join TX to RX"
        else:
            yield "in use" if pins else "no pins"
        yield f"{hardware.millivolts} mV" if hardware.cell else "no gauge"
        yield TICK if app.store.check() else CROSS + " not saving"
        yield f"{memory.free() // 1024} KB"
        table = Table(TIMED_GAME, [LEVELS[-1]] * 2, ["", ""], {}, 1)
        thought, began = table.think(1, LEVELS[-1]), app.hardware.now()
        run(thought)
        yield f"{app.hardware.now() - began} ms"

    def tick(self) -> None:
        if self.busy and not self.app.effects.playing:
            if finding := next(self._checks):
                self._found.append(finding)
                self._draw_finding(len(self._found) - 1)
            self.busy = len(self._found) < len(_ROWS)

    def draw(self) -> None:
        screen = self.screen
        name = screen.font.fit(self.app.hardware.name.split("_", 1)[-1], 84)  # without its maker
        screen.heading("Self-test", f"{name} {VERSION}")
        screen.buttons(b="twice: Back", pad="Try each")
        screen.box(0, TOP, WIDTH, BOTTOM - TOP, RED)
        for colour in range(1, 16):
            screen.fill(10 * colour - 5, 15, 10, 10, colour)
        for row, name in enumerate(_ROWS):
            screen.text(5, 46 + 10 * row, name)
        for row in range(len(self._found)):
            self._draw_finding(row)
        for button in range(len(_KEYS)):
            self._draw_key(button)

    def _draw_finding(self, row: int) -> None:
        finding = self._found[row]
        colour = GREEN if finding == TICK else RED if finding[0] == CROSS else BLUE
        self.screen.text(156, 46 + 10 * row, finding, colour, AT_RIGHT)

    def _draw_key(self, button: int) -> None:
        x, name, done = 4 + 19 * button, _KEYS[button], self._pressed[button]
        if button < 4 and (labels := self.app.hardware.labels):
            label = labels[(1, 0, 3, 2)[button]]
            name = "HOLD" if label == "\0" else label.strip() or name
        self.screen.box(x, 28, 18, 14, PENCIL if done else SILVER, PENCIL if done else WHITE)
        small = len(name) > 1
        self.screen.text(x + 9, 31 + small, name, WHITE if done else PENCIL, AT_CENTRE, 1 - small)

    def press(self, button: int) -> None:
        if button == B and self._pressed[B]:
            self.app.apply_settings()
            self.app.leave()
        self._pressed[button] = True
        self._draw_key(button)


def begin(app: App) -> None:
    app.push(SelfTest(app))
