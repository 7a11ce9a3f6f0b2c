"""A scene is one screenful, and what the buttons do there."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App


class Scene:
    """Opened by name with `App.push`, `swap` or `go`, which pass on any further arguments."""

    busy = False  # whether something is under way that needs no button
    resting = False  # busy, but only with waiting for the clock, so the loop may sleep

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
