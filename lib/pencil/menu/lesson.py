"""A game's rules in a few illustrated pages."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import LEFT, RIGHT, START, A, B
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.runtime.app import App
    from pencil.runtime.routes import Place


class Lesson(Scene):
    """The game's `lesson.PAGES` are (title, text, picture); `picture(screen)` fills y 14 to 73.

    `then` leads on from it, and is told whether it was finished or backed out of. What is not a
    game brings its own `pages`.
    """

    def __init__(
        self, app: App, name: str, then: Callable[[bool], None] | None = None, pages: Any = None
    ) -> None:
        super().__init__(app)
        self.app = app
        self._name, self._then = name, then or (lambda done: self.close())
        if not pages and (own := catalog.optional(name, "lesson")):
            pages = own.PAGES
        if not pages:
            from pencil.menu import about

            pages = about.pages(self.screen, name)
        self._pages = pages
        self._page = 0

    def draw(self) -> None:
        screen, last = self.screen, self._page == len(self._pages) - 1
        title, text, picture = self._pages[self._page]
        screen.heading(title, f"{self._page + 1}/{len(self._pages)}")
        picture(screen)
        screen.prose(4, 77, 153, text)
        screen.buttons("Done" if last else "Next", "Back", start="" if last else "Skip")

    def press(self, button: int) -> None:
        app, page = self.app, self._page + (button in (A, RIGHT)) - (button in (B, LEFT))
        if button == START or (button == A and page == len(self._pages)):
            app.store.set("taught " + self._name, "1")
            self._then(True)
        elif page < 0 and button == B:
            self._then(False)
        elif page != self._page and 0 <= page < len(self._pages):
            self._page = page
            app.redraw()


def begin(app: App, game: str, back: Place, onward: Place) -> None:
    """A lesson loads its game's pictures, so it is not opened on top of the set-up."""
    app.push(Lesson(app, game, lambda finished: app.go(onward if finished else back)))
