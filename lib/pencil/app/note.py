"""A note to read, or a question to answer. `App.ask` opens it."""

from __future__ import annotations

from pencil.ui.keys import A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, PENCIL, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App

_MOST_LINES = 9


class Note(Scene):
    def __init__(
        self, app: App, title: str, text: str, yes: str, then: Callable[[], None] | None
    ) -> None:
        super().__init__(app)
        self._title, self._yes, self._then = title, yes, then
        self._lines = self.screen.wrap(text, 140)

    def draw(self) -> None:
        screen, lines = self.screen, self._lines[:_MOST_LINES]
        screen.heading(self._title)
        y = 65 - 5 * len(lines)
        screen.box(4, y - 6, 152, 10 * len(lines) + 10, SILVER, WHITE)
        for i, line in enumerate(lines):
            screen.text(80, y + 10 * i, line, PENCIL, AT_CENTRE)
        more = len(self._lines) > _MOST_LINES
        screen.buttons("More" if more else self._yes, "Back" if self._then or more else "")

    def press(self, button: int) -> None:
        if button == A and len(self._lines) > _MOST_LINES:
            del self._lines[:_MOST_LINES]
            self.app.redraw()
        elif button in (A, B):
            self.app.pop()
            if button == A and self._then:
                self._then()
