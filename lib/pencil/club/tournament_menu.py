"""A tournament in play: the table or the bracket, each round's results, and walkovers."""

from __future__ import annotations

from pencil.club import tournament
from pencil.club.tournament_schedule import BYE
from pencil.core import catalog
from pencil.runtime import routes
from pencil.store.matches import club_match
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BLUE,
    BROWN,
    GREEN,
    GREY,
    INK,
    PENCIL,
    RULE,
    SIGN_LEFT,
    SIGN_RIGHT,
    STAR,
    TOP,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.club.tournament_schedule import Schedule
    from pencil.runtime.app import App

_PAGE = 8  # players in view at once
_COLUMNS = 3  # of a bracket, in view at once


def begin(app: App) -> None:
    app.back = routes.place(routes.HOME, ".tournament")
    if schedule := tournament.load(app.store):
        app.push(Standings(app, schedule))
    else:
        app.open(routes.ENTRIES)


def _round_name(schedule: Schedule, number: int) -> str:
    left = len(bin(len(schedule.names) - 1)) - 3 - number if schedule.knockout else 2
    return ("Final", "Semi-final")[left] if left < 2 else f"Round {number + 1}"


def _place(page: int, pages: int) -> str:
    return f"{SIGN_LEFT} {page + 1}/{pages} {SIGN_RIGHT}" if pages > 1 else ""


class Standings(Scene):
    """It opens at the page that has the first player of the next fixture."""

    def __init__(self, app: App, schedule: Schedule) -> None:
        super().__init__(app)
        self.app = app
        self._schedule, self._next = schedule, schedule.next()
        if schedule.knockout:
            columns = schedule.columns()
            latest = max(len(columns) - _COLUMNS, 0)
            self._first = min(self._next[0], latest) if self._next else latest
            self._bracket = columns[self._first : self._first + _COLUMNS]
            order = self._bracket[0]
        else:
            self._table = schedule.table()
            order = [line[4] for line in self._table]
        self._pages = (len(order) + _PAGE - 1) // _PAGE
        self._page = order.index(self._next[1]) // _PAGE if self._next else 0
        if not self._next:
            app.effects.cue("win")

    def _name(self, player: int, width: int) -> str:
        return self.screen.font.fit_name(self._schedule.names[player], width)

    def draw(self) -> None:
        screen, schedule, fixture = self.screen, self._schedule, self._next
        draw = self._draw_bracket if schedule.knockout else self._draw_table
        draw(fixture[1:] if fixture else ())
        if fixture:
            number, a, b = fixture
            title = f"{_round_name(schedule, number)}: {catalog.title(schedule.game_of(number))}"
            label = "Swap roles" if schedule.leg else "Play again" if schedule.replaying else "Next"
            news = f"{label}: {schedule.names[a]} v {schedule.names[b]}"
            if screen.font.measure(news) > WIDTH - 2:
                news = f"{self._name(a, 72)} v {self._name(b, 72)}"
        else:
            title, winners = "The tournament is over", schedule.champions()
            news = " and ".join(winners) or "Nobody"
            if len(winners) > 2 or screen.font.measure(news) > 110:
                news = f"{len(winners)} players"
            news = f"{STAR} {news} {'tie' if len(winners) > 1 else 'wins'}! {STAR}"
        screen.heading(title, _place(self._page, self._pages))
        screen.fill(0, 105, WIDTH, 12, YELLOW)
        screen.text(80, 107, news, INK, AT_CENTRE)
        screen.buttons("Play" if fixture else "New", "Back", start="More")

    def _draw_table(self, playing: tuple[int, ...]) -> None:
        screen, table = self.screen, self._table
        pitch, edges = min(13, 80 // min(len(table), _PAGE)), (154, 78, 101, 124)
        for x, title in zip(edges, ("Points", "Won", "Tied", "Lost")):
            screen.text(x + 4 * (x > 150), 14, title, INK, AT_RIGHT)
        screen.fill(3, 23, 154, 1, RULE)
        for row, line in enumerate(table[self._page * _PAGE :][:_PAGE]):
            y, place = 25 + pitch * row, 1 + sum([other[0] > line[0] for other in table])
            screen.text(12, y, str(place), BROWN, AT_RIGHT)
            screen.text(16, y, self._name(line[4], 54), BLUE if line[4] in playing else PENCIL)
            for x, count in zip(edges, line):
                screen.text(x, y, str(count), GREEN if x > 150 else PENCIL, AT_RIGHT)

    def _draw_bracket(self, playing: tuple[int, ...]) -> None:
        screen, width = self.screen, 158 // len(self._bracket)
        for number, whole in enumerate(self._bracket):
            count = len(whole) // self._pages
            x, pitch = 2 + number * width, 88 // count
            for row, player in enumerate(whole[self._page * count :][:count]):
                y = 19 + pitch // 2 + row * pitch  # of the line that the name stands on
                screen.fill(x, y, width, 1, GREY)
                if row % 2:
                    screen.fill(x + width - 1, y - pitch, 1, pitch, GREY)
                if player == BYE:
                    screen.text(x + 1, y - 9, "(bye)", BROWN)
                elif player is not None:
                    due = player in playing and self._next and self._first + number == self._next[0]
                    screen.text(
                        x + 1, y - 9, self._name(player, width - 2), BLUE if due else PENCIL
                    )

    def _play(self, number: int) -> None:
        """The next match of that round, or the one that was left unfinished."""
        app, game = self.app, self._schedule.game_of(number)
        onward = routes.place(routes.FIXTURE, game)
        if not app.store.get("taught " + game):
            onward = routes.place(routes.LESSON, game, app.place, onward)
        if club_match(app.store, game) == tournament.next_match(self._schedule):
            app.open(routes.RESUME, game)
        else:
            app.replacing(game, "Play", lambda: app.go(onward))

    def _walkover(self, text: str, first_away: bool, second_away: bool) -> Callable[[], None]:
        """What a row of the menu does."""

        def enter() -> None:
            self._schedule.walk_over(first_away, second_away)
            tournament.replace(self.app.store, self._schedule)
            self.app.open(routes.TOURNAMENT)

        return lambda: self.app.ask("A walkover?", text + " No rating changes.", "Yes", enter)

    def _more(self) -> None:
        app, schedule, fixture = self.app, self._schedule, self._next
        rows = [("Results, and why", lambda: app.push(Results(app, schedule)))]
        if fixture:
            first, second = [schedule.names[player] for player in fixture[1:]]
            gains = " goes through without playing." if schedule.knockout else " gets the 2 points."
            nobody = "Neither goes through." if schedule.knockout else "Neither gets a point."
            rows += [
                (first + " is away", self._walkover(second + gains, True, False)),
                (second + " is away", self._walkover(first + gains, False, True)),
                ("Both are away", self._walkover(nobody, True, True)),
            ]
        rows.append(("New tournament", lambda: app.open(routes.ENTRIES)))
        app.push(Choice(app, "Tournament", rows))

    def press(self, button: int) -> None:
        if button == B:
            self.app.leave()
        elif button == START:
            self._more()
        elif button == A and self._next:
            self._play(self._next[0])
        elif button in (A, SELECT):
            self.app.open(routes.ENTRIES)
        elif self._pages > 1:
            self._page = (self._page + DX[button] + DY[button]) % self._pages
            self.app.redraw()


class Results(Scene):
    """A round at a time. Above the list it says why the chosen row went as it did."""

    def __init__(self, app: App, schedule: Schedule) -> None:
        super().__init__(app)
        self._schedule = schedule
        played = zip(schedule.results, schedule.fixtures())
        latest = max((fixture[0] for _, fixture in played), default=0)
        if fixture := schedule.next():
            self._rounds = fixture[0] + 1
        else:
            self._rounds = len(schedule.columns()) - 1 if schedule.knockout else latest + 1
        self._turn_to(latest)

    def _turn_to(self, wanted: int) -> None:
        schedule, names, fit = self._schedule, self._schedule.names, self.screen.font.fit_name
        self._round, rows = wanted, []
        for at, (number, a, b) in enumerate(schedule.fixtures()):
            if number > wanted:
                break
            if number == wanted:
                played = at < len(schedule.results)
                winner, why = schedule.verdict(at, a, b) if played else (None, "Still to play.")
                a, b = (b, a) if winner == b else (a, b)
                verb = "v" if winner is None else "beat"
                rows.append((f"{fit(names[a], 56)} {verb} {fit(names[b], 56)}", why))
        column = schedule.columns()[wanted] if schedule.knockout else []
        for at, player in enumerate(column):
            if player is not None and player != BYE and column[at ^ 1] == BYE:
                rows.append((names[player] + ": a bye", "Went through: nobody to play."))
        self._rows = rows or [("Nobody was left", "")]
        self.menu = RowMenu(self.screen, [row for row, _ in self._rows], y=TOP + 16)

    def draw(self) -> None:
        screen = self.screen
        screen.heading(_round_name(self._schedule, self._round), _place(self._round, self._rounds))
        screen.buttons(b="Back", pad="Move")
        screen.fill(4, TOP + 13, WIDTH - 8, 1, RULE)
        self.menu.draw()
        self._say_why()

    def _say_why(self) -> None:
        self.screen.fill(0, TOP, WIDTH, 13)
        self.screen.text(
            7, TOP + 3, self.screen.font.fit(self._rows[self.menu.row][1], 150, 9), INK
        )

    def press(self, button: int) -> None:
        if button in (B, START):
            self.close()
        elif DX[button]:
            self._turn_to((self._round + DX[button]) % self._rounds)
            self.host.redraw()
        elif self.menu.press(button):
            self.screen.send()
            self._say_why()
