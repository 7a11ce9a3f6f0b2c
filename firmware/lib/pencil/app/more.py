"""What START opens from the home menu."""

from __future__ import annotations

from pencil.app import seating
from pencil.app.choice import Choice
from pencil.core import codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App


class More(Choice):
    def __init__(self, app: App) -> None:
        rows = [
            ("Type a match code", self._ask_code),
            ("Past matches", lambda: app.push("pencil.app.history.History")),
            ("Scores", lambda: app.push("pencil.app.scores.Scores")),
            ("Settings", lambda: app.push("pencil.app.settings.Settings", True)),
        ]
        super().__init__(app, "More", rows)

    def _ask_code(self) -> None:
        self.app.push(
            "pencil.app.entry.Entry",
            "Match code",
            codes.LONGEST,
            self._take_code,
            "",
            codes.LETTERS,
        )

    def _take_code(self, text: str) -> None:
        app = self.app
        name, kinds, chosen, seed = codes.read(text)
        table = seating.deal(app, name, kinds, seating.seat_names(app.store, kinds), chosen, seed)

        def start() -> None:
            app.swap("pencil.app.play.Play", table)

        app.keep_loaded()
        if name in app.store.unfinished():
            app.ask(
                "New match?",
                "Your unfinished match of this game will be thrown away.",
                "Start",
                start,
            )
        else:
            start()
