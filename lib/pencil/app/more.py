"""What START opens from the home menu."""

from __future__ import annotations

from pencil.app.choice import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.app.loop import App


class More(Choice):
    def __init__(self, app: App) -> None:
        rows = [
            ("Type a match code", lambda: app.go("pencil.app.code_entry.CodeEntry")),
            ("Past matches", lambda: app.go("pencil.app.history.History")),
            ("Scores", lambda: app.push("pencil.app.scores.Scores")),
            ("Settings", lambda: app.push("pencil.app.settings.Settings", True)),
        ]
        super().__init__(app, "More", rows)
