"""The home menu: the games and the club, each with an icon and a picture. START opens the rest."""

from __future__ import annotations

import os

from games import GAMES, PRACTICE_GAME
from pencil.core import catalog
from pencil.runtime import memory, routes
from pencil.store.keys import CLEARING, RENAMING
from pencil.ui.keys import START, A
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import AT_CENTRE, GREY, SILVER, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.runtime.routes import Route
    from pencil.store import Store

# The rows that are not games: each one's name for `begin`, its title, and its activity. No game's
# name has a full stop, and the rest of the name is that of the cover's file.
_OTHERS: tuple[tuple[str, str, Route[[]]], ...] = (
    (".puzzles", "Fleet puzzles", routes.PUZZLES),
    (".challenges", "Challenges", routes.CHALLENGES),
    (".practice", "Practise a list", routes.PRACTICE),
    (".tournament", "Tournament", routes.TOURNAMENT),
    (".link", "Link", routes.LOBBY),
)
_CONTINUE_ICON = (
    b"..........GG.......GGGG.....GGGGGG...GGGGGGGG.GGGGGG...GGGG.....GG..............."
)
_PLAIN_ICON = b"UUUUUUUUU" + b"U.......UU.KKKKK.U" * 3 + b"U.......UUUUUUUUU"
_MOST_OWN = 17  # each game may need a slot of the save file
_X, _Y, _WIDTH, _HEIGHT = 92, 17, 64, 56  # of the picture
_ICON, _STRIP = 81, 7  # bytes; and rows of the picture, which has two such strips to a byte


def _cover_file(game: str) -> str:
    """An icon, a picture and a blurb, one after another. A game may have a `cover.py` instead."""
    return f"/lib/pencil/menu/{game[1:]}.bin" if game[0] == "." else f"/games/{game}/cover.bin"


def _icon(game: str) -> bytes:
    try:
        with open(_cover_file(game), "rb") as file:
            icon = file.read(_ICON)
    except OSError:
        try:
            icon = bytes(catalog.part(game, "cover").ICON)
        except memory.NOT_FAULTS:
            raise
        except BaseException:  # it has no cover, or one that must not take the menu down with it
            icon = b""
    return icon if len(icon) == _ICON else _PLAIN_ICON


def _find_games(store: Store) -> str:
    """Look for the owner's games on the drive. Returns any news of them."""
    built_in = dict(GAMES)
    found = [name for name in os.listdir("/games") if "." not in name and name[0] != "_"]
    catalog.left_out[:] = [name for name in built_in if name not in found]
    found = sorted([name for name in found if name not in built_in])
    too_many, found = len(found) > _MOST_OWN, found[:_MOST_OWN]
    if found != [name for name, _ in catalog.dropped_in]:
        from pencil.menu.about import paragraphs

        titles = [paragraphs(name, 1) for name in found]
        catalog.dropped_in[:] = [(name, "".join(title)[:24]) for name, title in zip(found, titles)]
    before, now = store.get("games"), "/".join(found) + "/" * too_many
    if before == now:
        return ""
    store.set("games", now)
    if gone := [catalog.title(name) for name in before.split("/") if name and name not in found]:
        return ", ".join(gone) + ": gone from the drive. Its matches are kept, for when it is back."
    return f"Only the first {_MOST_OWN} of your own games are shown." * too_many


class Home(Scene):
    shows_battery = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.app = app
        self._news = _find_games(app.store)
        unfinished, own = app.store.unfinished()[:1], [name for name, _ in catalog.dropped_in]
        others, titles = [each[0] for each in _OTHERS], {name: title for name, title, _ in _OTHERS}
        # The owner's games come after the club, and the link is last.
        games = (
            [name for name in catalog.names() if name not in own] + others[:-1] + own + others[-1:]
        )
        self._games, self._first = unfinished + games, len(unfinished)  # by row
        names = ["Continue"] * self._first + [titles.get(n) or catalog.title(n) for n in games]
        self.menu = RowMenu(self.screen, names, 2, 15, 86, 14)
        self.menu.decorate = self._draw_icon
        game = game or ("" if self._first else app.store.get("last"))
        if game in games:
            self.menu.row = self._first + games.index(game)
        self._icons = [_CONTINUE_ICON] * self._first + [b""] * len(games)
        self._blurb = 0  # its width
        self.busy = True
        self._pictured = 0  # the row whose picture is showing

    def _draw_icon(self, row: int, y: int) -> None:
        self._icons[row] = self._icons[row] or _icon(self._games[row])
        self.screen.sprite(4, y + 1, 9, self._icons[row])
        catalog.last = ""

    def tick(self) -> None:
        self.busy = False
        if self._news:
            self.app.ask("Your own games", self._news)
            self._news = ""
        elif self._pictured != self.menu.row:
            self._draw_cover()
            self.busy = self.menu.row < self._first
        elif self.menu.row < self._first:
            self.busy = memory.load_ahead(routes.RESUME_CODE)

    def draw(self) -> None:
        self.screen.heading("Pencilbadge")
        self.screen.charge = self.app.hardware.charge
        self.screen.buttons("Play", start="More", pad="Choose")
        self.screen.box(_X - 1, _Y - 1, _WIDTH + 2, _HEIGHT + 2, SILVER)
        self._draw_cover()
        self.menu.draw()

    def _draw_strip(self, y: int, pixels: bytes) -> None:
        """Only the low four bits of each byte count. A full stop would be see-through."""
        self.screen.sprite(_X, y, _WIDTH, pixels.replace(b".", b"N"))

    def _draw_picture(self, game: str) -> str:
        """Returns the blurb."""
        try:
            with open(_cover_file(game), "rb") as file:
                file.seek(_ICON)
                strip = bytearray(_WIDTH * _STRIP)
                for y in range(_Y, _Y + _HEIGHT, 2 * _STRIP):
                    file.readinto(strip)
                    self._draw_strip(y, bytes(strip))
                    below = int.from_bytes(strip, "little") >> 4
                    self._draw_strip(y + _STRIP, below.to_bytes(len(strip), "little"))
                return file.read(100).decode()
        except (OSError, UnicodeError):
            self.screen.fill(_X, _Y, _WIDTH, _HEIGHT, WHITE)
        try:
            cover = catalog.part(game, "cover")
            cover.preview(self.screen, _X, _Y)
            return str(cover.BLURB)
        except memory.NOT_FAULTS:
            raise
        except BaseException:
            from pencil.menu import about

            self.screen.fill(_X, _Y, _WIDTH, _HEIGHT, WHITE)
            about.emblem(self.screen, game, _X, _Y)
            return "".join(about.paragraphs(game, 2)[1:])
        finally:
            catalog.last = ""

    def _draw_cover(self) -> None:
        screen, row, middle = self.screen, self.menu.row, _X + _WIDTH // 2
        text, self._pictured = self._draw_picture(self._games[row]), row
        screen.send()
        if row < self._first:
            text = "Go on with\n" + catalog.title(self._games[row])
        lines = screen.wrap(text, 70)[:3]
        screen.fill(middle - self._blurb // 2, _Y + 62, self._blurb, 29)
        self._blurb = max(map(screen.font.measure, lines))
        for i, line in enumerate(lines):
            screen.text(middle, _Y + 62 + 10 * i, line, GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.row
        game = self._games[row]
        if self.menu.press(button):
            self.busy = True  # the picture follows once no press is waiting
        elif button == START:
            app.push(More(app))
        elif button == A:
            app.effects.cue("ok")
            if row < self._first:
                app.open(routes.RESUME, game)
            elif game[0] != ".":
                self._set_up(game)
            elif game == ".practice" and PRACTICE_GAME in catalog.left_out:
                app.ask("No word games", "This board's drive is too small for them.")
            else:
                app.open([route for name, _, route in _OTHERS if name == game][0])

    def _set_up(self, game: str) -> None:
        app = self.app
        if game not in dict(GAMES):
            from pencil.text.files import unfit_for_a_game

            if fault := unfit_for_a_game(game):
                app.ask("Rename its folder", sentence(fault))
                return
        if app.store.get("taught " + game):
            app.open(routes.SETUP, game)
        else:
            back, onward = routes.place(routes.HOME, game), routes.place(routes.SETUP, game)
            app.open(routes.LESSON, game, back, onward)


class More(Choice):
    def __init__(self, app: App) -> None:
        rows = [
            ("Type a match code", self._code),
            ("Past matches", self._history),
            ("Scores", self._scores),
            ("Settings", self._settings),
        ]
        super().__init__(app, "More", rows)
        self.app = app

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
        from pencil.menu.settings import Settings

        self.app.push(Settings(self.app, True))


def begin(app: App, game: str = "", more: bool = False) -> None:
    """It points at `game`, or another row by its name. With `more`, it opens beneath that menu."""
    if app.store.get(CLEARING) and not app.store.trouble:  # a power cut interrupted it
        app.open(routes.CLEAR)
        return
    if app.store.get(RENAMING):  # a power cut interrupted it
        from pencil.store.renaming import finish

        finish(app.store)
    if app.cable:
        app.cable.close()
    app.push(Home(app, game))
    if more:
        app.push(More(app))
