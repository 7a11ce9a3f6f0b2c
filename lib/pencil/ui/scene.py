"""A scene is one screenful, and what the buttons do there. A note is the simplest."""

from __future__ import annotations

from pencil.ui.keys import A, B
from pencil.ui.theme import AT_CENTRE, PENCIL, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

_MOST_LINES = 9  # of a note, to a page


def capital(text: str) -> str:
    """The badge's `str` has no `capitalize`."""
    return text[:1].upper() + text[1:]


def sentence(reason: str) -> str:
    return capital(reason.rstrip(".")) + "."


def battery(charge: int) -> str:
    """For the corner of a heading."""
    return "" if charge < 0 else f"Battery {charge}%" if charge else "Battery low"


class Scene:
    """`App.push` puts one on the screen, over any that is there."""

    busy = False  # whether something is under way that needs no button
    resting = False  # busy, but only with waiting for the clock, so the loop may sleep
    crowded = False  # it holds code that is unloaded before the link checks a match
    ready = True  # until it is, it only ticks: the glass stays as it is, and buttons wait

    def __init__(self, app: App) -> None:
        self.app = app
        self.screen = app.screen

    def draw(self) -> None:
        """Draw it all, heading and button bar too, on a cleared screen.

        Called on opening, whenever a scene that covered this one closes, and after `App.redraw`.
        """

    def press(self, button: int) -> None:
        """Act on a button, and redraw only what changed."""

    def tick(self) -> None:
        """Called on every pass of the loop while this scene is on top."""

    def keep(self) -> None:
        """The activity is ending: give the store whatever is not to be lost."""

    def close(self) -> None:
        self.app.close(self)

    def give_way(self, scene: Scene) -> None:
        self.app.push(scene)
        self.close()


class Note(Scene):
    """Something to read, or a question to answer. `App.ask` opens it."""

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
            self.close()
            if button == A and self._then:
                self._then()
