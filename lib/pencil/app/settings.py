"""Volume, lights, brightness and animation."""

from __future__ import annotations

from pencil import VERSION
from pencil.app.loop import SETTINGS
from pencil.ui.keys import DX, START, A, B
from pencil.ui.menu import Menu
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App

_LEVELS = (
    ("off", "quiet", "medium", "loud"),
    ("off", "dim", "medium", "bright"),
    ("dim", "low", "medium", "full"),
    ("off", "quick", "normal", "slow"),
)


class Settings(Scene):
    def __init__(self, app: App, with_self_test: bool) -> None:
        super().__init__(app)
        names = [key[0].upper() + key[1:] for key, _ in SETTINGS]
        self._menu = Menu(self.screen, names + ["Self-test"] * with_self_test)
        for i, levels in enumerate(_LEVELS):
            self._menu.values[i] = levels[app.setting(i)]

    def draw(self) -> None:
        self.screen.heading("Settings", VERSION)
        self._menu.draw()
        self._explain()

    def _explain(self) -> None:
        if self._menu.row < len(SETTINGS):
            self.screen.buttons("", "Back", pad="Change")
        else:
            self.screen.buttons("Run", "Back")

    def press(self, button: int) -> None:
        app, row = self.app, self._menu.row
        if button in (B, START):
            app.pop()
        elif row < len(SETTINGS) and (DX[button] or button == A):
            level = (app.setting(row) + (DX[button] or 1)) % 4
            app.store.set(SETTINGS[row][0], str(level))
            app.apply_settings()
            app.effects.cue("good")
            self._menu.set_value(_LEVELS[row][level])
        elif button == A:
            app.push("pencil.app.selftest.SelfTest")
        else:
            self._menu.press(button)
            self._explain()
