"""Volume, lights, brightness and animation."""

from __future__ import annotations

from pencil import VERSION
from pencil.runtime import routes
from pencil.runtime.power import SETTINGS, setting
from pencil.ui.keys import DX, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

# What each setting of SETTINGS calls its four levels.
_LEVELS = {
    "volume": ("off", "quiet", "medium", "loud"),
    "lights": ("off", "dim", "medium", "bright"),
    "brightness": ("dim", "low", "medium", "full"),
    "animation": ("off", "quick", "normal", "slow"),
}
# The rows below the settings, except in a match.
_TOOLS = (("Self-test", routes.SELF_TEST), ("Clear for a new class", routes.CLEAR))


class Settings(Scene):
    shows_battery = True

    def __init__(self, app: App, with_tools: bool = False) -> None:
        super().__init__(app)
        self.app = app
        # Each row's setting. There is none for a part that the board lacks.
        self._rows = [key for key, _ in SETTINGS if key not in app.hardware.lacks]
        names = [capital(key) for key in self._rows]
        self.menu = RowMenu(self.screen, names + [name for name, _ in _TOOLS] * with_tools)
        for row, key in enumerate(self._rows):
            self.menu.values[row] = _LEVELS[key][setting(app.store, key)]

    def draw(self) -> None:
        charge = self.app.hardware.charge
        battery = f"Battery {charge}%" if charge else "Battery low"
        self.screen.heading("Settings " + VERSION, battery * (charge >= 0))
        self.menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        if self.menu.row < len(self._rows):
            self.screen.buttons("", "Back", pad="Change")
        else:
            self.screen.buttons("Choose", "Back")

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.row
        if button in (B, START):
            self.close()
        elif row < len(self._rows) and (DX[button] or button == A):
            key = self._rows[row]
            level = (setting(app.store, key) + (DX[button] or 1)) % 4
            app.store.set(key, str(level))
            app.apply_settings()
            app.effects.cue("good")
            self.menu.set_value(_LEVELS[key][level])
        elif button == A:
            app.open(_TOOLS[row - len(self._rows)][1])
        else:
            self.menu.press(button)
            self._update_bars()
