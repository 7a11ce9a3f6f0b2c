"""Every track with its picture: choose one, or draw, change or throw away one's own."""

from __future__ import annotations

from games.racing.track import NAMES, RANDOM, library
from games.racing.track.library import DRAFT
from games.racing.track.loader import read_track
from games.racing.track.viewport import Overview
from pencil.core.game import Refused
from pencil.text import files
from pencil.ui.keys import SELECT, A, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene, capital, sentence
from pencil.ui.theme import AT_CENTRE, BIG, BOTTOM, CROSS, GREY, INK, RED, SMALL, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from games.racing.track.text_file import Notes
    from pencil.runtime.app import App

_PANEL, _MIDDLE = 104, 132


_POINT_AT = "track row"  # a setting: where the list is to open, after drawing


class _Tracks(RowMenu):
    """Holds only the option's values: a full folder's titles would not fit the heap too."""

    first = ""  # the title of the row for drawing

    def title(self, row: int) -> str:
        value = self.names[row]
        return capital(library.shown(value) if " " in value else value or self.first)


class TrackMenu(Scene):
    def __init__(
        self,
        app: App,
        chosen: dict[str, str],
        players: int,
        done: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(app)
        self.app = app
        self._players, self._done, self._chosen = players, done, chosen["track"]
        self._fault = ""  # why the track that is pointed at cannot be used
        self._notes: Notes = []  # or else what its owner should know
        try:
            names = library.values(app.store)
            self._trouble = files.too_many(names)
        except Refused as reason:
            names, self._trouble = [], sentence(str(reason))
        names.insert(0, "")  # in place: a second list might find no gap in the heap
        names.extend(NAMES + (RANDOM,))
        self.menu = menu = _Tracks(self.screen, names, width=_PANEL - 6)
        menu.first = "Finish your track" if app.store.get(DRAFT) else "Draw a new track"
        point_at = app.store.get(_POINT_AT)
        app.store.set(_POINT_AT, "")
        menu.row, menu.tail = names.index(point_at) if point_at in names else 0, 5

    def _list(self, point_at: str) -> None:
        """Open this menu again, which unloads the drawing code to make room for a full folder."""
        self.app.store.set(_POINT_AT, point_at)
        self.app.go(self.app.place)
        self.app.hold_on()

    def draw(self) -> None:
        self.menu.draw()
        self._pointed()

    def _pointed(self) -> None:
        value = self.menu.names[self.menu.row]
        self.screen.heading("Tracks")
        own = value.startswith(library.DRAWN)
        select = "Change" if own else "Rub out" if not value and self.app.store.get(DRAFT) else ""
        self.screen.buttons("Choose" if value else "Draw", "Back", select)
        self.busy = True  # the picture waits for `tick`, so that it never holds up the next button

    def tick(self) -> None:
        if self._trouble:
            self.app.ask("Tracks", self._trouble)
            self._trouble = ""
            return
        if not self.busy:
            return
        screen, value = self.screen, self.menu.names[self.menu.row]
        self.busy, self._fault = False, ""
        notes = self._notes = []
        screen.fill(_PANEL, TOP, 160 - _PANEL, BOTTOM - TOP)
        if value in ("", RANDOM):
            screen.text(_MIDDLE, 52, "?" if value else "+", GREY, AT_CENTRE, BIG)
            return
        try:
            _, track = read_track(library.fetch(self.app.store, value, notes), self._players)
        except Refused as reason:
            self._fault = str(reason)
            screen.text(_MIDDLE, 52, CROSS, RED, AT_CENTRE, BIG)
            screen.text(_MIDDLE, 72, "A tells why", RED, AT_CENTRE, SMALL)
            return
        Overview(screen, track, _MIDDLE, TOP + 3, 54, 86).draw(INK)
        screen.text(_MIDDLE, 104, f"{track.rows} rows", GREY, AT_CENTRE, SMALL)
        if notes:
            screen.text(_MIDDLE, 110, f"see line {notes[0][0]}", RED, AT_CENTRE, SMALL)

    def press(self, button: int) -> None:
        value = self.menu.names[self.menu.row]
        if self.menu.press(button):
            self._pointed()
        elif button == B:
            self._leave(self._chosen if self._chosen in self.menu.names else NAMES[0])
        elif button == A and not value:
            self._edit("")
        elif button == A:
            self.tick()
            if self._fault:
                self.app.refuse(self._fault)
            elif self._notes:
                text = "\n".join([f"Line {line}: {reason}." for line, reason in self._notes])
                library.accept(self.app.store, value)
                self.app.ask("About this track", text, "Choose", lambda: self._leave(value))
            else:
                self._leave(value)
        elif button == SELECT and value.startswith(library.DRAWN):
            self._offer_changes(value[len(library.DRAWN) :])
        elif button == SELECT and not value:
            self._without_draft(lambda: self._list(""))

    def _without_draft(self, then: Callable[[], None]) -> None:
        def drop() -> None:
            self.app.store.set(DRAFT, "")
            then()

        if self.app.store.get(DRAFT):
            self.app.ask("Rub it out?", "Your unfinished track will be gone.", "Rub out", drop)
        else:
            then()

    def _leave(self, value: str) -> None:
        self._done({"track": value})

    def _edit(self, name: str) -> None:
        self.menu.names = self.menu.values = []  # to make room; `_list` lists them again
        from games.racing.editor.drawing import RoadEditor

        self.app.push(RoadEditor(self.app, name, self._players, self._list))

    def _offer_changes(self, name: str) -> None:
        app = self.app

        def edit() -> None:
            changes.close()
            self._without_draft(lambda: self._edit(name))

        def drop() -> None:
            app.store.drop_blob(library.BLOB, name)
            self._list("")
            changes.close()

        def ask() -> None:
            app.ask("Throw it away?", "The track will be gone for good.", "Throw away", drop)

        title = self.menu.title(self.menu.row)
        changes = Choice(app, title, [("Redraw it", edit), ("Throw it away", ask)])
        app.push(changes)


Editor = TrackMenu
