"""The home menu: the games, each with its icon and a picture. SELECT and START open the rest."""

from __future__ import annotations

from pencil.core import catalog
from pencil.menu.labels import Menu
from pencil.ui.keys import SELECT, START, A
from pencil.ui.rows import Choice
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREY, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.main import App

_CONTINUE_ICON = (
    b"..........GG.......GGGG.....GGGGGG...GGGGGGGG.GGGGGG...GGGG.....GG..............."
)
_X, _Y, _WIDTH, _HEIGHT = 90, 17, 64, 56  # of the picture
_ICON, _STRIP = 81, 8  # bytes; rows of the picture that are read at once


def _cover_file(game: str) -> str:
    """An icon, a picture and a blurb, one after another. A game may have a `cover.py` instead."""
    return f"/games/{game}/cover.bin" if game else "/lib/pencil/menu/link.bin"


def _icon(game: str) -> bytes:
    try:
        with open(_cover_file(game), "rb") as file:
            return file.read(_ICON)
    except OSError:
        return bytes(catalog.part(game, "cover").ICON)


class Home(Scene):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        games, unfinished = catalog.names(), app.store.unfinished()[:1]
        self._games = unfinished + games + [""]  # by row; the last is the link
        self._first = len(unfinished)
        names = ["Continue"] * self._first + [catalog.title(name) for name in games] + ["Link"]
        self.menu = Menu(self.screen, names, 2, 15 if self._first else 20, 84, 14)
        self.menu.decorate = self._draw_icon
        game = game or ("" if self._first else app.store.get("last"))
        if game in games:
            self.menu.row = self._first + games.index(game)
        self._icons = [_CONTINUE_ICON] * self._first + [_icon(name) for name in games + [""]]
        self._blurb = 0  # its width

    def _draw_icon(self, row: int, y: int) -> None:
        self.screen.sprite(4, y + 1, 9, self._icons[row])

    def draw(self) -> None:
        self.screen.heading("Pencilbadge")
        self.screen.buttons("Play", select="Club", start="More")
        self.screen.box(_X - 1, _Y - 1, _WIDTH + 2, _HEIGHT + 2, SILVER)
        self._draw_cover()
        self.menu.draw()

    def _draw_picture(self, game: str) -> str:
        """Returns the blurb."""
        try:
            with open(_cover_file(game), "rb") as file:
                file.seek(_ICON)
                strip = bytearray(_WIDTH * _STRIP)
                for y in range(_Y, _Y + _HEIGHT, _STRIP):
                    file.readinto(strip)
                    self.screen.sprite(_X, y, _WIDTH, strip)
                return file.read(100).decode()
        except OSError:
            cover = catalog.part(game, "cover")
            self.screen.fill(_X, _Y, _WIDTH, _HEIGHT, WHITE)
            cover.preview(self.screen, _X, _Y)
            return str(cover.BLURB)

    def _draw_cover(self) -> None:
        screen, row, middle = self.screen, self.menu.row, _X + _WIDTH // 2
        text = self._draw_picture(self._games[row])
        screen.send()
        if row < self._first:
            text = "Go on with\n" + catalog.title(self._games[row])
        lines = text.split("\n")
        screen.fill(middle - self._blurb // 2, _Y + 62, self._blurb, 29)
        self._blurb = max(map(screen.font.measure, lines))
        for i, line in enumerate(lines):
            screen.text(middle, _Y + 62 + 10 * i, line, GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.row
        game = self._games[row]
        if self.menu.press(button):
            self._draw_cover()
        elif button == START:
            app.push(More(app))
        elif button == SELECT:
            app.visit("pencil.menu.club")
        elif button == A:
            app.effects.cue("ok")
            if row < self._first:
                app.resume(game)
            elif not game:
                app.lobby()
            elif app.store.get("taught " + game):
                app.set_up(game)
            else:
                app.teach(game, False, lambda done: (app.set_up if done else app.home)(game))


class More(Choice):
    def __init__(self, app: App) -> None:
        rows = [
            ("Type a match code", self._code),
            ("Past matches", self._history),
            ("Scores", self._scores),
            ("Settings", self._settings),
        ]
        super().__init__(app, "More", rows, Menu)

    def _code(self) -> None:
        from pencil.menu.code_entry import CodeEntry

        self.app.push(CodeEntry(self.app))

    def _history(self) -> None:
        from pencil.menu.history import History

        self.app.push(History(self.app))

    def _scores(self) -> None:
        from pencil.menu.scores import Scores

        self.app.push(Scores(self.app))

    def _settings(self) -> None:
        from pencil.ui.settings import Settings

        self.app.push(Settings(self.app, Menu, self._self_test))

    def _self_test(self) -> None:
        from pencil.menu.selftest import SelfTest

        self.app.push(SelfTest(self.app))
