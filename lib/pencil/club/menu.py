"""The club's menu, which SELECT opens from home."""

from __future__ import annotations

from pencil.ui.rows import Choice, Rows
from pencil.ui.theme import AT_CENTRE, GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

# Each one's module in `pencil.club`, its row, and two lines about it.
PASTIMES = (
    ("puzzles", "Fleet puzzles", "Find the hidden ships by thinking. You never need to guess."),
    ("challenges", "Challenges", "Twelve for every game. Match the par to win three stars."),
    ("practice", "Practise a list", "Every word of your own spelling list, one after another."),
    ("tournament", "Tournament", "3 to 8 people and one badge. Who will be the champion?"),
)
_ICONS = (  # nine pixels square, in the same order
    b"DDDDDDDDDDSSSDSSSDDSKSDSSSDDSSSDSSSDDDDDDDDDDDSSSDSRSDDSSSDSRSDDSSSDSRSDDDDDDDDDD"
    b"....O........O.......OOO...OOOOOOOOO.OOOOOOO...OOOOO....OOOOO...OOO.OOO..O.....O."
    b"......NN......ONNN....OOON....OOO.....OOO.....OOO.....ZOO.....KZZ......KK........"
    b"..OOOOO..OOOYOOOOOO.OYOOO.O.OOYOOOO...OOOOO.....OOO.......O.......OOO.....ZZZZZ.."
)
_BLURB_Y = 92


class Club(Choice):
    def __init__(self, app: App, point_at: str = "") -> None:
        rows = [(title, self._visitor(name)) for name, title, _ in PASTIMES]
        super().__init__(app, "Club", rows)
        self.menu = Rows(self.screen, self.menu.names, 22, 28, 130, 15)
        self.menu.decorate = lambda row, y: self.screen.sprite(
            24, y + 1, 9, _ICONS[81 * row :][:81]
        )
        self.menu.row = max([row * (each[0] == point_at) for row, each in enumerate(PASTIMES)])

    def _visitor(self, name: str) -> Callable[[], None]:
        return lambda: self.app.visit("pencil.club." + name)

    def draw(self) -> None:
        super().draw()
        self._describe()

    def _describe(self) -> None:
        self.screen.fill(4, _BLURB_Y, 152, 20)
        self.screen.prose(4, _BLURB_Y, 152, PASTIMES[self.menu.row][2], GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        row = self.menu.row
        super().press(button)
        if self.menu.row != row:
            self._describe()


def begin(app: App, point_at: str = "") -> None:
    """A pastime is left by `app.visit("pencil.club.menu", name)`."""
    app.push(Club(app, point_at))
