"""After a match: the final board with the result beside it, and then what to do next."""

from __future__ import annotations

from pencil.core import catalog
from pencil.runtime import routes
from pencil.ui.keys import START, A
from pencil.ui.rows import ROW, Choice
from pencil.ui.scene import Scene, capital
from pencil.ui.stage import Stage
from pencil.ui.theme import AT_CENTRE, BIG, BOTTOM, GREEN, INK, ORANGE, PENCIL, RED, STAR, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Ending, Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def begin(app: App, table: Table, view: type[Sheet] | None) -> None:
    ending, link = table.ending, table.link
    assert ending
    ending.headline = ending.headline or _headline(table)
    winners = () if link and link.verdict else table.match.game.winners
    ending.won = any(seat in winners for seat in table.people())
    if table.match.opened:
        app.push(FinalBoard(app, table, ending, view or catalog.part(table.name, "screen").View))
    else:
        open_menu(app, table)
    app.effects.cue("win" if ending.won else "lose")


def open_menu(app: App, table: Table) -> None:
    assert table.ending
    if table.link:
        app.back = routes.place(routes.LOBBY)
    app.push(Result(app, table, table.ending))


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


def _story(table: Table, summary: str) -> str:
    """Why there is no result, or else how it came about."""
    verdict = table.link.verdict if table.link else ""
    return capital(verdict or (_quitters(table) + summary).strip())


class FinalBoard(Scene):
    """The board with every secret shown."""

    busy = must_be_seen = True

    def __init__(self, app: App, table: Table, ending: Ending, view: type[Sheet]) -> None:
        super().__init__(app)
        self.app, self.table, self._ending = app, table, ending
        self.stage, people = Stage(app, table, view), table.people()
        self.sheet = self.stage.open(people[0] if len(people) == 1 else 1, True)
        if outcome := self.sheet.outcome():
            ending.headline, ending.won = outcome

    def draw(self) -> None:
        self.stage.draw()
        self._draw_card()
        self._update_bars()

    def _update_bars(self) -> None:
        self.screen.heading(self.sheet.said or self._ending.headline)
        self.screen.buttons("Next", "", self.sheet.keys()[2])

    def _draw_card(self) -> None:
        """The result and its story go in the board's margin, if it has one."""
        if not (margin := self.sheet.margin()):
            return
        screen, ending, (x, y, width, height) = self.screen, self._ending, margin
        ink, story = GREEN if ending.won else INK, _story(self.table, self.sheet.summary())
        lines = screen.wrap(story, width - 4)[: (height - 1) // 9] if story else []
        # Where there is room, the headline and a star go above the story.
        headline = screen.wrap(ending.headline, width - 4)
        headline = headline if 9 * (len(lines) + len(headline)) + 4 <= height else []
        used = 9 * (len(lines) + len(headline)) + 2 * bool(headline)
        star = 20 * (ending.won and not self.table.assisted and used + 24 <= height)
        screen.box(x, y, width, height, ink, WHITE)
        x, y = x + width // 2, y + (height - used - star + 2) // 2
        if star:
            screen.text(x, y, STAR, ORANGE, AT_CENTRE, BIG)
        for i, line in enumerate(headline + lines):
            in_story = i >= len(headline)
            top = y + star + 9 * i + 2 * (in_story and bool(headline))
            screen.text(x, top, line, PENCIL if in_story else ink, AT_CENTRE)

    def press(self, button: int) -> None:
        self.busy, self.sheet.said = True, ""
        if button == A:
            self._ending.summary = self.sheet.summary()
            open_menu(self.app, self.table)
            self.close()
        elif button != START:
            self.sheet.press(button)
            if not self.app.stale:
                self._draw_card()
            self._update_bars()

    def tick(self) -> None:
        if self.busy:
            self.busy = self.stage.tick()
            self._update_bars()


class Result(Choice):
    def __init__(self, app: App, table: Table, ending: Ending) -> None:
        self.app, self.table, self._ending = app, table, ending
        rows = [
            (ending.onward[0] if ending.onward else "Rematch", self._go_on),
            ("Another game" if table.link else "Home", app.leave),
        ]
        if table.match.moves:
            rows.insert(1, ("Review", self._review))
        super().__init__(app, "Result", rows, y=BOTTOM - 1 - ROW * len(rows))
        # A is tapped all through a match, so here it does nothing until a row is pointed at.
        self.menu.pointing = False

    def press(self, button: int) -> None:
        if self.menu.pointing or button != A:
            super().press(button)
            self._name_buttons()

    def _name_buttons(self) -> None:
        if self.menu.pointing:
            self.screen.buttons("Choose", "Back")
        else:
            self.screen.buttons(b="Back", pad="What next?")

    def close(self) -> None:
        self.app.leave()

    def draw(self) -> None:
        super().draw()
        screen, table, ending = self.screen, self.table, self._ending
        self._name_buttons()
        screen.heading("Result", ending.code and "Code " + ending.code)
        ink, width = GREEN if ending.won else INK, 2 * screen.font.measure(ending.headline)
        if width <= 156:
            screen.text(80, 18, ending.headline, ink, AT_CENTRE, BIG)
        else:
            screen.text(80, 22, ending.headline, ink, AT_CENTRE)
        if ending.won and not table.assisted and width < 110:
            for x in (68 - width // 2, 92 + width // 2):
                screen.text(x, 18, STAR, ORANGE, AT_CENTRE, BIG)
        lines = screen.wrap(_story(table, ending.summary), 152)[: 3 if ending.remark else 4]
        y = 60 - 5 * (len(lines) + bool(ending.remark))
        for line in lines:
            screen.text(
                80, y, line, RED if table.link and table.link.verdict else PENCIL, AT_CENTRE
            )
            y += 10
        screen.text(80, y, screen.font.fit(ending.remark, 156), GREEN, AT_CENTRE)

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
