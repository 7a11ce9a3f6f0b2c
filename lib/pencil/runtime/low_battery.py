"""What is said when the battery is nearly flat."""

from __future__ import annotations

from pencil.ui.keys import B
from pencil.ui.scene import Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


class LowBattery(Note):
    """It comes unasked, so it does not give way to A, which a player may be tapping."""

    def draw(self) -> None:
        super().draw()
        self.screen.buttons(b="OK")

    def press(self, button: int) -> None:
        if button == B:
            self.close()


def warn(app: App, saved: bool) -> None:
    text = "Your play is saved." if saved else "Your play could not be saved."
    app.wake()
    app.effects.cue("bad")
    app.push(LowBattery(app, "Battery low", text + "\nPlug in to charge soon.", "", None))
