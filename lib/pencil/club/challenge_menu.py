"""The screens of the challenges: whose stars and which game, and then which challenge."""

from __future__ import annotations

from pencil.club import challenge_file
from pencil.club.challenges import NOBODY, earned, stars
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import PERSON
from pencil.runtime import routes
from pencil.store.matches import facts, latest
from pencil.text import files
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    RULE,
    SILVER,
    STAR,
    WHITE,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

_ACROSS, _PAGE = 6, 12  # tiles
_WIDTH, _HEIGHT = 26, 23  # from one tile to the next
_STAR = b"...R......R...RRRRRRR.RRRRR...RRR...RR.RR..R...R."
_CARD = 62  # the top of what is said of the chosen one


def _player(app: App) -> str:
    return app.store.get("name 1") or NOBODY


def begin(app: App, game: str = "", number: int = 0) -> None:
    """Given a game, it opens at that challenge."""
    app.back = routes.place(routes.HOME, ".challenges")
    menu = Games(app)
    app.push(menu)
    if game:
        menu.menu.row = menu.games.index(game)
        app.push(Tiles(app, game, number))


class Games(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self.games = [
            game for game in catalog.names() if "challenges.txt" in files.text_files(_folder(game))
        ]
        self.menu = RowMenu(self.screen, [catalog.title(game) for game in self.games] + ["Name"])
        self.menu.arrows = False

    def draw(self) -> None:
        player = _player(self.app)
        held = stars(self.app.store, player)
        counts = [sum(map(int, held.get(game, ""))) for game in self.games]
        self.menu.values = [f"{count} {STAR}" if count else "" for count in counts] + [player]
        self.menu.draw()
        self.screen.heading("Challenges", f"{sum(counts)} {STAR}")
        self.screen.buttons("Choose", "Back")

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.row
        if button in (B, START):
            app.leave()
        elif button != A:
            self.menu.press(button)
        elif row < len(self.games):
            app.hold_on()
            try:
                app.push(Tiles(app, self.games[row]))
            except Refused as reason:
                app.refuse(str(reason))
        else:
            from pencil.menu.names import ask_name

            ask_name(app, 1, 1)


def _folder(game: str) -> str:
    return challenge_file.path(game).rpartition("/")[0]


class Tiles(Scene):
    """A game's challenges. It opens at `number`, or an unfinished one, or the first unstarred."""

    def __init__(self, app: App, game: str, number: int = 0) -> None:
        super().__init__(app)
        self.app = app
        self._game, self._player = game, _player(app)
        self._digits = stars(app.store, self._player).get(game, "")
        challenges = challenge_file.read(challenge_file.path(game), ("title", "goal", "par"))
        self._cards = [challenge_file.card(each) for each in challenges] or [
            challenge_file.card({})
        ]
        self._in_hand = 0
        if game in app.store.unfinished():
            saved = facts(latest(app.store, game))
            challenge = saved.get("club", {}).get("kind") == "challenge"
            if challenge and saved["names"][saved["kinds"].index(PERSON)] == self._player:
                self._in_hand = saved["club"]["number"]
        number = number or self._in_hand or (self._digits + "0").find("0") + 1
        self.number = min(number, len(self._cards))

    def _corner(self, number: int) -> tuple[int, int]:
        place = (number - 1) % _PAGE
        return 3 + place % _ACROSS * _WIDTH, 15 + place // _ACROSS * _HEIGHT

    def draw(self) -> None:
        screen, first = self.screen, (self.number - 1) // _PAGE * _PAGE + 1
        for number in range(first, min(first + _PAGE, len(self._cards) + 1)):
            (x, y), count = self._corner(number), earned(self._digits, number)
            screen.box(x, y, _WIDTH - 2, _HEIGHT - 3, GREY, YELLOW if count == 3 else WHITE)
            screen.text(x + 12, y + 2, str(number), INK, AT_CENTRE)
            for star in range(3):
                if star < count:
                    screen.sprite(x + 2 + 7 * star, y + 11, 7, _STAR)
                else:
                    screen.fill(x + 4 + 7 * star, y + 14, 2, 2, SILVER)
        total = sum(map(int, self._digits))
        screen.heading(catalog.title(self._game), f"{total}/{3 * len(self._cards)} {STAR}")
        screen.fill(3, _CARD - 1, 154, 1, RULE)
        self._describe()

    def _describe(self) -> None:
        screen = self.screen
        title, goal, par, near = self._cards[self.number - 1]
        screen.cursor(*self._corner(self.number), _WIDTH - 2, _HEIGHT - 3)
        screen.send()
        screen.fill(0, _CARD + 3, 160, 50)
        screen.text(80, _CARD + 4, title, INK, AT_CENTRE)
        screen.prose(3, _CARD + 17, 154, goal, PENCIL, AT_CENTRE)
        x = 8
        for count, words in ((3, "in " + par), (2, "in " + near), (1, "to win")):
            x = screen.text(screen.text(x, 106, STAR * count, ORANGE) + 2, 106, words, GREY) + 7
        if self.number == self._in_hand:
            screen.buttons("Go on", "Back", "Start again")
        else:
            screen.buttons("Play", "Back")

    def press(self, button: int) -> None:
        app, game, page = self.app, self._game, (self.number - 1) // _PAGE
        in_hand = self.number == self._in_hand
        if button == B:
            self.close()
        elif in_hand and button in (A, START):
            app.open(routes.RESUME, game)
        elif button in (A, START) or (in_hand and button == SELECT):
            challenge = routes.place(routes.CHALLENGE, game, self.number, self._player)
            app.replacing(game, "Play", lambda: app.go(challenge))
        elif way := DX[button] + _ACROSS * DY[button]:
            self.number = (self.number - 1 + way) % len(self._cards) + 1
            if page == (self.number - 1) // _PAGE:
                self._describe()
            else:
                app.redraw()
