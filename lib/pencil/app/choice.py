"""A scene that is just a menu of things to do."""

from __future__ import annotations

from pencil.ui.keys import START, A, B
from pencil.ui.menu import Menu
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App


class Choice(Scene):
    """Each row is a name and what to call. The scene stays open unless that closes it."""

    def __init__(self, app: App, title: str, rows: list[tuple[str, Callable[[], None]]]) -> None:
        super().__init__(app)
        self.title = title
        self.rows = rows
        self.menu = Menu(self.screen, [name for name, _ in rows])

    def draw(self) -> None:
        self.screen.heading(self.title)
        self.screen.buttons("Choose", "Back")
        self.menu.draw()

    def press(self, button: int) -> None:
        if button == A:
            self.rows[self.menu.row][1]()
        elif button in (B, START):
            self.app.pop()
        else:
            self.menu.press(button)
