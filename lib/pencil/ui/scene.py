"""A scene is one screenful, and what the buttons do there. Its host keeps a stack of them."""

from __future__ import annotations

from pencil.ui.keys import A, B
from pencil.ui.theme import AT_CENTRE, PENCIL, RED, SILVER, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.effects import Effects
    from pencil.ui.screen import Screen

_MOST_LINES = 9  # on one page of a note


def capital(text: str) -> str:
    """The badge's `str` has no `capitalize`."""
    return text[:1].upper() + text[1:]


def sentence(reason: str) -> str:
    return capital(reason.rstrip(".")) + "."


class Host:
    """All that a scene or a sheet may ask of the badge. The app is one."""

    def __init__(self, screen: Screen, effects: Effects, random: Callable[[int], int]) -> None:
        self.screen = screen
        self.effects = effects
        self.random = random  # gives a number of so many bytes
        self.now = 0  # in ms
        self.pace = 2  # the length of animations: 0 is off, 1 quick, 2 normal and 3 slow
        self.scenes: list[Scene] = []  # the last is on the screen
        self.stale = False  # whether that one has yet to be drawn

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.stale = True

    def redraw(self) -> None:
        """Have the scene drawn afresh, once the call that asks has returned."""
        self.stale = True

    def hold_on(self) -> None:
        """Show "One moment..." before something slow."""
        self.screen.heading("One moment...")
        self.screen.show()

    def ask(
        self, title: str, text: str, yes: str = "OK", then: Callable[[], None] | None = None
    ) -> None:
        """Show a note. With `then` it is a question, which B declines."""
        self.push(Note(self, title, text, yes, then))

    def refuse(self, reason: str) -> None:
        """Say why not: in the heading if that has room, and otherwise in a note."""
        reason = sentence(reason)
        self.effects.cue("no")
        if self.screen.font.measure(reason) <= WIDTH - 13:
            self.screen.heading(reason[:-1], "", RED)
        else:
            self.ask("Not allowed", reason)


class Scene:
    """`Host.push` puts one on the screen, over any that is there."""

    busy = False  # whether something is under way that needs no button
    resting = False  # whether it is busy only waiting for the clock, so the loop may sleep
    shows_battery = False  # whether it is to be redrawn when the charge changes
    # While this is false, the scene only ticks. It is not drawn, and buttons wait in the queue.
    ready = True
    # Presses made while a scene loads wait for it. If it may come as a surprise, as a note does,
    # they were meant for something else, and are forgotten.
    must_be_seen = False

    def __init__(self, host: Host) -> None:
        self.host = host
        self.screen = host.screen

    def draw(self) -> None:
        """Draw it all, heading and button bar too, on a cleared screen.

        Called on opening, whenever a scene that covered this one closes, and after `Host.redraw`.
        """

    def press(self, button: int) -> None:
        """Act on a button, and redraw only what changed."""

    def tick(self) -> None:
        """Called on every pass of the loop while this scene is on top."""

    def save_work(self) -> None:
        """The activity is ending: give the store whatever is not to be lost."""

    def close(self) -> None:
        self.host.scenes.remove(self)
        self.host.redraw()

    def give_way(self, scene: Scene) -> None:
        self.host.push(scene)
        self.close()


class Note(Scene):
    """Something to read, or a question to answer. `Host.ask` opens it."""

    must_be_seen = True

    def __init__(
        self, host: Host, title: str, text: str, yes: str, then: Callable[[], None] | None
    ) -> None:
        super().__init__(host)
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
            self.host.redraw()
        elif button in (A, B):
            self.close()
            if button == A and self._then:
                self._then()
