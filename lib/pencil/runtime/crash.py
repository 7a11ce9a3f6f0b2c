"""What is shown when the firmware fails."""

from __future__ import annotations

import traceback

from pencil.core import catalog
from pencil.ui.keys import A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import GREY, RED, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


class Crash(Scene):
    def __init__(self, app: App, error: BaseException) -> None:
        super().__init__(app)
        report = "".join(traceback.format_exception(error))
        print(report)
        app.store.crashed(report)
        self._cause = type(error).__name__
        self._game = catalog.last if catalog.last in dict(catalog.dropped_in) else ""
        # The last place in that game's own code, as in `rules.py, line 12`.
        places = [line for line in report.split("\n") if f"/{self._game}/" in line]
        place = places[-1].split("/")[-1].replace('"', "").split(", in ")[0] if places else ""
        self._fault = f"{place}\n{self._cause}: {str(error)[:150]}".strip(": \n")

    def _blame_the_game(self) -> None:
        screen = self.screen
        screen.heading(f"{catalog.title(self._game)} is broken", "", RED)
        y = screen.prose(8, TOP + 6, 144, "Your matches are kept. Tell whoever made this game:")
        for i, line in enumerate(screen.wrap(self._fault, 144)[:6]):
            screen.text(8, y + 6 + 10 * i, line, GREY)

    def draw(self) -> None:
        screen = self.screen
        screen.buttons("Menu")
        if self._game:
            self._blame_the_game()
            return
        screen.heading("Oops, the pencil broke", "", RED)
        text = "That was not your fault. Your match is kept, and so is a note of what went wrong."
        if self.app.store.trouble:
            text = "That was not your fault. The serial console shows what went wrong."
        y = screen.prose(8, TOP + 14, 144, text)
        screen.text(8, y + 10, screen.font.fit(self._cause, 144), GREY)

    def press(self, button: int) -> None:
        if button in (A, B):
            if self._cause == "MemoryError" and not self.app.store.trouble:
                self.app.hardware.restart()
            self.app.home()


def begin(app: App, error: BaseException) -> None:
    if app.cable:
        app.cable.close()
    app.push(Crash(app, error))
