"""The result of a match and what to do next, after a look at the final board."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import TIE
from pencil.runtime import routes
from pencil.ui.keys import SELECT, START, A, B
from pencil.ui.rows import ROW, Choice, RowMenu
from pencil.ui.scene import Scene, capital
from pencil.ui.stage import Stage
from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BLUE,
    BOTTOM,
    GREEN,
    INK,
    NORMAL,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    SEA,
    SILVER,
    TOP,
    WHITE,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Ending, Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet

_LOOK_MS = 1600  # at the final board, at the normal pace
_BANNER, _STORY, _FOOT = 30, 44, 82  # the banner's height; the tops of the story and of the menu
_REMARK_X = 84
# Eleven pixels square, and drawn twice as large.
_TROPHY = (
    b"..OOOOOOO.." b"OOOYYYYYOOO" b"O.OYHYYYO.O" b"O.OYHYYYO.O" b".OOYYYYYOO." b"...OYYYO..."
    b"....OYO...." b".....O....." b"....OYO...." b"...ZZZZZ..." b"..ZZZZZZZ.."
)  # fmt: skip
_SCALES = (
    b".....H....." b".HHHHHHHHH." b".H...H...H." b".H...H...H." b"H.H..H..H.H" b"YYY..H..YYY"
    b".Y...H...Y." b".....H....." b".....H....." b"....HHH...." b"..HHHHHHH.."
)  # fmt: skip
_PENCIL = (
    b"........NN." b".......NNNN" b"......LLNNN" b".....YYLLN." b"....YYYOL.." b"...YYYOO..."
    b"..YYYOO...." b".HYYOO....." b".HHOO......" b".LHH......." b"L.........."
)  # fmt: skip


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    ending, link = table.ending, table.link
    assert ending
    ending.headline = ending.headline or _headline(table)
    winners = () if link and link.verdict else table.match.game.winners
    ending.won = len(winners) == 1 and winners[0] in table.people()
    open_menu(app, table, view)
    if table.match.opened:
        board = FinalBoard(app, table, view, app.now + _LOOK_MS * app.pace // 2)
        ending.summary = board.sheet.summary()
        ending.headline, ending.won = board.sheet.outcome() or (ending.headline, ending.won)
        if app.pace:
            app.push(board)
    app.effects.cue("win" if ending.won else "turn" if ending.headline == TIE else "lose")


def open_menu(app: App, table: Table, view: type[Sheet] | None = None) -> None:
    assert table.ending
    if table.link:
        app.back = routes.place(routes.LOBBY)
    app.push(Result(app, table, table.ending, view))


def _headline(table: Table) -> str:
    if table.link and table.link.verdict:
        return "No result"
    if table.link and table.link.forfeited:
        return "They played on"
    return table.headline()


def _quitters(table: Table) -> str:
    seats, people = table.match.resigned, table.people()
    names = ["You" if people == [seat] else table.names[seat - 1] for seat in seats]
    if len(names) > 2:
        return f"{len(names)} players gave up.\n"
    return " and ".join(names) + " gave up.\n" if names else ""


class FinalBoard(Scene):
    """The board with every secret shown. It closes at `until`, unless that is 0 or it is used."""

    busy = must_be_seen = True

    def __init__(self, app: App, table: Table, view: type[Sheet] | None, until: int) -> None:
        super().__init__(app)
        self.table, self._until, people = table, until, table.people()
        self.stage = Stage(app, table, view or catalog.part(table.name, "screen").View)
        self.sheet = self.stage.open(people[0] if len(people) == 1 else 1, True)

    def draw(self) -> None:
        self.stage.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        ending = self.table.ending
        assert ending
        self.screen.heading(self.sheet.said or ending.headline, "", GREEN if ending.won else INK)
        self.screen.buttons("Next", "", self.sheet.keys()[2])

    def press(self, button: int) -> None:
        self.busy, self.sheet.said, self._until = True, "", 0
        if button in (A, B, START):
            self.close()
        else:
            self.sheet.press(button)
            self._update_bars()

    def tick(self) -> None:
        if self.busy:
            working = self.stage.tick()
            self.busy, self.resting = working or self._until > 0, not working
            self._update_bars()
            if not working and 0 < self._until <= self.host.now:
                self.close()


class Result(Choice):
    def __init__(self, app: App, table: Table, ending: Ending, view: type[Sheet] | None) -> None:
        self.app, self.table, self._ending, self._view = app, table, ending, view
        rows = [
            (ending.onward[0] if ending.onward else "Rematch", self._go_on),
            ("Another game" if table.link else "Home", app.leave),
        ]
        if table.match.moves:
            rows.insert(1, ("Review", self._review))
        super().__init__(app, "Result", rows)
        self.menu = RowMenu(self.screen, self.menu.names, y=BOTTOM - 1 - ROW * len(rows), width=79)
        # A is tapped all through a match, so here it does nothing until a row is pointed at.
        self.menu.pointing, self.must_be_seen = False, True

    def press(self, button: int) -> None:
        if button == SELECT and self.table.match.opened:
            self.app.push(FinalBoard(self.app, self.table, self._view, 0))
        elif self.menu.pointing or button != A:
            super().press(button)
            self._name_buttons()

    def _name_buttons(self) -> None:
        board = "Board" * self.table.match.opened
        if self.menu.pointing:
            self.screen.buttons("Choose", "Back", board)
        else:
            self.screen.buttons("", "Back", board, pad="What next?")

    def close(self) -> None:
        self.app.leave()

    def draw(self) -> None:
        super().draw()
        screen, table, ending = self.screen, self.table, self._ending
        self._name_buttons()
        screen.heading("Result", ending.code and "Code " + ending.code)
        self._draw_banner()
        verdict = table.link.verdict if table.link else ""
        story = capital(verdict or (_quitters(table) + ending.summary).strip())
        self._write(story, 2, _STORY, WIDTH - 4, _FOOT - _STORY, RED if verdict else PENCIL)
        if ending.remark:
            width, height = WIDTH - 2 - _REMARK_X, BOTTOM - 1 - _FOOT
            screen.box(
                _REMARK_X,
                _FOOT,
                width,
                height,
                *(ORANGE, YELLOW) if ending.won else (SILVER, WHITE),
            )
            self._write(ending.remark, _REMARK_X + 2, _FOOT + 1, width - 3, height - 2, INK)

    def _write(self, text: str, x: int, y: int, width: int, height: int, colour: int) -> None:
        """In the middle of a rectangle. What is too much for it is cut short, with dots."""
        screen, most = self.screen, height // 9
        lines = screen.wrap(text, width)
        lines[most - 1 :] = [screen.font.fit(" ".join(lines[most - 1 :]), width)] * (
            len(lines) >= most
        )
        for i, line in enumerate(lines):
            top = y + (height + 2 - 9 * len(lines)) // 2 + 9 * i
            screen.text(x + width // 2, top, line, colour, AT_CENTRE)

    def _draw_banner(self) -> None:
        screen, ending = self.screen, self._ending
        colour, picture = (GREEN, _TROPHY) if ending.won else (INK, _PENCIL)
        if ending.headline == TIE:
            colour, picture = BLUE, _SCALES
        screen.fill(0, TOP, WIDTH, _BANNER, colour)
        for piece in range(26 * ending.won):  # confetti, above the headline and below it
            y = TOP + 1 + piece * 7 % 5 + piece % 2 * (_BANNER - 8)
            screen.fill(32 + piece * 5 - piece * 3 % 4, y, 2, 2, (YELLOW, PINK, SEA)[piece % 3])
        for row in range(11):  # one at a time, since a crowded heap has only small gaps
            doubled = bytes([picture[11 * row + (x >> 1)] for x in range(22)])
            screen.sprite(5, TOP + 4 + 2 * row, 22, doubled * 2)
        if 2 * screen.font.measure(ending.headline) <= 128:
            screen.text(94, TOP + 8, ending.headline, WHITE, AT_CENTRE, BIG)
        else:
            screen.text(
                94, TOP + 11, screen.font.fit(ending.headline, 128), WHITE, AT_CENTRE, NORMAL
            )

    def _review(self) -> None:
        self.app.open(routes.REPORT, self.table, routes.place(routes.RESULT, self.table))

    def _go_on(self) -> None:
        app, table = self.app, self.table
        if self._ending.onward:
            app.go(self._ending.onward[1])
        elif table.link:
            table.link.rematch()
            app.leave()
        else:
            kinds, names = table.kinds[1:] + table.kinds[:1], table.names[1:] + table.names[:1]
            app.open(routes.START, table.name, kinds, names, table.chosen)
