"""Wins, losses and personal bests, a page for each game."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import REMOTE
from pencil.store import results
from pencil.ui.keys import DX, DY, START, B
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BLUE,
    GREEN,
    GREY,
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
    from pencil.main import App

_COLUMNS = ((94, "Won", GREEN), (124, "Lost", RED), (153, "Tied", PENCIL))  # right edges
_BESTS_Y, _BESTS = 74, 3  # where they begin, and how many to a page


class Scores(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        games, last = catalog.names(), app.store.get("last")
        self._game = games.index(last) if last in games else 0
        self._page = 0

    def draw(self) -> None:
        screen, games = self.screen, catalog.names()
        name = games[self._game]
        screen.heading(
            catalog.title(name), f"{SIGN_LEFT} {self._game + 1}/{len(games)} {SIGN_RIGHT}"
        )
        screen.buttons(b="Back", pad="Game")
        screen.text(7, 16, "Against", GREY)
        for x, title, _ in _COLUMNS:
            screen.text(x, 16, title, GREY, AT_RIGHT)
        screen.fill(4, 26, 152, 1, RULE)
        tally = results.tally(self.app.store, name)
        for row, rival in enumerate(results.RIVALS):
            y, counts = 29 + 10 * row, tally.get(rival, [0, 0, 0])
            end = screen.text(7, y, "by cable" if rival == REMOTE else rival + " bot")
            if counts[results.WON] and rival != REMOTE:
                screen.text(end + 1, y, STAR, ORANGE)
            for (x, _, colour), count in zip(_COLUMNS, counts):
                screen.text(x, y, str(count or "-"), colour if count else SILVER, AT_RIGHT)
        self._bests = results.bests(self.app.store, name)
        if self._bests:
            self._draw_bests()
        else:
            note = "Beat a bot to earn its star."
            screen.text(80, 88, note, GREY, AT_CENTRE)

    def _draw_bests(self) -> None:
        screen, first = self.screen, self._page * _BESTS
        screen.fill(0, _BESTS_Y, 160, 43)
        end = screen.text(7, _BESTS_Y, "Best", GREY)
        if len(self._bests) > _BESTS:
            pages = (len(self._bests) + _BESTS - 1) // _BESTS
            screen.text(end + 4, _BESTS_Y, f"{self._page + 1}/{pages} {SIGN_DOWN}", GREY)
        screen.text(153, _BESTS_Y, "Moves", GREY, AT_RIGHT)
        screen.fill(4, _BESTS_Y + 10, 152, 1, RULE)
        for row, (feat, count, holder, _) in enumerate(self._bests[first : first + _BESTS]):
            y = _BESTS_Y + 13 + 10 * row
            screen.text(153, y, str(count), BLUE, AT_RIGHT)
            screen.text(132, y, holder, GREY, AT_RIGHT)
            screen.text(7, y, screen.font.fit(feat, 121 - screen.font.measure(holder)))

    def press(self, button: int) -> None:
        if button in (B, START):
            self.close()
        elif DX[button]:
            self._game, self._page = (self._game + DX[button]) % len(catalog.names()), 0
            self.app.redraw()
        elif DY[button] and len(self._bests) > _BESTS:
            self._page = (self._page + DY[button]) % ((len(self._bests) + _BESTS - 1) // _BESTS)
            self._draw_bests()
