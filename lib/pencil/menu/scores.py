"""Each player's wins, stars, rating and bests, and the whole badge's: a page for each game."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import PERSON, REMOTE
from pencil.runtime import routes
from pencil.store import people, players, results
from pencil.ui.keys import DX, DY, SELECT, START, B
from pencil.ui.scene import Scene, capital
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    RED,
    RULE,
    SIGN_DOWN,
    SIGN_LEFT,
    SIGN_RIGHT,
    SILVER,
    STAR,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

_COLUMNS = ((94, "Won", GREEN), (124, "Lost", RED), (153, "Tied", PENCIL))  # right edges
_BESTS = 4  # to a page
_EVERYBODY = "The whole badge"
_NOT_BOTS = {PERSON: "people", REMOTE: "by cable"}


class Scores(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        games, last = catalog.names(), app.store.get("last")
        self._game = games.index(last) if last in games else 0
        # Whoever played last comes first. Those with only stars or the like follow the rest.
        scored = list(reversed(app.store.blobs(people.SHELF)))
        others = [name for name in players.everyone(app.store) if name not in scored]
        self._players = scored + others + [_EVERYBODY]
        self._player = self._page = 0

    def draw(self) -> None:
        screen, store, games = self.screen, self.app.store, catalog.names()
        game, name = games[self._game], self._players[self._player]
        place = f"{SIGN_LEFT} {self._game + 1}/{len(games)} {SIGN_RIGHT}"
        screen.heading(catalog.title(game), place)
        screen.text(7, 15, screen.font.fit_name(name, 84), INK)
        if name == _EVERYBODY:
            tally = results.tally(store, game)
            rows = [(kind, tally.get(kind, [0, 0, 0]), 0) for kind in results.RIVALS]
            bests = [
                (f"{feat}\nby {who}", best) for feat, best, who, _ in results.bests(store, game)
            ]
        else:
            own = people.record(store, name, game)
            rows = [
                (kind, own.tally[3 * i : 3 * i + 3], own.stars >> i & 1)
                for i, kind in enumerate(people.MET)
            ]
            bests = [(title, best) for _, title, best, _ in own.bests]
            rating = f"Rating {own.rating}" if own.rated else "No rating"
            screen.text(153, 15, rating, BLUE if own.rated else GREY, AT_RIGHT)
        self._pages = 1 + (len(bests) + _BESTS - 1) // _BESTS
        if self._page:
            self._draw_bests(bests[(self._page - 1) * _BESTS :][:_BESTS])
        else:
            self._draw_tally(rows)
            note = f"{SIGN_DOWN} {len(bests)} best{'s' * (len(bests) > 1)}" if bests else ""
            hope = "Beat a bot by yourself for a star."
            screen.text(80, 102, note or hope, BLUE if note else GREY, AT_CENTRE)
        several = len(self._players) > 1
        screen.buttons("", "Back", "Player" * several, "Forget" * (name != _EVERYBODY))

    def _draw_tally(self, rows: list[tuple[str, list[int], int]]) -> None:
        screen = self.screen
        screen.text(7, 30, "Against", GREY)
        for x, title, _ in _COLUMNS:
            screen.text(x, 30, title, GREY, AT_RIGHT)
        screen.fill(4, 40, 152, 1, RULE)
        for row, (kind, counts, star) in enumerate(rows):
            y = 44 + 11 * row
            end = screen.text(7, y, _NOT_BOTS.get(kind, kind + " bot"))
            screen.text(end + 1, y, STAR * star, ORANGE)
            for (x, _, colour), count in zip(_COLUMNS, counts):
                screen.text(x, y, str(count or "-"), colour if count else SILVER, AT_RIGHT)

    def _draw_bests(self, bests: list[tuple[str, int]]) -> None:
        screen, fit = self.screen, self.screen.font.fit
        for row, (title, count) in enumerate(bests):
            y, (feat, _, options) = 28 + 22 * row, title.partition("\n")
            screen.fill(4, y - 3, 152, 1, RULE)
            screen.text(7, y, fit(capital(feat), 125))
            screen.text(153, y, str(count), BLUE, AT_RIGHT)
            screen.text(7, y + 10, fit(options, 148), GREY)

    def _forget(self) -> None:
        from pencil.store import renaming

        self.app.hold_on()
        renaming.forget(self.app.store, self._players[self._player])
        self.app.open(routes.SCORES)

    def press(self, button: int) -> None:
        name = self._players[self._player]
        if button == B or (button == START and name == _EVERYBODY):
            self.close()
        elif button == START:
            text = (
                f"All that is {name}'s will be gone for good: wins, ratings, bests, stars, ghosts, "
                + "practice and saved matches."
            )
            self.app.ask(f"Forget {name}?", text, "Forget", self._forget)
        elif button == SELECT:
            self._player, self._page = (self._player + 1) % len(self._players), 0
        elif DX[button]:
            self._game, self._page = (self._game + DX[button]) % len(catalog.names()), 0
        else:
            self._page = (self._page + DY[button]) % self._pages
        self.app.redraw()


def begin(app: App) -> None:
    app.back = routes.place(routes.HOME, "", True)
    app.push(Scores(app))
