"""The club's menu, which SELECT opens from home."""

from __future__ import annotations

from games import PRACTICE_GAME
from pencil.core import catalog
from pencil.runtime import routes
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.theme import AT_CENTRE, GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.runtime.routes import Route

# Each row's name, its activity, two lines about it, and an icon of nine pixels square.
_ROWS: tuple[tuple[str, Route[[]], str, bytes], ...] = (
    (
        "Fleet puzzles",
        routes.PUZZLES,
        "Find the hidden ships by thinking. You never need to guess.",
        b"DDDDDDDDDDSSSDSSSDDSKSDSSSDDSSSDSSSDDDDDDDDDDDSSSDSRSDDSSSDSRSDDSSSDSRSDDDDDDDDDD",
    ),
    (
        "Challenges",
        routes.CHALLENGES,
        "Twelve for every game. Match the par to win three stars.",
        b"....O........O.......OOO...OOOOOOOOO.OOOOOOO...OOOOO....OOOOO...OOO.OOO..O.....O.",
    ),
    (
        "Practise a list",
        routes.PRACTICE,
        "Every word of your own spelling list, one after another.",
        b"......NN......ONNN....OOON....OOO.....OOO.....OOO.....ZOO.....KZZ......KK........",
    ),
    (
        "Tournament",
        routes.TOURNAMENT,
        "3 to 32 players and one badge. Who will be the champion?",
        b"..OOOOO..OOOYOOOOOO.OYOOO.O.OOYOOOO...OOOOO.....OOO.......O.......OOO.....ZZZZZ..",
    ),
)
_BLURB_Y = 92


class Club(Choice):
    def __init__(self, app: App, row: int) -> None:
        super().__init__(app, "Club", [(each[0], self._open) for each in _ROWS])
        self.app = app
        self.menu = RowMenu(self.screen, self.menu.names, x=22, y=28, width=130, indent=15)
        self.menu.decorate = lambda row, y: self.screen.sprite(24, y + 1, 9, _ROWS[row][3])
        self.menu.row = row

    def _open(self) -> None:
        route = _ROWS[self.menu.row][1]
        if route == routes.PRACTICE and PRACTICE_GAME in catalog.left_out:
            self.app.ask("No word games", "This board's drive is too small for them.")
        else:
            self.app.open(route)

    def draw(self) -> None:
        super().draw()
        self._describe()

    def _describe(self) -> None:
        self.screen.fill(4, _BLURB_Y, 152, 20)
        self.screen.prose(4, _BLURB_Y, 152, _ROWS[self.menu.row][2], GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        row = self.menu.row
        super().press(button)
        if self.menu.row != row:
            self._describe()


def begin(app: App, coming_from: Route[...] | None = None) -> None:
    rows = [row for row, each in enumerate(_ROWS) if each[1] == coming_from]
    app.push(Club(app, rows[0] if rows else 0))
