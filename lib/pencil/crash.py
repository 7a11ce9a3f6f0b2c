"""What is shown when the firmware fails."""

from __future__ import annotations

import traceback

from pencil.ui.keys import A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import GREY, RED, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.main import App


class Crash(Scene):
    def __init__(self, app: App, error: Exception) -> None:
        super().__init__(app)
        report = "".join(traceback.format_exception(error))
        print(report)
        app.store.crashed(report)
        self._cause = type(error).__name__

    def draw(self) -> None:
        screen = self.screen
        screen.heading("Oops, the pencil broke", "", RED)
        text = "That was not your fault. Your match is kept, and so is a note of what went wrong."
        if self.app.store.trouble:
            text = "That was not your fault. The serial console shows what went wrong."
        y = screen.prose(8, TOP + 14, 144, text)
        screen.text(8, y + 10, screen.font.fit(self._cause, 144), GREY)
        screen.buttons("Menu")

    def press(self, button: int) -> None:
        if button in (A, B):
            if self._cause == "MemoryError" and not self.app.store.trouble:
                self.app.hardware.restart()
            self.app.home()
