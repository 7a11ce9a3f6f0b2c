"""The home menu: the games, each with its icon and a picture."""

from __future__ import annotations

from pencil.core import catalog
from pencil.ui.keys import START, A
from pencil.ui.menu import Menu
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREY, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.app.loop import App

_CONTINUE_ICON = (
    b"..........GG.......GGGG.....GGGGGG...GGGGGGGG.GGGGGG...GGGG.....GG..............."
)
_X, _Y = 90, 17  # of the picture, which is 64 by 56
_LINGER = 120  # ms on a row before its picture is drawn, so that scrolling past stays quick


class Home(Scene):
    resting = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = catalog.names()
        self._unfinished = [name for name in app.store.unfinished() if name in games]
        self._games = self._unfinished[:1] + games + [""]  # by row; the last is the link
        self._first = len(self._unfinished[:1])
        names = ["Continue"] * self._first + [catalog.title(name) for name in games] + ["Link"]
        self._menu = Menu(self.screen, names, 2, 15 if self._first else 20, 84, 14)
        self._menu.decorate = self._draw_icon
        if not self._first and app.store.get("last") in games:
            self._menu.row = games.index(app.store.get("last"))
        self._icons = [_CONTINUE_ICON] * self._first
        self._icons += [self._cover(row).ICON for row in range(self._first, len(names))]
        self._due = 0

    def _cover(self, row: int) -> Any:
        """Unloaded at once, since all the covers together would crowd the heap."""
        name = self._games[row]
        cover = catalog.part(name, "cover") if name else catalog.load("pencil.app.link_cover")
        self.app.unload([cover.__name__])
        return cover

    def _draw_icon(self, row: int, y: int) -> None:
        self.screen.sprite(4, y + 1, 9, self._icons[row])

    def draw(self) -> None:
        self.screen.heading("Pencilbadge")
        self.screen.buttons("Play", start="More", pad="Choose")
        self._draw_picture()
        self._menu.draw()

    def _draw_picture(self) -> None:
        screen, row = self.screen, self._menu.row
        self.busy = False
        screen.fill(_X - 3, _Y + 58, 160 - _X + 3, 41)
        screen.box(_X - 1, _Y - 1, 66, 58, SILVER, WHITE)
        cover = self._cover(row)
        cover.preview(screen, _X, _Y)
        text = cover.BLURB
        if row < self._first:
            text = "Go on with\n" + catalog.title(self._games[row])
        for i, line in enumerate(text.split("\n")):
            screen.text(_X + 32, _Y + 62 + 10 * i, line, GREY, AT_CENTRE)

    def tick(self) -> None:
        if self.busy and self.app.now >= self._due:
            self._draw_picture()

    def press(self, button: int) -> None:
        app, row = self.app, self._menu.row
        name = self._games[row]
        if self._menu.press(button):
            self.busy, self._due = True, app.now + _LINGER
        elif button == START:
            app.go("pencil.app.more.More")
        elif button == A:
            app.effects.cue("ok")
            if row < self._first:
                app.go("pencil.app.resume.Resume", name)
            elif not name:
                app.go("pencil.app.link.lobby.Lobby")
            elif app.store.get("taught " + name):
                app.go("pencil.app.setup.Setup", name)
            else:
                app.go("pencil.app.lesson.Lesson", name, True)
