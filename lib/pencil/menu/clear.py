"""Clearing a badge for the next class: what will go, the question, and the work."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.runtime import routes
from pencil.runtime.power import SETTINGS
from pencil.store import players
from pencil.store.clearing import clear
from pencil.store.keys import CLEARING
from pencil.ui.keys import SELECT, B
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREEN, INK, PENCIL, RED, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def begin(app: App) -> None:
    app.push(Clearing(app) if app.store.get(CLEARING) else Question(app))


class Question(Scene):
    """SELECT says yes, so that no tapping of A can."""

    must_be_seen = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self._count = len(players.everyone(app.store))

    def draw(self) -> None:
        screen, count = self.screen, self._count
        screen.heading("Clear for a new class?")
        screen.box(4, 16, 152, 97, SILVER, WHITE)
        who = f"{count} player{'' if count == 1 else 's'}"
        y = screen.prose(9, 21, 142, f"The work of {who} will go for good:", RED)
        text = "names, spellings, scores, stars, puzzles, matches and the tournament."
        y = screen.prose(9, y + 2, 142, text, PENCIL)
        screen.prose(9, y + 4, 142, "Settings, word lists, tracks and the roster file stay.", GREEN)
        screen.buttons(b="No", select="Clear it all")

    def press(self, button: int) -> None:
        if button == SELECT:
            self.give_way(Clearing(self.app))
        elif button == B:
            self.app.open(routes.HOME, "", True)


class Clearing(Scene):
    busy = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self._work = clear(app.store, [key for key, _ in SETTINGS])

    def draw(self) -> None:
        self.screen.heading("Clearing")
        self.screen.text(80, 46, "Keep the badge switched on.", INK, AT_CENTRE)
        self.screen.box(29, 62, 102, 12, INK, WHITE)
        self.screen.buttons()

    def tick(self) -> None:
        try:
            for percent in self._work:
                self.screen.fill(30, 63, percent, 10, GREEN)
                return
            self.app.turn_back("Cleared", "the badge is ready for a new class")
        except Refused as reason:
            self.app.turn_back("Not cleared", str(reason))
