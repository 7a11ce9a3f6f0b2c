"""What is done, and shown, when the firmware fails or runs out of memory."""

from __future__ import annotations

import json
import traceback

from pencil.core import catalog
from pencil.core.table import Table
from pencil.runtime import memory, routes
from pencil.ui.keys import A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import GREY, RED, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.runtime.routes import Place


class Crash(Scene):
    must_be_seen = True

    def __init__(self, app: App, error: BaseException | None) -> None:
        super().__init__(app)
        self.app = app
        self._out_of_memory = not error or memory.ran_out(error)
        report = "".join(traceback.format_exception(error)) if error else ""
        if report:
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
        if self._out_of_memory:
            screen.heading("Not enough memory", "", RED)
            text = (
                "The badge has too little memory for this, even after a restart. Nothing is lost."
            )
            screen.prose(8, TOP + 14, 144, text)
            return
        screen.heading("Oops, the pencil broke", "", RED)
        text = "That was not your fault. Your match is kept, and so is a note of what went wrong."
        if self.app.store.trouble:
            text = "That was not your fault. The serial console shows what went wrong."
        y = screen.prose(8, TOP + 14, 144, text)
        screen.text(8, y + 10, screen.font.fit(self._cause, 144), GREY)

    def press(self, button: int) -> None:
        if button in (A, B):
            self.close()


def _after_reload(app: App, place: Place) -> tuple[Place, int]:
    """Where to go on from `place`, and how far the work there has come. Tables do not last."""
    route, arguments = place
    table = arguments[0] if arguments else None
    if not isinstance(table, Table):
        return place, 0
    if table.ending:
        reviewing = route in (routes.REPORT, routes.STEPS)
        return routes.place(
            routes.PAST_MATCH if reviewing else routes.HISTORY, table.ending.serial
        ), 0
    if not table.ended:
        app.store.keep(table)  # a new one may not have been saved yet
        app.store.gather()
    if table.name not in app.store.unfinished():
        return routes.place(routes.HISTORY, 0), 0
    return routes.place(routes.RESUME, table.name), len(table.match.transcript)


def begin(app: App, error: BaseException | None, place: Place | None) -> None:
    """`error` was raised at `place`. Both are None if there was no memory even to come here.

    Running out of memory has one answer: keep everything, reload, and go on in the same place.
    Only if it happens just there again is the player told.
    """
    if error and place and memory.ran_out(error):
        attempt = _after_reload(app, place)
        if json.loads(json.dumps(attempt)) != app.reloaded_for:
            app.reload(*attempt)
    if app.cable:
        app.cable.close()
    app.push(Crash(app, error))
